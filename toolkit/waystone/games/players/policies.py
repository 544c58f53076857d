"""Who plays a seat: the names that a game offers, and a line-up from what the user asks for."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.house_rules import spelled
from waystone.games.base.position import Position
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.network.evaluator_files import read_evaluator
from waystone.games.compiled.policies import EXPERT, CompiledPolicy, Policy
from waystone.games.players.outside import OutsidePolicy, is_outside, read_outside
from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import InputError, in_range, one_of
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.notes import Note

ADVISOR = "advisor"  # `advise` as a player, in any game that has compiled policies
PLAIN = ("random", "greedy")  # in a game that has none
Policies = Sequence[Policy] | Policy | None
Seated = Policy | CompiledPolicy | OutsidePolicy  # a policy once it is read. A name is that of one that Python plays.


def offered(game: AnyGame) -> tuple[str, ...]:
    return (*game.policies, ADVISOR) if isinstance(game, CompiledGame) else PLAIN


def default_policy(game: AnyGame) -> str:
    return "heuristic" if "heuristic" in offered(game) else "greedy"


def policy_name(policy: Seated) -> str:
    return getattr(policy, "__name__", type(policy).__name__) if callable(policy) else str(policy)


def evaluator_file(policy: str) -> str | None:
    """The FILE of expert:FILE."""
    name, colon, file = policy.partition(":")
    return file.strip() if colon and name.strip().lower() == EXPERT else None


def expert_with(game: AnyGame, file: FilePath, field: str, folder: Path = Path()) -> CompiledPolicy:
    expert = compiled(game, EXPERT).policies[EXPERT]
    if str(file) in ("", "-"):
        raise InputError("name a file that `waystone train` wrote, as in expert:mine.json.", field=field)
    return expert.judging_by(read_evaluator(folder / file, game.name), str(file))


def read_policy(game: AnyGame, policy: Policy, field: str, folder: Path = Path()) -> Seated:
    """The file of expert:FILE is read here, from `folder`. An outside player is not started yet."""
    if callable(policy):
        return policy
    if is_outside(policy):
        return read_outside(policy, field, folder)
    if (file := evaluator_file(str(policy))) is not None:
        return expert_with(game, file, field, folder)
    return one_of(field, policy, offered(game))


def read_policies(
    game: AnyGame, policies: Policies, players: int | None, default_players: int = 2, folder: Path = Path()
) -> list[Seated]:
    """One policy a seat. A single one fills all `players` seats."""
    policies = default_policy(game) if policies is None else policies
    listed = policies.split(",") if isinstance(policies, str) else [policies] if callable(policies) else policies
    seats = [read_policy(game, policy, "policies", folder) for policy in listed]
    if players is not None:
        in_range("players", players, 1, 100)
    if len(seats) == 1:
        return seats * (players or default_players)
    if players not in (None, len(seats)):
        cause = f"`players` is {players}, but `policies` names {len(seats)}. Name one policy, or one a player."
        raise InputError(cause, related=["players", "policies"])
    return seats


def read_opponents(position: Position, opponents: str) -> CompiledPolicy:
    """Who plays the other seats when the advisor looks ahead."""
    game = compiled(game_of(position), "advice")
    if is_outside(opponents):
        cause = "an outside player is too slow to look ahead with. Name a built-in policy, or expert:FILE."
        raise InputError(cause, field="opponents")
    if (file := evaluator_file(opponents)) is not None:
        return expert_with(game, file, "opponents")
    return game.policies[one_of("opponents", opponents, game.policies)]


def read_own_expert(position: Position, evaluator: FilePath | None) -> CompiledPolicy:
    game = compiled(game_of(position), "advice")
    return game.policies[EXPERT] if evaluator is None else expert_with(game, evaluator, "evaluator")


def training_notes(position: Position, policies: Iterable[Seated]) -> list[str]:
    """A sentence for each expert that plays under other rules than it was trained for."""
    notes, playing = list[str](), spelled(position.house_rules)
    for policy in dict.fromkeys(policy for policy in policies if isinstance(policy, CompiledPolicy)):
        if evaluator := policy.loaded_evaluator():
            trained, varied = evaluator.listed("rules"), evaluator.listed("varied_rules")
            new = [rule for rule in playing if rule not in trained and rule.partition("=")[0] not in varied]
            lacking = [rule for rule in trained if rule not in playing]
            if new:
                text = N_(
                    "The policy {policy} was not trained for {rules}, so it may play and forecast less well here."
                )
            else:
                text = N_("The policy {policy} was trained for {rules}, so it may play and forecast less well here.")
            if new or lacking:
                notes.append(Note("other training", _(text, policy=policy, rules=all_of(new or lacking))))
    return notes

"""Asking a built-in policy for its move or its ranking, as a user's own policy does to play like it."""

import random
from typing import TYPE_CHECKING, Generic, NamedTuple

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, Position
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.loading import load_sampling, load_simulation
from waystone.games.compiled.policies import EXPERT, CompiledPolicy
from waystone.games.players.outside import is_outside
from waystone.games.players.policies import ADVISOR, read_policy
from waystone.positions.replay import Past, in_public, past_of
from waystone.support.declaring.checking import checked
from waystone.support.limits.limit import MAX_SEED
from waystone.support.messages.errors import InputError

if TYPE_CHECKING:
    from waystone.simulation.stepwise import Turn


class RankedMove(NamedTuple, Generic[M]):
    """A move with the evaluator's own forecasts, which have no interval."""

    move: M
    win: float
    lead: float


def _turn_of(position: Position) -> "Turn | None":
    """If a simulation is waiting for a policy's move in this very position."""
    live = position.notes.live
    return live if live and live.is_at(position) else None  # type: ignore[return-value]


def _past(position: Position) -> Past:
    turn = _turn_of(position)
    return in_public(turn.past) if turn else past_of(position)


def _built_in(position: Position, policy: str) -> CompiledPolicy | str:
    if position.is_over:
        raise InputError.at(position.notes.source, "", f"the game is over: {position.ending}.")
    if None in position.players[position.mover].hand:
        raise InputError.at(position.notes.source, "", f"a policy needs the whole hand of player {position.to_move}.")
    game = game_of(position)
    if is_outside(policy):
        raise InputError("this asks a built-in policy. Let an outside one play in `simulate`.", field="policy")
    found = read_policy(game, policy, "policy")
    assert isinstance(found, str | CompiledPolicy)
    return game.policies.get(found, found) if isinstance(game, CompiledGame) and isinstance(found, str) else found


def _compiled_choice(position: Position, policy: CompiledPolicy, luck: int) -> Move:
    if turn := _turn_of(position):
        return turn.choice_of(policy, luck)
    game, seen = compiled(game_of(position), policy.name), position.view()
    game.sampling_notes(seen)
    return load_simulation(game).games_from(seen, _past(position)).first_choice(policy, luck)


@checked
def choose(position: Position[M], policy: str = EXPERT, rng: random.Random | None = None) -> M:
    """The move of a built-in policy, from what the player to move can see. `rng` decides what it leaves to chance.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.choose(position, "expert") in position.legal_moves()
    True
    """
    player, rng = _built_in(position, policy), rng or random.Random()
    if isinstance(player, CompiledPolicy):
        return _compiled_choice(position, player, rng.randrange(MAX_SEED))  # type: ignore[return-value]
    from waystone.simulation.stepwise import BUILT_IN

    samples = compiled(game_of(position), ADVISOR).advisor_samples if player == ADVISOR else 0
    return BUILT_IN[player](position.view(), _past(position), samples, rng)[0]  # type: ignore[return-value]


@checked
def rank(position: Position[M], policy: str = EXPERT) -> list[RankedMove[M]]:
    """The moves that lead to different positions, in the order in which `expert` or `expert:FILE` likes them.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.rank(position)[0].move in position.legal_moves()
    True
    """
    expert = _built_in(position, policy)
    if not isinstance(expert, CompiledPolicy) or expert.name != EXPERT:
        cause = f"{expert} has no ranking. Use expert, or `choose` for its move, or `advise` for the advisor's."
        raise InputError(cause, field="policy")
    from waystone.games.compiled.network.model import LEAD_UTILITY

    game, seen = compiled(game_of(position), expert.name), position.view().with_mover_on_turn()
    game.sampling_notes(seen)
    kernel = load_sampling(game)
    simulator = load_simulation(game).games_from(seen, _past(position)).take_seats([expert] * len(seen.players), 0)
    moves, encodings = simulator.encoded_candidates()
    forecasts = simulator.look_ahead(kernel, encodings, 0, range(1))[0].tolist()
    ranked = [RankedMove(move, *forecast) for move, forecast in zip(moves, forecasts, strict=True)]
    return sorted(ranked, key=lambda it: -it.win - LEAD_UTILITY / game.swing * it.lead)

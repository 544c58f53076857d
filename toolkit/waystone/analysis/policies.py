"""Who plays a seat: the names that a game offers, and a line-up from what the user asks for."""

from collections.abc import Sequence
from typing import Literal

from waystone.contract.game import AnyGame, CompiledGame, compiled, game_of
from waystone.contract.policies import Policy
from waystone.contract.position import Position
from waystone.errors import InputError, in_range, one_of

ADVISOR = "advisor"  # `advise` as a player, in any game that has compiled policies
PLAIN = ("random", "greedy")  # in a game that has none
Method = Literal["playouts", "sampled endgames", "endgame"]  # by which the advisor ranks moves
Policies = Sequence[Policy] | Policy | None


def offered(game: AnyGame) -> tuple[str, ...]:
    return (*game.policies, ADVISOR) if isinstance(game, CompiledGame) else PLAIN


def default_policy(game: AnyGame) -> str:
    return "heuristic" if "heuristic" in offered(game) else "greedy"


def policy_name(policy: Policy) -> str:
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def read_policy(game: AnyGame, policy: Policy, field: str) -> Policy:
    return policy if callable(policy) else one_of(field, policy, offered(game))


def read_policies(game: AnyGame, policies: Policies, players: int | None, default_players: int = 2) -> list[Policy]:
    """One policy a seat. A single one fills all `players` seats."""
    policies = default_policy(game) if policies is None else policies
    listed = policies.split(",") if isinstance(policies, str) else [policies] if callable(policies) else policies
    seats = [read_policy(game, policy, "policies") for policy in listed]
    if players is not None:
        in_range("players", players, 1, 100)
    if len(seats) == 1:
        return seats * (players or default_players)
    if players not in (None, len(seats)):
        cause = f"`players` is {players}, but `policies` names {len(seats)}. Name one policy, or one a player."
        raise InputError(cause, related=["players", "policies"])
    return seats


def read_opponents(position: Position, opponents: str) -> str:
    """Who plays the other seats in the advisor's playouts."""
    return one_of("opponents", opponents, compiled(game_of(position), "advice").policies)

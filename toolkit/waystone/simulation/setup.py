"""What is to be simulated, checked before any work, and how its games are cut into chunks."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from waystone.games.base.game import AnyGame
from waystone.games.base.options import Options
from waystone.games.base.position import Position
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.compiled.policies import EXPERT, CompiledPolicy
from waystone.games.compiled.seating import FIXED_SEATS, Seating
from waystone.games.options import deals_afresh, equipment_for, equipment_notes, with_options
from waystone.games.players.outside import OutsidePolicy
from waystone.games.players.policies import ADVISOR, Seated, policy_name, training_notes
from waystone.games.registry import GAMES
from waystone.support.limits.limit import MAX_SAMPLES
from waystone.support.messages.errors import InputError, in_range
from waystone.support.messages.language import ENGLISH, language

STEPWISE_GAMES, GAMES_WITH_ROWS, GAMES_WITH_MOVES = 10, 5000, 250  # in a chunk
CLUSTER_FACTOR = 50  # a scheduler spends milliseconds on each chunk, so short ones would keep few workers busy


@dataclass(frozen=True)
class Setup:
    """It travels to a cluster's workers, so it names its game."""

    game_name: str
    equipment: Any
    start: Position | None
    policies: tuple[Seated, ...]
    seating: Seating
    seed: int
    samples: int  # the advisor's budget a move
    notes: tuple[str, ...]  # on its stand-ins and assumptions
    keeps_games: bool = False
    keeps_moves: bool = False
    keeps_records: bool = False
    keeps_fates: bool = False  # with the games, and only for a compiled game

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_name]

    @property
    def lineup(self) -> list[CompiledPolicy | None]:
        """None for a policy that is played from Python."""
        return [policy if isinstance(policy, CompiledPolicy) else None for policy in self.policies]

    def layout(self) -> Position:
        """The start, or any one deal."""
        return self.start or self.game.deal(self.equipment, len(self.policies), random.Random(0))

    @language(ENGLISH)
    def stand_in_info(self) -> dict[str, str]:
        """The stand-in's mark, for the `info` of its positions and records. A file is the same in every language."""
        notes = self.game.stand_ins(self.equipment) if self.equipment else []
        notes = notes or (self.start.stand_in_notes() if self.start else [])
        return {"stand_in": " ".join(notes)} if notes else {}

    @property
    def games_a_deal(self) -> int:
        return self.seating.games_a_deal(len(self.policies))

    def in_whole_deals(self, games: int) -> int:
        return -(-games // self.games_a_deal) * self.games_a_deal

    @property
    def is_self_play(self) -> bool:
        """Two of a user's functions may have the same name."""
        return len({id(policy) if callable(policy) else policy_name(policy) for policy in self.policies}) == 1

    @property
    def is_stepwise(self) -> bool:
        return self.keeps_records or None in self.lineup


def _check_start(game: AnyGame, players: int, start: Position) -> None:
    source = start.notes.source
    if start.game.name != game.name:
        raise InputError.at(source, "", f"this is a position of {start.game.title}, not of {game.title}.")
    if players != len(start.players):
        raise InputError(f"{players} are named, but {source} has {len(start.players)} players.", field="policies")
    if not start.is_over and not start.players[start.mover].hand:
        raise InputError.at(source, "", "no player has a card. Give them hands.")


def prepare(
    game: AnyGame,
    policies: Sequence[Seated],
    options: Options,
    seed: int,
    *,
    start: Position | None = None,
    seating: Seating = FIXED_SEATS,
    samples: int | None = None,
) -> Setup:
    """Raises InputError if no such game can be played."""
    if samples is None:
        samples = game.advisor_samples if isinstance(game, CompiledGame) else 1
    in_range("samples", samples, 1, MAX_SAMPLES)
    if start is not None:
        _check_start(game, len(policies), start)
        start = with_options(start, options)
    equipment = equipment_for(game, options) if deals_afresh(game, options) or start is None else None
    if start is None:
        in_range("players", len(policies), 2, game.max_players)
        layout, notes = game.deal(equipment, len(policies), random.Random(0)), equipment_notes(game, equipment)
    else:
        layout, notes = start, [*start.assumed, *game.sampling_notes(start)]
        notes += ["The board is dealt afresh for each game.", *game.stand_ins(equipment)] if equipment else []
        notes += [note for note in start.stand_in_notes() if note not in notes]
    kernels = game.policies if isinstance(game, CompiledGame) else {}
    seats = tuple(kernels.get(policy, policy) if isinstance(policy, str) else policy for policy in policies)
    notes += training_notes(layout, [kernels[EXPERT] if policy == ADVISOR else policy for policy in seats])
    return Setup(game.name, equipment, start, seats, seating, seed, samples, tuple(notes))


def _games_a_chunk(setup: Setup, on_cluster: bool) -> int:
    game = setup.game
    if setup.is_stepwise or not isinstance(game, CompiledGame):
        is_slow = any(policy == ADVISOR or isinstance(policy, OutsidePolicy) for policy in setup.policies)
        return 1 if is_slow else STEPWISE_GAMES
    size = game.games_a_chunk // max(policy.cost for policy in setup.lineup if policy)
    if setup.keeps_games or setup.keeps_moves or setup.seating.paired:
        return min(size, GAMES_WITH_MOVES if setup.keeps_moves else GAMES_WITH_ROWS)
    return size * CLUSTER_FACTOR if on_cluster else size


def cut_up(setup: Setup, games: range, most: int | None = None, on_cluster: bool = False) -> Iterator[range]:
    """Chunks of whole deals, short enough for progress: a tenth of a second here. No result depends on their size."""
    usual = _games_a_chunk(setup, on_cluster)
    size = setup.in_whole_deals(max(1, usual if most is None else min(usual, most)))
    return (games[first : first + size] for first in range(0, len(games), size))


def spans(
    setup: Setup, games: int, threads: int, on_cluster: bool = False, part: range | None = None
) -> Iterator[range]:
    """The same for a run of so many games, or a `part` of it, and enough of them to keep the threads busy."""
    return cut_up(setup, range(games) if part is None else part, games // (4 * threads), on_cluster)

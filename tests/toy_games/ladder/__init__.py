"""Ladder: a whole game in one folder, with rules, notation and files alone.

Each player holds three number cards. A turn lays one on the ladder and draws another while the pile lasts. A card
that is higher than the top one scores the difference, but at most `longest_step`. The game ends with the last card.
"""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from waystone.games.base import position as base
from waystone.games.base import position_files as files
from waystone.games.base.game import Game
from waystone.games.base.house_rules import HouseRules, Rule, between
from waystone.games.base.options import Options
from waystone.support.files.fields import open_fields
from waystone.support.messages.errors import IllegalMove, NotationError

HIGHEST, HAND_SIZE, MAX_PLAYERS = 11, 3, 3


@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    longest_step: Annotated[int, Rule("the most that one card scores", between(1, HIGHEST))] = 4


@dataclass(frozen=True)
class Move(base.PlainMove):
    card: int

    def __str__(self) -> str:
        return f"lay {self.card}"


@dataclass(frozen=True)
class Player:
    hand: tuple[int | None, ...]
    seen: tuple[int, ...] = ()
    points: int = 0


@dataclass(frozen=True, kw_only=True)
class Position(Rules, base.Position[Move]):
    players: tuple[Player, ...]
    top: int = 0

    @property
    def ending(self) -> str | None:
        return None if any(player.hand for player in self.players) else "all cards are laid"

    def score_items(self, seat: int) -> dict[str, int]:
        return {"steps climbed": self.players[seat].points}

    def score_range(self) -> range:
        cards = len(self.pile) + sum(len(player.hand) for player in self.players)
        return range(min(self.scores()), max(self.scores()) + cards * self.longest_step + 1)

    def iter_moves(self) -> Iterator[Move]:
        return map(Move, sorted({card for card in self.players[self.mover].hand if card is not None}))

    def after(self, move: Move) -> Self:
        player = self.players[self.mover]
        if move.card not in player.hand:
            raise IllegalMove(f"player {self.to_move} does not hold {move.card}.")
        player = Player(
            hand=base.without(player.hand, move.card) + self.pile[:1],
            seen=base.without(player.seen, move.card),
            points=player.points + min(max(move.card - self.top, 0), self.longest_step),
        )
        players = base.with_item(self.players, self.mover, player)
        return replace(self, players=players, pile=self.pile[1:], top=move.card)


def parse_card(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", text.strip()) or int(text) > HIGHEST:
        raise NotationError(f"{text!r} is not a card. Write a number from 0 to {HIGHEST}.")
    return int(text)


class Ladder(Game[Position, Move]):
    name = "ladder"
    title = "Ladder"
    max_players = MAX_PLAYERS
    position_type = Position
    move_type = Move

    def parse_move(self, text: str) -> Move:
        verb, _, card = text.strip().lower().partition(" ")
        if verb != "lay":
            raise NotationError("this is not a move. Write `lay` and a card.")
        return Move(parse_card(card))

    def read(self, data: Mapping[str, Any], source: str, folder: Path) -> base.Record:
        fields, assumed = open_fields(data, [*files.KEYS, "top"], source), list[str]()
        players = tuple(
            Player(*files.read_hand(seat, parse_card, HAND_SIZE), seat.number("points", 0, 1000))
            for seat in files.read_seats(fields, ["points"], MAX_PLAYERS)
        )
        position = Position(
            players=players,
            pile=files.read_pile(fields, parse_card, 0, assumed),
            top=fields.number("top", 0, HIGHEST),
            **files.read_rules(fields, Rules),
        )
        return files.finish_record(fields, position, assumed)

    def position_table(self, position: Position) -> dict[str, Any]:
        players = [{"points": player.points} for player in position.players]
        return {"top": position.top, "players": players}

    def equipment(self, options: Options) -> Rules:
        return Rules(**options["rules"])

    def deal(self, equipment: Rules, players: int, rng: random.Random) -> Position:
        cards = rng.sample(range(HIGHEST + 1), HIGHEST + 1)
        seats = tuple(Player(tuple(cards.pop() for _ in range(HAND_SIZE))) for _ in range(players))
        return Position(players=seats, pile=tuple(cards), **equipment.house_rules)

    def longest_game(self, position: Position) -> int:
        return len(position.pile) + sum(len(player.hand) for player in position.players)


GAME = Ladder()

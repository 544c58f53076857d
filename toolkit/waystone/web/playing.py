"""Requests about a saved game. Until it is over, every answer is made from what its player can see."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends
from starlette.responses import StreamingResponse

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.games.base.position_files import as_name
from waystone.games.compiled.columns import MAX_SEATS
from waystone.games.players.policies import offered
from waystone.playing.game_in_progress import GameInProgress
from waystone.playing.prompt_loop import ADVISED_MOVES, told
from waystone.playing.sessions import notes_on, with_all_cards
from waystone.positions.needs import require_opponent
from waystone.positions.replay import replayed
from waystone.positions.typed_moves import likely_slips
from waystone.reviews.judging.measurement import table_anywhere
from waystone.simulation.dealing import new
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import FileChanged, in_range, one_of
from waystone.support.messages.language import _
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.web import answers, replies, scenes
from waystone.web.analysing import Tell, count_to
from waystone.web.kept.documents import IDENTITY, game_identity
from waystone.web.kept.equipment import OwnEquipment
from waystone.web.replies import Json
from waystone.web.requests import Seconds, Sent
from waystone.web.saved_games import SavedGames, summary
from waystone.web.searches import Searches

MOVES_TOLD = 12


@dataclass(frozen=True)
class _Turn:
    """`after` and `version` say how the page knows the game, as another tab may have gone on."""

    after: Sent[int]  # moves
    version: Sent[str | None] = None
    text: Sent[str] = ""  # a move or a card
    number: Sent[int | None] = None  # of an earlier move that it is about


Turn = Annotated[_Turn, Depends()]


def _version(game: GameInProgress) -> str:
    """Tells apart two games of the same length, as after an undo and another move. It gives no hidden card away."""
    seen = game.seen_record()
    return hashlib.sha256(json.dumps([table_anywhere(seen.start), *map(str, seen.moves)]).encode()).hexdigest()[:16]


def _state(game: GameInProgress) -> replies.GameState:
    whole = list(enumerate(replayed(game.seen_record())[0], 1))
    past = whole[-MOVES_TOLD:]
    log: list[replies.LoggedMove] = [
        {"number": number, "player": at.to_move, "move": scenes.move_json(at, move), "told": told(at, move)}
        for number, (at, move) in past
    ]
    return {
        **summary(game),
        "version": _version(game),
        "identity": game_identity(game.record),
        "scene": scenes.scene(game.view),
        "log": log,
        "story": [
            {
                "player": at.to_move,
                "words": scenes.move_json(at, move)["words"],
                "got": str(move.got) if move.got else None,
            }
            for _number, (at, move) in whole
        ],
        "equipment": scenes.equipment_of(game.record.start),
        "slips": likely_slips(*past[-1][1]) if past and not game.opponents else [],
        "is_users_turn": game.is_users_turn,
        "is_engines_turn": game.is_engines_turn,
        "can_undo": game.can_undo,
        "unnamed_draws": [draw.number for draw in game.unnamed_draws()] if not game.is_over else [],
        "notes": all_reworded(notes_on(game.record.start, game.opponents), ON_THE_PAGE),
        "path": str(game.path),
    }


def game_routes(saved_games: SavedGames, searches: Searches, equipment: OwnEquipment) -> APIRouter:
    router = APIRouter()

    @contextmanager
    def in_step(name: str, turn: Turn) -> Iterator[GameInProgress]:
        with saved_games.game(name) as game:
            if turn.after != len(game.record.moves) or turn.version not in (None, _version(game)):
                raise FileChanged(_("This game has gone on in another tab or a terminal. Reload the page."))
            yield game

    @router.post("/games")
    def begin(
        game: Sent[str],
        players: Sent[int] = 2,
        rules: Sent[Json | None] = None,
        seat: Sent[int] = 1,
        against: Sent[str | None] = None,
        position: Sent[Json | None] = None,
        names: Annotated[list[str] | None, Body(max_length=MAX_SEATS)] = None,
    ) -> Json:
        """Without `against` it is a real table, and without a `position` a new deal."""
        seed = seed_or_fresh(None)
        start = scenes.posted_record(position).at() if position else new(game, players, rules=rules or {})
        seated = tuple(map(as_name, (names or [])[: len(start.players)])) or start.notes.names
        scenes.browser_of(start)
        require_opponent(start, "a game")
        in_range("seat", seat, 1, len(start.players))
        game_of(start).sampling_notes(start.view_of(seat - 1))
        if against is None:
            start = start.view_of(seat - 1)
        else:
            against = one_of("against", against, offered(game_of(start)))  # so never a file or a program
            start = with_all_cards(start, seed)
        return {"name": saved_games.add(Record(start).with_notes(names=seated).start, seat, against, seed)}

    @router.get("/games/{name}", response_model=None)
    def state(name: str) -> replies.GameState:
        with saved_games.game(name) as game:
            return _state(game)

    @router.post("/games/{name}/choices", response_model=None)
    def choices(name: str, turn: Turn) -> list[replies.Move]:
        with in_step(name, turn) as game:
            return scenes.choices(game.view if turn.number is None else game.view_before(turn.number), turn.text)

    @router.post("/games/{name}/scene", response_model=None)
    def earlier_scene(name: str, turn: Turn) -> replies.Scene:
        with in_step(name, turn) as game:
            return scenes.scene(game.view_before(turn.number or 0))

    @router.post("/games/{name}/move", response_model=None)
    def move(name: str, turn: Turn) -> replies.GameState:
        with in_step(name, turn) as game:
            game.play(turn.text) if turn.number is None else game.correct(turn.number, turn.text)
            return _state(game)

    @router.post("/games/{name}/reply", response_model=None)
    def reply(name: str, turn: Turn) -> replies.GameState:
        with saved_games.game(name) as game:
            if turn.after == len(game.record.moves):  # otherwise the page has asked twice, as after a reload
                game.reply()
            return _state(game)

    @router.post("/games/{name}/undo", response_model=None)
    def undo(name: str, turn: Turn) -> replies.GameState:
        with in_step(name, turn) as game:
            game.undo()
            return _state(game)

    @router.post("/games/{name}/drawn", response_model=None)
    def drawn(name: str, turn: Turn) -> replies.GameState:
        with in_step(name, turn) as game:
            game.name_draw(game.view.game.parse_card(turn.text), turn.number)
            return _state(game)

    @router.post("/games/{name}/start", response_model=None)
    def correct_start(name: str, turn: Turn, position: Sent[Json]) -> replies.GameState:
        with in_step(name, turn) as game:
            game.correct_start(scenes.posted_record(position).start, {IDENTITY: game_identity(game.record)})
            return _state(game)

    @router.post("/games/{name}/advise")
    def advice(name: str, seconds: Seconds = 1) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> replies.Advice:
            own = game if game.opponents else GameInProgress(equipment.in_use(game.record), game.seat)
            return answers.advice_json(own.advice(top=ADVISED_MOVES, limit=limit, progress=count_to(tell)))

        with saved_games.game(name) as game:
            return searches.stream(work, seconds)

    return router

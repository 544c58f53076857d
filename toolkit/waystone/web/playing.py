"""Requests about a saved game. Until it is over, every answer is made from what its player can see."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.games.base.position_files import as_name
from waystone.games.players.policies import offered
from waystone.playing.game_in_progress import GameInProgress
from waystone.playing.prompt_loop import ADVISED_MOVES, told
from waystone.playing.sessions import notes_on, with_all_cards
from waystone.positions.questions import require_opponent
from waystone.positions.replay import replayed
from waystone.positions.typed_moves import likely_slips
from waystone.simulation.dealing import new
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import FileChanged, in_range, one_of
from waystone.web import answers, scenes
from waystone.web.analysing import Tell, count_to
from waystone.web.requests import NewGame, Timed, Turn
from waystone.web.saved_games import SavedGames, summary
from waystone.web.scenes import Json
from waystone.web.searches import Searches

MOVES_TOLD = 12


def _version(game: GameInProgress) -> str:
    """Tells apart two games of the same length, as after an undo and another move. It gives no hidden card away."""
    return hashlib.sha256(" ".join(map(str, game.seen_record().moves)).encode()).hexdigest()[:16]


def _state(game: GameInProgress) -> Json:
    whole = list(enumerate(replayed(game.seen_record())[0], 1))
    past = whole[-MOVES_TOLD:]
    log = [
        {"number": number, "player": at.to_move, "move": scenes.move_json(at, move), "told": told(at, move)}
        for number, (at, move) in past
    ]
    return summary(game) | {
        "version": _version(game),
        "scene": scenes.scene(game.view),
        "log": log,
        "story": [
            {"player": at.to_move, "words": scenes.move_json(at, move)["words"], "got": move.got and str(move.got)}
            for _, (at, move) in whole
        ],
        "names": game.record.start.notes.names,
        "equipment": scenes.equipment_of(game.record.start),
        "slips": likely_slips(*past[-1][1]) if past and not game.opponents else [],
        "is_users_turn": game.is_users_turn,
        "is_engines_turn": game.is_engines_turn,
        "can_undo": game.can_undo,
        "unnamed_draws": [draw.number for draw in game.unnamed_draws()] if not game.is_over else [],
        "notes": notes_on(game.record.start, game.opponents),
        "path": str(game.path),
    }


def game_routes(saved_games: SavedGames, searches: Searches) -> APIRouter:
    router = APIRouter()

    @contextmanager
    def in_step(name: str, turn: Turn) -> Iterator[GameInProgress]:
        with saved_games.game(name) as game:
            if turn.after != len(game.record.moves) or turn.version not in (None, _version(game)):
                raise FileChanged("This game has gone on in another tab or a terminal. Reload the page.")
            yield game

    @router.post("/games")
    def begin(asked: NewGame) -> Json:
        seed = seed_or_fresh(None)
        posted = asked.position and scenes.posted_record(asked.position).at()
        start = posted or new(asked.game, asked.players, rules=asked.rules)
        names = tuple(map(as_name, asked.names[: len(start.players)])) or start.notes.names
        scenes.browser_of(start)
        require_opponent(start, "a game")
        in_range("seat", asked.seat, 1, len(start.players))
        game_of(start).sampling_notes(start.view_of(asked.seat - 1))
        if asked.against is None:
            against, start = None, start.view_of(asked.seat - 1)
        else:
            against = one_of("against", asked.against, offered(game_of(start)))  # so never a file or a program
            start = with_all_cards(start, seed)
        return {"name": saved_games.add(Record(start).with_notes(names=names).start, asked.seat, against, seed)}

    @router.get("/games/{name}")
    def state(name: str) -> Json:
        with saved_games.game(name) as game:
            return _state(game)

    @router.post("/games/{name}/choices")
    def choices(name: str, turn: Turn) -> list[Json]:
        with in_step(name, turn) as game:
            return scenes.choices(game.view if turn.number is None else game.view_before(turn.number), turn.text)

    @router.post("/games/{name}/scene")
    def earlier_scene(name: str, turn: Turn) -> Json:
        with in_step(name, turn) as game:
            return scenes.scene(game.view_before(turn.number or 0))

    @router.post("/games/{name}/move")
    def move(name: str, turn: Turn) -> Json:
        with in_step(name, turn) as game:
            game.play(turn.text) if turn.number is None else game.correct(turn.number, turn.text)
            return _state(game)

    @router.post("/games/{name}/reply")
    def reply(name: str, turn: Turn) -> Json:
        with saved_games.game(name) as game:
            if turn.after == len(game.record.moves):  # otherwise the page has asked twice, as after a reload
                game.reply()
            return _state(game)

    @router.post("/games/{name}/undo")
    def undo(name: str, turn: Turn) -> Json:
        with in_step(name, turn) as game:
            game.undo()
            return _state(game)

    @router.post("/games/{name}/drawn")
    def drawn(name: str, turn: Turn) -> Json:
        with in_step(name, turn) as game:
            game.name_draw(game.view.game.parse_card(turn.text), turn.number)
            return _state(game)

    @router.post("/games/{name}/keep-equipment")
    def keep_equipment(name: str) -> Json:
        return {"findings": saved_games.keep_equipment(name), "equipment": saved_games.equipment()}

    @router.post("/games/{name}/advise")
    def advice(name: str, asked: Timed) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            return answers.advice_json(game.advice(top=ADVISED_MOVES, limit=limit, progress=count_to(tell)))

        with saved_games.game(name) as game:
            return searches.stream(work, asked.seconds)

    return router

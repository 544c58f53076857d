"""The user's own deck or board, in the folder `equipment` beside the games."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import APIRouter

from waystone.games.base.position import Record
from waystone.games.registry import GAMES, game_named
from waystone.positions.equipment import shown_by, write_equipment, write_table
from waystone.support.files.formats.documents import read_document
from waystone.support.files.output import Writing
from waystone.support.messages.errors import FileChanged, InputError
from waystone.support.messages.language import _
from waystone.web import scenes
from waystone.web.replies import Json
from waystone.web.requests import Sent
from waystone.web.saved_games import SavedGames


def _items_in(table: Any) -> int:
    """How many cards or fields the lists of an equipment's table have."""
    if isinstance(table, Mapping):
        return sum(map(_items_in, table.values()))
    return len(table) if isinstance(table, list) else 0


class OwnEquipment:
    def __init__(self, games: SavedGames) -> None:
        self.games = games

    def _path(self, game: str) -> Path:
        return self.games.folder / "equipment" / f"{game_named(game).name}.toml"

    def tables(self) -> dict[str, Json]:
        """By game. A damaged file counts as none."""
        found = {}
        for game in GAMES:
            with suppress(InputError):
                found[game] = dict(read_document(self._path(game)))
        return found

    def in_use(self, record: Record) -> Record:
        """The record with the user's own set, if that is whole and fits, and the record names no other."""
        start = record.start
        own = self.tables().get(start.game.name)
        if own is None or "stand_in" in start.notes.info or scenes.equipment_of(start):
            return record
        with suppress(InputError):
            if keys := scenes.browser_of(start).own_equipment(own):
                return scenes.record_in(record.to_json() | keys)
        return record

    def keep(self, name: str) -> list[str]:
        """Keep what that game has shown, with the other games at a real table filling any gaps. Says what it did."""
        records = [self.games.shown_record(name)]
        game = records[0].start.game.name
        if shown_by(records).missing:
            tables = (it for it in self.games.entries() if it["game"] == game and it["seat"] and not it["opponents"])
            records += (self.games.shown_record(it["name"]) for it in tables)
        shown, path = shown_by(records), self._path(game)
        if shown.missing and _items_in(self.tables().get(game)) > _items_in(shown.table):
            return [*shown.notes, _("The one that is kept in {file} has more, so it stays.", file=path)]
        return [*write_equipment(records, path).findings, _("It is kept in {file}.", file=path)]

    def edit(self, game: str, old: Json | None, table: Json) -> None:
        if not (browser := game_named(game).browser()) or not game_named(game).file_keys:
            raise game_named(game).lacks("equipment to edit")
        with self.games.lock:
            if old != self.tables().get(game):
                raise FileChanged(_("This was changed in another tab. Reload the page."))
            browser.own_equipment(table)
            write_table(self._path(game), game, table, Writing.EDIT if old else Writing.WORK)


def equipment_routes(equipment: OwnEquipment) -> APIRouter:
    router = APIRouter()

    @router.get("/equipment", response_model=None)
    def tables() -> Json:
        return equipment.tables()

    @router.post("/equipment/{game}", response_model=None)
    def edit(game: str, table: Sent[Json], old: Sent[Json | None] = None) -> Json:
        equipment.edit(game, old, table)
        return equipment.tables()

    @router.post("/games/{name}/keep-equipment", response_model=None)
    def keep(name: str) -> Json:
        return {"findings": equipment.keep(name), "equipment": equipment.tables()}

    return router

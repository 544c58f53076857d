"""A position's problems in a player's words, and what an editor can show of a faulty file."""

import json
import re
from collections.abc import Mapping
from typing import Any

from waystone.games.base.drafts import as_table
from waystone.games.base.parts import Browser
from waystone.games.registry import GAMES
from waystone.support.files.fields import find_key
from waystone.support.messages.errors import InputError, Problem
from waystone.support.messages.language import N_, _
from waystone.support.messages.remedies import ON_THE_PAGE, reworded
from waystone.support.messages.words import capitalised, fold_word
from waystone.web import replies
from waystone.web.replies import Json

_PLACES = {
    "players": N_("the players"),
    "hand": N_("hand"),
    "seen": N_("cards that all have seen"),
    "name": N_("name"),
    "draw_pile": N_("the top of the pile"),
    "draw_pile_size": N_("the pile"),
    "to_move": N_("the player to move"),
    "rules": N_("house rules"),
}


def _browser_of(table: Mapping[str, Any]) -> Browser[Any, Any] | None:
    game = GAMES.get(fold_word(str(find_key(table, "game"))))
    return game.browser() if game else None


def worded(problem: str) -> str:
    """Word a problem without the name that the page's own position goes by."""
    return reworded(problem.but(source="", place="") if isinstance(problem, Problem) else problem, ON_THE_PAGE)


def _place_in_words(place: str, browser: Browser[Any, Any]) -> str:
    """players[1].rows.red is: Player 1, rows, red."""
    names, words = {**_PLACES, **browser.PLACES}, []
    for part in [place] if place in names else re.split(r"\.|, ", place):
        key, _bracket, number = part.removesuffix("]").partition("[")
        if key == "players" and number:
            words.append(_("player {player}", player=number))
            continue
        words.append(_(names[key]) if key in names else browser.key_in_words(key).replace("_", " "))
        if number:
            words.append(_("card {number}", number=number))
    return capitalised(", ".join(words))


def problems_of(error: InputError, table: Mapping[str, Any]) -> list[replies.Problem]:
    browser = _browser_of(table)
    return [
        {
            "place": it.place,
            "where": _place_in_words(it.place, browser) if browser and it.place else it.place,
            "cause": worded(it),
            "about": it.values.get("about"),
            "cells": it.values.get("cells", []),
        }
        for it in error.problems
    ]


def draft_of(table: Mapping[str, Any]) -> Json | None:
    """A faulty file's table, if an editor can show it."""
    if (browser := _browser_of(table)) is None:
        return None
    draft = as_table(json.loads(json.dumps(table, default=str), parse_constant=str))
    return browser.respelled(draft) | {"game": fold_word(str(draft["game"]))}

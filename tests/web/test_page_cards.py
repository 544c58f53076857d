"""Entering cards on the page: one picture is one treasure, the user's deck, and a short phone."""

import shutil

import pytest
from playwright.sync_api import expect
from visiting import compose, open_game, wide_only

import waystone
from helpers import AWKWARD

pytestmark = pytest.mark.slow
short_phone = pytest.mark.parametrize("visitor", ["short"], indirect=True)


@wide_only
def test_a_picture_has_one_button_and_one_name(visitor):
    visitor.press("Labyrinth", "Set up a real table")
    visitor.page.get_by_label("Another treasure").fill("Drache")
    compose(visitor, "Crossing")
    expect(visitor.named("dragon")).to_have_count(0)
    compose(visitor, "Crossing", "drache", "owl")
    visitor.page.get_by_label("Another treasure").fill("dragon")
    compose(visitor, "Crossing", "bat")
    laid = ["NESW:drache", "NESW:drache+owl", "NESW:drache+bat"]
    expect(visitor.page.locator(".maze title")).to_have_text(laid)


@wide_only
def test_two_names_of_one_picture_look_different(visitor):
    visitor.paste('game = "labyrinth"\nmaze = "EW:drache EW:dragon"\n[[players]]\nhand = ["EW:owl"]')
    visitor.sees("have the same picture")
    visitor.press("Analyse it")
    expect(visitor.page.locator(".maze .treasure image")).to_have_count(1)
    expect(visitor.page.locator(".maze .treasure .badge")).to_have_count(1)


@wide_only
def test_mending_shows_what_the_server_reads(visitor):
    visitor.paste('game = "keltis"\n[[players]]\nhand = "rot5"\nrows = {rot = [3, 5, 4]}\n[[players]]')
    visitor.sees("Player 1, rows, red")
    visitor.press("Mend it in Set up", "Your rows: remove red4")
    visitor.paste('game = "labyrinth"\nmaze = "NO:eule EW:owl2 . EW:bat"\n[[players]]')
    visitor.press("Mend it in Set up")
    expect(visitor.page.locator(".maze title").first).to_have_text("NE:eule")
    expect(visitor.page.locator(".maze [aria-invalid]")).to_have_attribute("aria-label", "Cell 1,4")


def test_the_deck_can_be_seen_and_corrected(visitor, server):
    shutil.copy(AWKWARD / "table-whole.toml", server.folder / "whole.toml")
    before = server.ask("games/whole/keep-equipment", {})["equipment"]["labyrinth"]["cards"]
    visitor.press("Labyrinth", "Your deck", f"Card {before[0]}")
    visitor.find("Remove")
    expect(visitor.text("It has 49 cards.")).to_be_attached()
    assert server.ask("equipment")["labyrinth"]["cards"] == before[1:]
    visitor.find("Undo")
    assert server.ask("equipment")["labyrinth"]["cards"] == before


@short_phone
@pytest.mark.parametrize(("game", "last"), [("keltis", "blue 10"), ("labyrinth", "Use this card")])
def test_a_short_phone_reaches_the_picker_and_the_moves(visitor, server, game, last):
    start = waystone.new(game, seed=3)
    move = start.legal_moves()[0]
    open_game(visitor, server, waystone.extend(waystone.Record(start.view()), f"{move} got {start.pile[0]}"))
    visitor.sees("Which card does Player 2 use?")
    expect(visitor.named(last)).to_be_in_viewport(ratio=0.95)
    visitor.press("See the moves", "Change move 1", "Leave it")
    expect(visitor.named(last)).to_be_in_viewport(ratio=0.95)

"""Work stays with its game, analysis or puzzle: in two tabs, over reloads and over restarts."""

import json
import random
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from serving import served
from visiting import ask, open_game, saved_game, wide_only, with_blunders

import waystone
from helpers import played_game, wait_for
from waystone.puzzles.folders import puzzles_in, shipped_puzzles

pytestmark = [pytest.mark.slow, wide_only]


def is_kept(visitor):
    """Whether the server has all that this tab has made."""
    return visitor.page.evaluate("!Object.keys(sessionStorage).some((key) => key.includes(' '))")


def wait_until_kept(visitor):
    visitor.settle()
    wait_for(lambda: is_kept(visitor))


def listed_moves(visitor):
    visitor.settle()
    return sorted(visitor.page.locator(".move").evaluate_all("(all) => all.map((it) => it.title)"))


def discards(position):
    return [move for move in position.legal_moves() if re.fullmatch(r"discard \w+ draw pile", str(move))]


def test_two_tabs_keep_each_others_variations_through_undo(visitor):
    record = waystone.Record(start := waystone.new("keltis", seed=3).view())
    first, second, third = discards(start)[:3]
    visitor.paste(waystone.extend(record, first).to_toml())
    other = visitor.in_another_tab()
    visitor.press("Back")
    visitor.move(start, second)
    wait_until_kept(visitor)
    other.press("Back")
    other.move(start, third)
    expect(other.page.locator(".move")).to_have_count(3)
    other.press("Undo")
    wait_until_kept(other)
    visitor.reload()
    assert listed_moves(visitor) == sorted([str(first), str(second)])


def test_a_game_keeps_its_variations_under_any_name_and_its_moves_stay(visitor, server):
    record = with_blunders("keltis", 2)
    waystone.save(record, server.folder / "a.toml")
    waystone.save(with_blunders("labyrinth", 1), server.folder / "b.toml")
    visitor.page.goto(f"{server.url}#analyse/file/a")
    expect(visitor.named("Delete")).to_be_disabled()
    visitor.press("To the start")
    visitor.move(record.start, tried := next(it for it in discards(record.start) if it != record.moves[0]))
    visitor.page.goto(f"{server.url}#analyse/file/b")
    expect(visitor.page.locator("#title")).to_have_text("Labyrinth · b")
    expect(visitor.named("Undo")).to_be_disabled()
    (server.folder / "a.toml").unlink()
    waystone.save(longer := with_blunders("keltis", 3), server.folder / "c.toml")
    visitor.page.goto(f"{server.url}#analyse/file/c")
    expect(visitor.page.locator(".variation .move")).to_have_attribute("title", str(tried))
    visitor.press("Undo")
    assert listed_moves(visitor) == sorted(map(str, longer.moves))


def test_answers_and_earlier_analyses_outlast_a_reload(visitor):
    visitor.paste(with_blunders("keltis", 2).with_notes(info={"title": "Friday"}).to_toml())
    ask(visitor, "Advice", Time_limit="2 s")
    best = visitor.page.locator(".advice small").first.inner_text()
    expect(visitor.page.locator(".evaluation")).to_contain_text(re.search(r"\d+%", best)[0])
    visitor.paste(waystone.new("labyrinth", seed=1).to_toml())
    visitor.reload()
    visitor.press_at_the_top("Play")
    visitor.point(visitor.text("Friday"), may_scroll=True)
    expect(visitor.page.locator(".advice small").first).to_have_text(best)


def test_set_up_can_be_undone_after_a_reload_but_not_from_a_text_field(visitor):
    visitor.press("Keltis")
    visitor.press_at_the_top("Set up")
    visitor.press("pink 9", "Clear")
    visitor.page.get_by_label("Cards in the pile").press("Control+z")
    visitor.reload()
    expect(visitor.named("Your hand: remove pink9")).to_have_count(0)
    visitor.press("Undo")
    expect(visitor.named("Your hand: remove pink9")).to_be_visible()


def test_ones_own_puzzle_is_found_again(visitor):
    puzzle = next(it for it in puzzles_in(shipped_puzzles("keltis")) if it.notes.turns == 3 and not it.notes.kind)
    other = visitor.in_another_tab()
    visitor.paste(waystone.Record(puzzle).with_notes(info={"title": "Mine"}).to_toml())
    visitor.press("Try it as a puzzle")
    visitor.move(puzzle, waystone.solve(puzzle).plan[0])
    wait_until_kept(visitor)
    other.press_at_the_top("Puzzles")
    other.point(other.text("Mine"))
    other.sees("Turn 2 of 3")


def test_later_takes_one_press_and_ends_with_its_move(visitor, server):
    start = waystone.new("keltis", seed=3).view()
    own, second = start.players[0].hand[:2]
    moves = [f"discard {own} draw pile got blue7", "discard green10 draw pile"]
    open_game(visitor, server, waystone.Record(start, tuple(map(start.game.parse_move, moves))))
    visitor.press(f"Card {second}", "Discard", "Later")
    visitor.sees("Which card does Player 2 use?")
    visitor.press("Undo")
    visitor.reload()
    visitor.press("Redo")
    visitor.sees("Which card did you draw?")


def test_the_start_of_a_followed_game_can_be_corrected(visitor, server):
    start = waystone.new("keltis", seed=3).view()
    record = waystone.extend(waystone.Record(start), f"{discards(start)[0]} got blue7")
    wrong = next(card for card in start.players[0].hand if card != record.moves[0].card)
    open_game(visitor, server, record)
    visitor.press("Correct the start", f"Your hand: remove {wrong}", "pink 10")
    visitor.find("Correct the start of game")
    visitor.sees("Which card does Player 2 use?")
    corrected = saved_game(visitor, server)
    assert corrected.moves == record.moves and "pink10" in map(str, corrected.start.players[0].hand)


def test_a_running_search_outlasts_a_step_back(visitor):
    visitor.paste(
        waystone.extend(waystone.Record(start := waystone.new("labyrinth", seed=1)), start.legal_moves()[0]).to_toml()
    )
    ask(visitor, "Endgame", Time_limit="60 s")
    visitor.sees(re.compile(r"Depth \d+"))
    visitor.press("Back", "Stop", "Show it")
    visitor.sees("not proven")


class Walk:
    """Presses controls at random. Only a variation's own Delete or Undo may take it away, so those are left out."""

    SPARED = re.compile("^(Delete|Undo|Download|Open|Endgame|Compare|Average|Plan|Review|Finish the review)$")

    def __init__(self, visitor, folder, game, seed):
        self.folder, self.random, self.running, self.made = folder, random.Random(seed), ExitStack(), set()
        whole = played_game(game, seed)
        waystone.save(waystone.Record(whole.start, whole.moves[:6]), folder / "walk.toml")
        waystone.save(waystone.Record(whole.start.view()).with_notes(info={"seat": 1}), folder / "table.toml")
        self.tabs = [visitor, visitor.in_another_tab()]

    def start(self):
        self.url = self.running.enter_context(served(self.folder)).url
        for tab in self.tabs:
            self.visit(tab, "analyse/file/walk")

    def stop(self):
        for tab in self.tabs:
            wait_until_kept(tab)
            tab.page.goto("about:blank")
        self.running.close()

    def visit(self, tab, screen):
        tab.page.goto(f"{self.url}#{screen}")
        tab.settle()

    def press_one(self, tab):
        names = "(all) => all.map((it) => it.ariaLabel ?? it.textContent)"
        asked = ".question button:enabled:visible, .maze [data-drop]"
        is_answering = tab.page.locator(asked).count() and self.random.random() < 0.85
        among = self.random.choice([".own button", "main :is(button:enabled, [role=button]):visible"])
        found = tab.page.locator(asked if is_answering else among)
        places = [place for place, name in enumerate(found.evaluate_all(names)) if not self.SPARED.match(name)]
        if "#analyse/file/walk" not in tab.page.url:
            places = [place for place, name in enumerate(found.evaluate_all(names)) if name != "Download"]
        if places:
            found.evaluate_all(
                "(all, place) => all[place]?.dispatchEvent(new MouseEvent('click', {bubbles: true}))",
                self.random.choice(places),
            )
        tab.settle()

    def step(self):
        tab, chance = self.random.choice(self.tabs), self.random.random()
        if chance < 0.15:
            tab.reload()
        elif chance < 0.5:
            self.visit(tab, self.random.choice([*["analyse/file/walk"] * 3, "setup", "play/table", "puzzles/keltis/9"]))
        for _ in range(5):
            self.press_one(tab)
        if tab.page.url.endswith("#analyse/file/walk"):
            self.made |= set(listed_moves(tab))


@pytest.mark.parametrize(("game", "seed"), [("labyrinth", 1), pytest.param("keltis", 2, marks=pytest.mark.exhaustive)])
def test_a_random_walk_loses_nothing(visitor, tmp_path, game, seed):
    walk = Walk(visitor, tmp_path, game, seed)
    with walk.running:
        for _ in range(2):
            walk.start()
            for _ in range(12):
                walk.step()
            walk.stop()
        walk.start()
        assert len(walk.made) > 6 and walk.made <= set(listed_moves(visitor))
        walk.stop()
    assert all(json.loads(it.read_text())["revision"] for it in tmp_path.glob(".page/work/*.json"))

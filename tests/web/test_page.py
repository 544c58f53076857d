"""Each of the page's five jobs in each game, by pointing: with a mouse on a laptop, and by touch on a phone."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import waystone
from support import AWKWARD, CASES, GAMES
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.web.scenes import move_json

# In CI a missing browser must fail these tests, or they could be skipped for ever unnoticed.
pytestmark = pytest.mark.skipif(not shutil.which("chromium") and not os.environ.get("CI"), reason="needs Chromium")
SCREENS = {
    "wide": {"viewport": {"width": 1280, "height": 800}},
    "narrow": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


class Visitor:
    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch

    def point(self, target):
        target.first.tap() if self.has_touch else target.first.click()
        assert self.page.evaluate("document.documentElement.scrollWidth <= visualViewport.width + 1")

    def press(self, *names):
        for name in names:
            by_name, screen = {"name": name, "exact": True}, self.page.locator("main, dialog")
            self.point(screen.get_by_role("button", **by_name).or_(screen.get_by_role("link", **by_name)))

    def press_at_the_top(self, name):
        self.point(self.page.locator("header").get_by_text(name))

    def sees(self, text):
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text  # so that letter case counts
        expect(self.page.get_by_text(pattern).first).to_be_visible()

    def paste(self, text):
        self.press_at_the_top("Open or paste")
        self.page.get_by_label("Or paste its text").fill(text)
        self.press("Open")

    def download(self):
        with self.page.expect_download() as started:
            self.press("Download")
        return waystone.load_record(started.value.path())

    def move(self, position, move):
        """From the hand, unless the card has been chosen already."""
        facts, hand = move_json(position, move), position.players[position.mover].hand
        if position.game.name == "keltis":
            self.press(*[f"Card {move.card}"] * (None not in hand))
            alike = [
                move_json(position, it)["decisions"]
                for it in position.holding(move.card).legal_moves()
                if it.card == move.card
            ]
            for made, decision in enumerate(facts["decisions"]):
                if not made or len({it[made] for it in alike if it[:made] == facts["decisions"][:made]}) > 1:
                    self.press(decision)
            return
        self.press(
            *[f"Card {position.players[position.mover].copy_of(move.card)}"] * (None not in hand), f"Cell {move.cell}"
        )
        for _ in range(3):
            if self.page.locator(".marks title").text_content() != str(move.card):
                self.press("Turn")
        take = " and ".join(f"{it['treasure']} {it['cell']}" for it in facts["take"])
        if self.page.get_by_role("button", name="Take nothing").count():
            self.press(f"Take {take or 'nothing'}")
        self.press("Lay it")


@pytest.fixture(params=SCREENS)
def visitor(request, browser, server):
    context = browser.new_context(**SCREENS[request.param], reduced_motion="reduce")
    page, complaints = context.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: message.type in ("error", "warning") and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith((server.url, "blob:")) or complaints.append(sent.url))
    page.goto(server.url)
    yield Visitor(page, request.param == "narrow")
    refusal = page.locator("#alert").text_content()
    context.close()
    assert (complaints, refusal) == ([], "")


def test_set_up_labyrinth(visitor):
    visitor.press("Labyrinth", "Set up a real table")
    expect(visitor.page.locator("[data-place=maze] .problem")).to_contain_text("the maze is empty")
    visitor.press("Corner", "Turn", "owl", "key", "Cell 1,1", "Crossing", "bat", "Cell 1,2", "Cell 1,3", "Cell 1,2")
    expect(visitor.page.locator("[data-place=maze] .problem")).to_contain_text("two or more pieces")
    visitor.press("Cell 1,2", "Two corners", "owl", "Player 1, card 1")
    visitor.sees("The position is valid")
    position = visitor.download().start
    assert [str(card) for _, card in position.laid] == ["ES:key+owl", "NESW:bat+key", "NESW:bat+key"]
    assert [str(card) for card in position.players[0].hand] == ["NE:bat/SW:owl", "None"]


def test_set_up_keltis(visitor):
    visitor.press("Keltis", "Set up a real table", "red step 2", "Tile stone", "blue step 1", "Add: red5", "Add: pink0")
    visitor.press("Add to Player 2's rows", "Add: blue9")
    expect(visitor.page.locator("[data-place=tiles] .problem")).to_contain_text("has reached this stone")
    expect(visitor.page.get_by_label("blue step 1")).to_have_attribute("aria-invalid", "true")
    visitor.press("blue step 1", "Player 2's big figure", "blue step 3")
    visitor.sees("The position is valid")
    table = visitor.download().to_json()
    assert table["tiles"] == {"red": {"2": "clover"}} and table["players"][0]["hand"][:3] == ["red5", "pink0", "?"]
    assert [table["players"][1][key] for key in ("rows", "figures", "big")] == [{"blue": [9]}, {"blue": 3}, "blue"]


@pytest.mark.parametrize("name", ["deep/labyrinth-endgame6-2", "far/keltis-last-cards-3"])
def test_analyse(visitor, name):
    position = waystone.load(CASES / f"{name}.toml")
    visitor.press_at_the_top("Open or paste")
    visitor.page.get_by_label("A TOML or JSON file").set_input_files(CASES / f"{name}.toml")
    visitor.page.get_by_label("Turns of a plan").fill("3")
    visitor.page.get_by_label("Time limit").select_option("2 s")
    visitor.press("Best plan")
    visitor.sees(f"score {waystone.solve(position, turns=3).value} ")
    while not visitor.page.locator(".path, .ahead").count():
        visitor.press("Next ›")
    visitor.press("Endgame")
    visitor.sees(f"a lead of {waystone.endgame(position).value:+} at the end, proven")
    visitor.press("Advice")
    expect(visitor.page.locator(".shade, .advised").first).to_be_visible()
    visitor.move(position, move := position.legal_moves()[-1])
    visitor.sees(f"Move 1 was: {move}")
    visitor.page.reload()
    assert visitor.download().moves == (move,)
    visitor.press("Take back")
    visitor.sees(f"Player {position.to_move} to move")


def test_a_search_shows_its_bounds_and_can_be_stopped(visitor):
    visitor.paste(waystone.new("labyrinth", seed=1).to_toml())
    visitor.page.get_by_label("Time limit").select_option("60 s")
    visitor.press("Endgame")
    visitor.sees(re.compile(r"Depth \d+: a lead of"))
    visitor.press("Stop")
    visitor.sees("not proven")


def saved_game(visitor, server):
    return waystone.load_record(server.folder / f"{visitor.page.url.rpartition('/')[2]}.toml")


@pytest.mark.parametrize("game", GAMES)
def test_play(visitor, server, game):
    visitor.press(game.title())
    visitor.page.get_by_label("Opponents").select_option("Club player (heuristic)")
    visitor.press("Play against the engine")
    visitor.sees("Your turn")
    start, held = saved_game(visitor, server).start, []
    visitor.page.route("**/reply", lambda route: held.append(route))
    visitor.move(start, move := start.legal_moves()[0])
    visitor.sees(f"You: {move}")
    visitor.sees("Player 2 is thinking")
    visitor.page.unroute("**/reply")
    visitor.page.reload()
    visitor.press("Hint", "Make this move")
    expect(visitor.page.locator(".log li")).to_have_count(4)
    visitor.press("Undo")
    expect(visitor.page.locator(".log li")).to_have_count(2)
    record = saved_game(visitor, server)
    assert record.moves[0] == move and record.start.notes.info["against"] == "heuristic"
    assert not visitor.download().start.is_open


@pytest.mark.parametrize("game", GAMES)
def test_follow(visitor, server, game):
    start = waystone.new(game, seed=3)
    visitor.paste(start.view().to_toml())
    visitor.press("Edit", "Follow this table")
    expect(visitor.page.locator(".advice")).to_be_visible()
    visitor.move(start, own := start.legal_moves()[0])
    visitor.sees("Which card did you draw in move 1?")
    visitor.press(*["I drew this card: blue7"] if game == "keltis" else ["Bridge", "troll", "moth", "I drew this card"])
    visitor.sees("Which card does player 2")
    visitor.press(*["Use: green10"] if game == "keltis" else ["Crossing", "genie", "skull", "Choose its cell"])
    at = saved_game(visitor, server).at()
    other = at.holding(at.game.parse_card("green10" if game == "keltis" else "NESW:genie+skull")).legal_moves()[0]
    visitor.move(at, other)
    visitor.sees("Your turn")
    first, second = saved_game(visitor, server).moves
    assert (first.action, second) == (own.action, other) and first.got


def with_a_blunder(game):
    """A record whose only move is far worse than the best."""
    start = (
        waystone.new("keltis", seed=3) if game == "keltis" else waystone.load(CASES / "deep/labyrinth-endgame6-2.toml")
    )
    ranked = waystone.advise(start, samples=40, seed=1).moves
    return waystone.Record(start, (min(ranked, key=lambda it: (it.samples == 0, it.lead)).move,))


@pytest.mark.parametrize("game", GAMES)
def test_review(visitor, game):
    record = with_a_blunder(game)
    visitor.paste(record.to_toml())
    visitor.press("Review")
    visitor.press("Next ›")
    visitor.sees("The scores are")
    visitor.point(visitor.page.locator(".chart .error"))
    visitor.press("Show the better move")
    better = visitor.page.get_by_text("Better: ").text_content().removeprefix("Better: ")
    visitor.press("Try it again")
    visitor.move(record.start, record.moves[0])
    visitor.sees("That is the move that was played")
    visitor.press("Try again")
    visitor.sees("Turn 1 of 1")
    visitor.move(record.start, record.start.game.parse_move(better))
    visitor.sees("Solved")
    visitor.press("Back to the review")
    visitor.sees("Winning chances")


@pytest.mark.parametrize("game", GAMES)
def test_puzzles(visitor, game):
    start = puzzles_in(shipped_puzzles(game))[0]
    plan = waystone.solve(start).plan

    def make(choose):
        at = start
        for turn, best in enumerate(plan, 1):
            visitor.sees(f"Turn {turn} of")
            visitor.move(at, move := choose(at, best))
            at = at.play(move, solo=True)

    visitor.press(game.title())
    visitor.press_at_the_top("Puzzles")
    visitor.point(visitor.page.get_by_role("link", name="Puzzle 1:"))
    make(lambda at, best: next(move for move in at.legal_moves() if move.action != best.action))
    visitor.press("Try again", "Hint")
    visitor.sees("Use the card")
    make(lambda at, best: best)
    visitor.sees("Solved")
    visitor.press("Next puzzle", "Solution")
    visitor.sees("The solution")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("visitor", ["wide"], indirect=True)
def test_a_move_by_keyboard_alone(visitor, game):
    visitor.paste(waystone.new(game, seed=3).to_toml())
    visitor.page.locator(".hand button").first.focus()
    visitor.page.keyboard.press("Enter")
    visitor.sees(re.compile("What do you do with it|Where does it go"))
    for _ in range(1 + (game == "labyrinth")):
        visitor.page.keyboard.press("Enter")
    visitor.sees("Move 1 was")


@pytest.mark.parametrize("visitor", ["wide"], indirect=True)
def test_users_text_stays_text_and_a_bad_file_says_why(visitor):
    visitor.paste('game = "keltis"\n[[players]]\nhand = ["<b>red</b>5"]')
    expect(visitor.page.locator("dialog .problem")).to_contain_text("<b>red</b>")
    visitor.press("Cancel")
    visitor.paste('game = "labyrinth"\nmaze = "EW:<img>"\n[[players]]\nhand = ["EW:<img>"]')
    visitor.press("Best plan")
    visitor.sees("Takes the <img> at 1,1")
    assert not visitor.page.locator("main img").count()
    visitor.paste((AWKWARD / "odd-names.json").read_text())
    visitor.press("Edit")
    visitor.sees("The position is valid")

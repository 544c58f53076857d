"""A visitor of the page, who points with a mouse on a laptop or a finger on a phone, and never scrolls in a turn."""

import re

import pytest
from playwright.sync_api import expect

import waystone
from helpers import played_game
from waystone.web.scenes import choices, move_json

SCREENS = {
    "wide": {"viewport": {"width": 1366, "height": 768}},
    "narrow": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
SHORT_PHONE = SCREENS["narrow"] | {"viewport": {"width": 390, "height": 664}}
PATIENCE = 60_000  # milliseconds
SAME_SPOT, DOUBLE_TAP = 10, 260  # pixels and milliseconds within which a second tap is dropped
AS_SAFARI_16 = "delete Map.groupBy; delete Object.groupBy; delete AbortSignal.any; delete Promise.withResolvers"
wide_only = pytest.mark.parametrize("visitor", ["wide"], indirect=True)
expect.set_options(timeout=PATIENCE)


class Visitor:
    def __init__(self, page, has_touch, complaints=None):
        self.page, self.has_touch, self.taps, self.last_spot = page, has_touch, 0, (-99, -99)
        self.double_clicks, self.complaints = False, [] if complaints is None else complaints
        page.set_default_timeout(PATIENCE)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("request", self._watch)

    def _hear(self, said):
        if said.type == "error" and "Failed to load" not in said.text:
            self.complaints.append(said.text)

    def _watch(self, sent):
        if not sent.url.startswith(("http://127.0.0.1:", "blob:")):
            self.complaints.append(sent.url)

    def in_another_tab(self):
        other = Visitor(self.page.context.new_page(), self.has_touch, self.complaints)
        other.page.goto(self.page.url)
        other.settle()
        return other

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            "() => document.querySelector('main > *') && !document.querySelector('[aria-busy=true]')"
        )

    def point(self, target, *, may_scroll=False):
        target = target.first
        expect(target).to_be_enabled()
        self.settle()
        if may_scroll:
            target.scroll_into_view_if_needed()
        expect(target).to_be_in_viewport(ratio=0.95, timeout=3000)
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self.has_touch and max(abs(a - b) for a, b in zip(spot, self.last_spot, strict=True)) < SAME_SPOT:
            self.page.wait_for_timeout(DOUBLE_TAP)
        if self.double_clicks:
            self.page.mouse.click(*spot)
            self.settle()  # the worst case: the second click finds whatever the first has brought
            self.page.mouse.down(click_count=2)
            self.page.mouse.up(click_count=2)
        else:
            target.tap() if self.has_touch else target.click()
        self.taps, self.last_spot = self.taps + 1, spot
        self.settle()
        assert self.page.evaluate(
            "document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight"
        )

    def named(self, name):
        by_name, screen = {"name": name, "exact": True}, self.page.locator("main, dialog, #alert")
        return screen.get_by_role("button", **by_name).or_(screen.get_by_role("link", **by_name))

    def press(self, *names, may_scroll=False):
        for name in names:
            self.point(self.named(name), may_scroll=may_scroll)

    def find(self, *names):
        """Outside a turn, where scrolling is no fault."""
        self.press(*names, may_scroll=True)

    def tab(self, name):
        """On a laptop some pages are always open."""
        self.settle()
        if (tab := self.page.locator(".tabs").get_by_role("button", name=name, exact=True)).count():
            self.point(tab)

    def press_at_the_top(self, name):
        self.point(self.page.locator("header").get_by_text(name, exact=True))

    def text(self, text):
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text  # so that letter case counts
        return self.page.get_by_text(pattern).locator("visible=true").first

    def sees(self, text):
        """Without scrolling."""
        expect(self.text(text)).to_be_in_viewport()

    def paste(self, text):
        self.press_at_the_top("Open")
        self.page.get_by_label("Or paste its text").fill(text)
        self.press("Open it")

    def download(self, tab="Moves"):
        self.tab(tab)
        with self.page.expect_download() as started:
            self.find("Download")
        return waystone.load_record(started.value.path())

    def enter(self, card):
        """A card of an unknown hand, or one that was drawn. In Labyrinth that needs the user's deck."""
        if hasattr(card, "colour"):
            self.press(f"{card.colour} {card.value}")
        else:
            self.press(min(card.treasures))
            self.point(self.page.locator(".made").get_by_label(f"Card {card.face}"))

    def _finish_keltis(self, facts, alike, drawn):
        for made, decision in enumerate(facts["decisions"]):
            rivals = {it["decisions"][made] for it in alike if it["decisions"][:made] == facts["decisions"][:made]}
            if drawn and decision == "Draw face down":
                self.enter(drawn)
            elif not made or len(rivals) > 1:
                self.press(decision)

    def _finish_labyrinth(self, move, facts, alike, drawn, is_puzzle):
        takes = [len(it["take"]) for it in alike if (it["cell"], it["card"]) == (facts["cell"], facts["card"])]
        self.press(f"Cell {move.cell}")
        takes_less = not is_puzzle and len(move.take) < max(takes)
        if takes_less:
            self.press("Take less")
        self.press(f"Lay it as {move.card}")
        if len(takes) > 1 and (is_puzzle or takes_less or takes.count(max(takes)) > 1):
            self.press((facts["words"][1:] or ["take nothing"])[0].capitalize())
        if drawn:
            self.enter(drawn)

    def move(self, position, move, *, drawn=None, is_entered=False, is_puzzle=False):
        facts, alike = move_json(position, move), choices(position, str(move.card))
        if is_entered:
            self.enter(move.card)
        else:
            held = next(
                it for it in position.players[position.mover].hand if it and move.card in getattr(it, "rotations", [it])
            )
            self.point(self.page.locator(".own").get_by_role("button", name=f"Card {held}", exact=True))
        if position.game.name == "keltis":
            self._finish_keltis(facts, alike, drawn)
        else:
            self._finish_labyrinth(move, facts, alike, drawn, is_puzzle)


def saved_game(visitor, server):
    return waystone.load_record(server.folder / f"{visitor.page.url.rpartition('/')[2]}.toml")


def open_game(visitor, server, record, **info):
    waystone.save(record.with_notes(info={"seat": 1} | info), server.folder / "game.toml")
    visitor.page.goto(f"{server.url}#play/game")


def compose(visitor, shape, *treasures):
    visitor.find(shape, *treasures)
    visitor.press("Use this card")


def ask(visitor, question, **options):
    visitor.tab("Engine")
    if options:
        visitor.press("Options")
    for label, value in options.items():
        field = visitor.page.get_by_label(label.replace("_", " "), exact=label != "Conditions")
        field.check() if value is True else field.select_option(value) if label == "Time_limit" else field.fill(value)
    visitor.find(question)


def with_blunders(game, count):
    """A record whose moves are each the expert's last choice."""
    start = waystone.new("keltis", seed=3) if game == "keltis" else played_game(game, 3).at(8)
    record = waystone.Record(start).with_notes(info={})
    for _ in range(count):
        record = waystone.extend(record, waystone.rank(record.at())[-1].move)
    return record

"""Whole jobs on the page, at both sizes. Every press checks that its target is in view, and that the page fits."""

import itertools
import re
import shutil

import pytest
from playwright.sync_api import expect
from serving import served
from visiting import SCREENS, ask, compose, open_game, saved_game, wide_only, with_blunders

import waystone
from helpers import AWKWARD, CASES, GAMES, STORED, played_game, wait_for
from waystone.positions.replay import as_seen_by, replayed
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.reviews.grades import is_error

SLOW_PAIRS = {("keltis", "wide"), ("labyrinth", "narrow")}  # of a long job, so that each game and each size remains
crosswise = pytest.mark.parametrize(
    ("game", "visitor"),
    [
        pytest.param(*pair, marks=[pytest.mark.exhaustive] if pair in SLOW_PAIRS else [])
        for pair in itertools.product(GAMES, SCREENS)
    ],
    indirect=["visitor"],
)


@pytest.mark.slow
def test_set_up_labyrinth(visitor):
    visitor.press("Labyrinth")
    visitor.page.get_by_label("Your seat").select_option("2")
    visitor.press("Set up a real table")
    visitor.sees("Which card lies at 1,1?")
    expect(visitor.page.locator(".problem")).to_have_count(0)
    compose(visitor, "Corner", "Turn", "owl", "key")
    visitor.page.get_by_label("Another treasure").fill("Yeti")
    compose(visitor, "Crossing")
    compose(visitor, "Straight", "bat")
    visitor.press("Turn the last")
    visitor.press("You, card 1")
    compose(visitor, "Two corners", "owl", "gem")
    visitor.press("Cell 1,1", "Cell 1,1", "Remove")
    visitor.sees("two or more pieces")
    visitor.press("Undo")
    visitor.tab("Game")
    visitor.find("Clear", "Undo")
    visitor.tab("Game")
    visitor.find("Keltis", "Undo")
    visitor.sees("The position is valid")
    position = visitor.download("Use it").start
    assert [str(card) for _, card in position.laid] == ["ES:key+owl", "NESW:yeti", "EW:bat"]
    assert [str(card) for card in position.players[1].hand] == ["NE:owl/SW:gem", "None"]
    visitor.find("Follow this table")
    visitor.sees("Which card does Player 1 use?")
    expect(visitor.page.locator(".own").get_by_label("Card NE:owl/SW:gem")).to_be_in_viewport()


@pytest.mark.slow
def test_set_up_keltis(visitor):
    visitor.press("Keltis", "Set up a real table", "red step 2", "Tile stone", "blue step 1", "red 5", "pink 0")
    visitor.find("Player 2's rows", "blue 9")
    visitor.sees("has reached this stone")
    expect(visitor.page.get_by_label("blue step 1", exact=True)).to_have_attribute("aria-invalid", "true")
    visitor.find("blue step 1", "Player 2's big figure", "blue step 3", "Your hand: an unknown card", "red 5", "red 5")
    expect(visitor.page.locator(".playing-card[aria-invalid]")).to_have_count(3)
    visitor.press("Undo", "Undo")
    visitor.tab("Game")
    for summary in "Names", "House rules":
        visitor.point(visitor.text(summary), may_scroll=True)
    visitor.page.get_by_label("Player 2's name").fill("Nought <b>")
    visitor.page.get_by_label("Cards in a hand").fill("3")
    visitor.sees("The position is valid")
    table = visitor.download("Use it").to_json()
    assert table["tiles"] == {"red": {"2": "clover"}} and table["players"][0]["hand"] == ["red5", "pink0", "?"]
    assert [table["players"][1][key] for key in ("name", "rows", "figures", "big")] == [
        "Nought <b>",
        {"blue": [9]},
        {"blue": 3},
        "blue",
    ]


@wide_only
@pytest.mark.slow
def test_a_tried_move_leaves_the_pile_free_and_a_faulty_file_can_be_mended(visitor):
    visitor.paste('game = "keltis"\ncolour = 1\n[[players]]\nhand = ["<b>red</b>5", "red5"]\n[[players]]')
    expect(visitor.page.locator("dialog")).to_contain_text("<b>red</b>")
    visitor.press("Mend it in Set up", "Remove it", "Your hand: remove <b>red</b>5")
    visitor.sees("The position is valid")
    visitor.find("Analyse it")
    visitor.press("Card red5", "Discard", "Edit")
    expect(visitor.page.get_by_label("Cards in the pile")).to_have_value("")


@crosswise
@pytest.mark.slow
def test_analyse(visitor, game):
    name = "deep/labyrinth-endgame6-2" if game == "labyrinth" else "far/keltis-last-cards-3"
    position = waystone.load(CASES / f"{name}.toml")
    visitor.paste(position.to_toml())
    visitor.sees(re.compile(r"to move: about \d+%"))
    ask(visitor, "Endgame", Turns="3", Time_limit="2 s")
    visitor.sees(f"a lead of {waystone.endgame(position).value:+} at the end, proven")
    ask(visitor, "Compare")
    expect(visitor.page.locator(".advice li").first).to_be_in_viewport()
    expect(visitor.page.locator(".shade, .advised").first).to_be_in_viewport()
    first, *_, last = position.legal_moves()
    visitor.move(position, last)
    expect(visitor.page.locator(".verdict")).to_be_in_viewport()
    visitor.press("Back")
    expect(visitor.page.locator(".earlier")).to_contain_text("Endgame")
    visitor.move(position, first)
    visitor.page.reload()
    visitor.tab("Moves")
    expect(visitor.page.locator(".variation .move")).to_have_attribute("aria-current", "true")
    visitor.page.keyboard.press("ArrowUp")
    assert visitor.download().moves == (last,)
    visitor.page.keyboard.press("ArrowLeft")
    ask(visitor, "Plan")
    best = waystone.solve(position, turns=3)
    visitor.sees(f"score {best.value} ")
    visitor.find("Play it")
    visitor.sees("moves get no verdict")
    planned = visitor.download()
    assert planned.moves == tuple(best.plan) and planned.at().scores()[position.mover] == best.value


@crosswise
@pytest.mark.slow
def test_the_new_questions(visitor, game):
    position = played_game(game, 4).at(10).view()
    visitor.paste(position.to_toml())
    ask(visitor, "Average", Turns="2")
    visitor.sees("on average, proven optimal")
    expect(visitor.page.locator(".answer table")).to_contain_text("any other card")
    condition = "red >= 9" if game == "keltis" else f"leave {next(iter(position.maze))}"
    ask(visitor, "Plan", Conditions=condition, All_solutions=True)
    visitor.sees("conditions")
    expect(visitor.page.locator(".flag, .badge.condition")).to_be_in_viewport()


@pytest.mark.slow
def test_a_search_shows_both_bounds_and_can_be_stopped(visitor):
    visitor.paste(waystone.new("labyrinth", seed=1).to_toml())
    ask(visitor, "Endgame", Time_limit="60 s")
    visitor.sees(re.compile(r"Depth \d+: a lead of .* at least -?\d+ and at most"))
    visitor.press("Stop")
    visitor.sees("not proven")


@pytest.mark.parametrize("game", GAMES)
def test_play(visitor, server, game):
    visitor.double_clicks = not visitor.has_touch
    visitor.press(game.title())
    visitor.page.get_by_label("Opponents").select_option("Club player (heuristic)")
    visitor.page.get_by_label("Your name").fill("Tester")
    visitor.press("Play against the engine")
    visitor.sees("Your turn")
    start = saved_game(visitor, server).start
    visitor.page.route("**/reply", lambda route: route.abort())
    visitor.move(start, move := start.legal_moves()[0])
    visitor.sees("waystone does not answer")
    assert saved_game(visitor, server).moves == (move,)
    visitor.page.unroute("**/reply")
    visitor.press("Try again", "Hint", "Make this move")
    expect(visitor.page.locator(".log li")).to_have_count(4)
    played = saved_game(visitor, server).moves
    visitor.press("Undo")
    expect(visitor.page.locator(".log li")).to_have_count(2)
    visitor.press("Redo")
    expect(visitor.page.locator(".log li")).to_have_count(4)
    record = saved_game(visitor, server)
    assert record.moves == played and record.start.notes.names == ("Tester", "")
    assert not visitor.download().start.is_open and len(list(server.folder.glob("*.toml"))) == 1


@crosswise
@pytest.mark.slow
def test_the_end_of_a_game(visitor, server, game):
    whole = played_game(game, 1)
    last = whole.at(len(whole.moves) - 1)
    open_game(visitor, server, waystone.Record(whole.start, whole.moves[:-1]), seat=last.to_move, against="greedy")
    visitor.move(last, whole.moves[-1])
    visitor.sees(re.compile("You win|wins|share the win"))
    for row in visitor.page.locator(".scores tr").all()[:2]:
        expect(row).to_be_in_viewport()
    expect(visitor.page.locator(".scores")).to_contain_text(next(iter(whole.at().score_items(0))))
    visitor.press("Rematch")
    expect(visitor.page).to_have_url(re.compile(f"{game}-1$"))


@pytest.mark.parametrize(("game", "players", "most_taps"), [("labyrinth", 2, 10), ("keltis", 3, 9)])
@pytest.mark.slow
def test_following_a_table_takes_few_taps(visitor, server, game, players, most_taps):
    whole = played_game(game, 2, "greedy", players=players)
    if game == "labyrinth":
        open_game(visitor, server, as_seen_by(whole, 0))
        visitor.press("Keep this deck")
        visitor.sees("The games show 50 cards")
        visitor.press_at_the_top("Play")
    seen = as_seen_by(whole, 0)
    open_game(visitor, server, waystone.Record(seen.start))
    taps, past = [0] * 4, replayed(whole)[0][: 4 * players]
    for number, (position, move) in enumerate(past):
        before = visitor.taps
        visitor.move(position, move, drawn=seen.moves[number].got, is_entered=number % players > 0)
        taps[number // players] += visitor.taps - before - len(getattr(move, "bonuses", ()))  # a bonus is one more
    assert saved_game(visitor, server).moves == seen.moves[: len(past)]
    assert max(taps) <= most_taps, taps


@pytest.mark.slow
def test_a_real_table_can_be_corrected_and_later_means_later(visitor, server):
    start = waystone.new("keltis", seed=3).view()
    own = start.players[0].hand[0]
    moves = [f"discard {own} draw pile", "discard green10 draw pile"]
    open_game(visitor, server, waystone.Record(start, tuple(map(start.game.parse_move, moves))))
    visitor.sees("Which card did you draw in move 1?")
    visitor.press("Later")
    visitor.page.reload()
    expect(visitor.page.locator(".advice")).to_be_visible()
    visitor.press("Name the card drawn in move 1", "blue 7")
    visitor.tab("Moves")
    visitor.find("Change the card drawn in move 1", "blue 8", "Change move 1", f"Card {own}", "Play")
    visitor.sees("You: play")
    assert list(map(str, saved_game(visitor, server).moves)) == [f"play {own} draw pile got blue8", moves[1]]


@pytest.mark.slow
def test_an_entered_card_keeps_its_rotation_and_advice_spares_a_half_made_move(visitor, server):
    start, held = waystone.new("labyrinth", seed=3), []
    visitor.page.route("**/advise", lambda route: held.append(route))
    open_game(visitor, server, waystone.Record(start.view()))
    move = start.legal_moves()[0]
    visitor.press(f"Card {start.players[0].copy_of(move.card)}", f"Cell {move.cell}")
    visitor.page.evaluate("window.maze = document.querySelector('.maze')")
    held[0].continue_()
    expect(visitor.page.locator(".advice")).to_be_attached()
    assert visitor.page.evaluate("window.maze.isConnected")
    visitor.press(f"Lay it as {move.card}", "Later")
    compose(visitor, "Junction", "Turn", "Turn", "genie", "skull")
    card = start.game.parse_card("NSW:genie+skull")
    cell = next(it.cell for it in start.play(move).view_of(0).holding(card).legal_moves() if it.card == card)
    visitor.press(f"Cell {cell}")
    expect(visitor.named("Lay it as NSW:genie+skull")).to_have_attribute("aria-pressed", "true")


@wide_only
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_card_can_be_dragged(visitor, game):
    start = waystone.new(game, seed=3)
    card, mouse = start.players[0].hand[0], visitor.page.mouse
    visitor.paste(start.to_toml())
    visitor.named(f"Card {card}").first.hover()
    mouse.down()
    mouse.move(400, 400, steps=3)
    target = visitor.page.locator(".lanes .offered, .maze [data-drop]").first
    box = target.bounding_box()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    mouse.up()
    visitor.sees("Player 1: play" if game == "keltis" else "Lay it")


@wide_only
@pytest.mark.slow
def test_the_maze_pans_and_zooms_and_the_theme_is_kept(visitor):
    visitor.paste(waystone.new("labyrinth", seed=3).to_toml())
    maze, mouse = visitor.page.locator(".maze"), visitor.page.mouse
    whole = maze.get_attribute("viewBox")
    visitor.press("Zoom in")
    left, _, width, _ = map(float, maze.get_attribute("viewBox").split())
    mouse.move(400, 300)
    mouse.down()
    mouse.move(300, 300, steps=4)
    mouse.up()
    assert width < float(whole.split()[2]) and float(maze.get_attribute("viewBox").split()[0]) > left
    visitor.page.wait_for_timeout(60)
    visitor.press("Show the whole")
    expect(maze).to_have_attribute("viewBox", whole)
    visitor.press_at_the_top("◐")
    visitor.page.reload()
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")


@crosswise
@pytest.mark.slow
def test_review(visitor, server, game):
    record = with_blunders(game, 4)
    waystone.save(record, server.folder / "from the terminal.toml")
    visitor.press_at_the_top("Review")
    visitor.point(visitor.text("from the terminal"))
    marks = visitor.page.locator(".chart .mark")
    expect(marks.nth(1)).to_be_visible()
    errors = [
        it
        for it in waystone.review(waystone.load_record(server.folder / "from the terminal.toml")).moves
        if is_error(it.grade)
    ]
    for error, mark in reversed(list(zip(errors, marks.all(), strict=True))):
        visitor.point(mark, may_scroll=True)
        expect(visitor.page.locator(".move[aria-current=true] small")).to_have_text(str(error.number))
    visitor.find("Next mistake", "‹ Mistake", "Better", "Try again")
    visitor.move(errors[0].position, errors[0].move, is_puzzle=True)
    visitor.sees("That is the move that was played")
    visitor.press("Try again")
    visitor.move(errors[0].position, errors[0].best, is_puzzle=True)
    visitor.sees("Solved")
    visitor.press("Back to the review")
    expect(visitor.page.locator(".verdict")).to_be_in_viewport()
    visitor.press_at_the_top("Review")
    expect(visitor.page.get_by_role("heading", name="player 1", exact=True)).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_puzzles(visitor, game):
    visitor.double_clicks = not visitor.has_touch
    number, start = next(
        (n, it)
        for n, it in enumerate(puzzles_in(shipped_puzzles(game)), 1)
        if it.notes.turns == 2 and not it.notes.kind and not it.notes.where
    )
    first, second = waystone.solve(start).plan
    visitor.press(game.title())
    visitor.press_at_the_top("Puzzles")
    entry = visitor.page.locator(".puzzles a").nth(number - 1)
    visitor.point(entry, may_scroll=True)
    visitor.sees("in 2 turns")
    expect(visitor.page.locator(".to-come").get_by_label(f"Card {start.pile[0]}")).to_be_in_viewport()
    visitor.press("Hint")
    expect(visitor.page.locator("[data-hinted]").first).to_be_in_viewport()
    visitor.press(f"Card {start.players[start.mover].hand[0]}")
    expect(visitor.page.locator("g.badge")).to_have_count(0)
    visitor.press("Cancel")
    visitor.move(start, first, is_puzzle=True)
    visitor.press_at_the_top("Puzzles")
    expect(entry).to_contain_text(re.compile("begun|solved"))
    visitor.point(entry, may_scroll=True)
    visitor.move(start.play(first, solo=True), second, is_puzzle=True)
    visitor.sees("Solved")
    visitor.press("Next puzzle", "Solution")
    visitor.sees("The solution")
    visitor.paste(start.to_toml())
    visitor.press("Try it as a puzzle")
    visitor.sees("in 2 turns")


@pytest.mark.slow
def test_the_lobby_renames_and_bins_files(visitor, server):
    waystone.save(with_blunders("keltis", 1), server.folder / "old.json")
    visitor.page.reload()
    visitor.find("Rename old")
    visitor.page.get_by_label("New name").fill("../Friday")
    visitor.find("Rename")
    visitor.sees("no dot or slash")
    visitor.page.get_by_label("New name").fill("Friday")
    visitor.find("Rename", "Move Friday to the bin")
    assert (server.folder / "bin" / "Friday.json").exists()
    visitor.press("Undo")
    visitor.point(visitor.text("Friday"), may_scroll=True)
    visitor.sees("Player 2 to move")


@wide_only
@pytest.mark.slow
def test_everything_survives_a_restart(visitor, tmp_path):
    start, page = waystone.new("keltis", seed=3), visitor.page
    number, puzzle = next(
        (n, it)
        for n, it in enumerate(puzzles_in(shipped_puzzles("keltis")), 1)
        if it.notes.turns == 3 and not it.notes.kind
    )
    with served(tmp_path) as first:
        page.goto(first.url)
        visitor.press("Keltis", "Play against the engine")
        visitor.press_at_the_top("Set up")
        visitor.press("pink 9")
        page.goto(f"{first.url}#puzzles/keltis/{number}")
        visitor.move(puzzle, waystone.solve(puzzle).plan[0])
        visitor.paste(start.to_toml())
        visitor.move(start, move := start.legal_moves()[0])
        wait_for(lambda: any(str(move) in it.read_text() for it in tmp_path.glob(".page/work/analysis-*.json")))
        page.goto("about:blank")
    with served(tmp_path) as second:
        page.goto(second.url.replace(second.parts.path, first.parts.path))
        visitor.sees("Look in the terminal")
        page.goto(second.url)
        visitor.sees("keltis-1")
        visitor.press_at_the_top("Analyse")
        assert visitor.download().moves == (move,)
        visitor.press_at_the_top("Set up")
        expect(visitor.named("Your hand: remove pink9")).to_be_visible()
        page.goto(f"{second.url}#puzzles/keltis/{number}")
        visitor.sees("Turn 2 of 3")
        page.goto("about:blank")


@wide_only
@pytest.mark.slow
def test_the_work_that_a_release_kept_opens(visitor, tmp_path):
    page = visitor.page
    with served(shutil.copytree(STORED / "5e2de02/page", tmp_path / "games")) as server:
        page.goto(server.url)
        visitor.sees("keltis-1")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        assert (
            server.ask("files")["bin"] == ["old"] and len(server.ask("start")["equipment"]["labyrinth"]["cards"]) == 50
        )
        visitor.press_at_the_top("Analyse")
        expect(page.locator(".move")).to_have_count(2)
        assert list(map(str, visitor.download().moves)) == ["discard blue4 draw pile"]
        visitor.press_at_the_top("Set up")
        expect(visitor.named("Your hand: remove pink9")).to_be_visible()
        page.goto(f"{server.url}#review/reviewed")
        visitor.tab("Moves")
        expect(page.locator(".move")).to_have_count(6 + 1)  # the game and a variation
        page.goto(f"{server.url}#puzzles/keltis/30")
        visitor.sees("Turn 2 of 3")
        page.goto("about:blank")


@pytest.mark.parametrize("game", GAMES)
@wide_only
@pytest.mark.slow
def test_a_move_by_keyboard_alone(visitor, game):
    visitor.paste(waystone.new(game, seed=3).to_toml())
    visitor.page.locator(".own button").first.focus()
    for _ in range(2 + (game == "labyrinth")):
        visitor.page.keyboard.press("Enter")
        visitor.settle()
    expect(visitor.page.locator(".move")).to_have_count(1)


@wide_only
@pytest.mark.slow
def test_the_icons_are_credited(visitor):
    visitor.sees("OpenMoji")
    licence = visitor.page.get_by_role("link", name="CC BY-SA 4.0")
    expect(licence).to_have_attribute("href", "https://creativecommons.org/licenses/by-sa/4.0/")


@wide_only
@pytest.mark.slow
def test_users_text_stays_text(visitor):
    visitor.paste('game = "labyrinth"\nmaze = "EW:<img>"\n[[players]]\nhand = ["EW:<img>"]')
    visitor.press("Plan")
    visitor.sees("take the <img>")
    assert not visitor.page.locator("main img").count()
    visitor.paste((AWKWARD / "odd-names.json").read_text())
    visitor.sees("is one letter from a&b")
    visitor.find("Analyse it", "Edit")
    visitor.sees("The position is valid")


@wide_only
@pytest.mark.slow
def test_an_old_browser_is_told_so(visitor):
    visitor.page.add_init_script("delete Array.prototype.toSorted")
    visitor.page.reload()
    visitor.sees("This browser is too old")

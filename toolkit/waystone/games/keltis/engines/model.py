"""Keltis plans as a CP-SAT model. It states the rules itself and shares no code with the search.

Cards go out and come in turn by turn. Each step of a figure is an event with a time and one cause: a card, the
bonus of a clover, or a card for a figure on the end stone.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, permutations

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.options import Options
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.games.compiled.models.cpsat import (
    CpModel,
    Expr,
    OutOfTime,
    check_time,
    flag,
    maximise,
    require_within,
    total,
)
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, SMALL_FIGURES, STONE, Card, Colour
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Bonus, Move, Position, Source
from waystone.support.limits.clock import Clock

Field = tuple[Colour, int]
TICKS = 50  # to a turn: more than the longest chain of bonuses
MAX_MODEL_TURNS = 48


class _Cards:
    """Which card goes out in each turn, and which comes in. Cards are numbered: hand, pile, discards."""

    def __init__(self, model: CpModel, position: Position, turns: int, pile_only: bool, clock: Clock) -> None:
        self.model, self.position, self.turns = model, position, range(turns)
        hand, pile = position.players[position.mover].hand, position.pile[: turns - 1]
        lying = (
            []
            if pile_only
            else [
                (Card(colour, value), level)
                for colour in COLOURS
                for level, value in enumerate(position.discards[colour], 1)
                if len(position.discards[colour]) - level < turns - 1
            ]
        )
        numbered = enumerate([*hand, *pile, *(card for card, _ in lying)])
        self.cards = {number: card for number, card in numbered if card}
        self.play = [{number: flag(model) for number in self.cards} for _ in self.turns]
        self.discard = [{number: flag(model) for number in self.cards} for _ in self.turns]
        self.active = [flag(model, [*self.play[t].values(), *self.discard[t].values()]) for t in self.turns]
        self.picks = [{} if pile_only else {number: flag(model) for number in self.cards} for _ in self.turns[:-1]]
        held: dict[int, Expr] = {number: int(number < len(hand)) for number in self.cards}
        drawn = [flag(model, [])] * len(pile)  # whether each card of the pile has been drawn yet
        for turn in self.turns:
            check_time(clock)
            for number in self.cards:
                held[number] -= self.play[turn][number] + self.discard[turn][number]
                model.add(held[number] >= 0)
            if turn + 1 < turns:
                drawn = self._draw(turn, held, drawn, len(hand), pile_only)
        self._keep_rows()
        if not pile_only:
            self._keep_discard_piles({n: level for n, (_, level) in enumerate(lying, len(hand) + len(pile))}, clock)

    def _draw(self, turn: int, held: dict[int, Expr], before: list[Expr], first: int, pile_only: bool) -> list[Expr]:
        """One card comes in if another turn follows. None follows the last face-down card."""
        model, picks = self.model, self.picks[turn]
        model.add_implication(self.active[turn + 1], self.active[turn])
        after = [flag(model) if depth <= turn else was for depth, was in enumerate(before)]
        for depth, (was, now) in enumerate(zip(before[: turn + 1], after, strict=False)):
            model.add_implication(was, now)
            if depth:
                model.add_implication(now, before[depth - 1])
            if depth + 1 == len(self.position.pile):
                model.add(now == 0)
            if first + depth in held:
                held[first + depth] += now - was
        model.add(total(after) - total(before) + total(list(picks.values())) == self.active[turn + 1])
        for number in held:
            now = flag(model)
            model.add(now == held[number] + picks.get(number, 0))
            held[number] = now
        return after

    def _keep_rows(self) -> None:
        model, rows = self.model, self.position.players[self.position.mover].rows
        played = self.played = {n: flag(model, [plays[n] for plays in self.play]) for n in self.cards}
        when = {n: total([turn * self.play[turn][n] for turn in self.turns]) for n in self.cards}
        rises = [flag(model) for _ in COLOURS]
        if self.position.rows == "rising":
            model.add_bool_and(rises)
        for number, (colour, value) in self.cards.items():
            if not self.position.fits(rows[colour], value):
                model.add(played[number] == 0)
            elif rows[colour] and value != rows[colour][-1]:
                model.add_implication(played[number], rises[colour] if value > rows[colour][-1] else ~rises[colour])
        for low, high in combinations(sorted(self.cards, key=self.cards.__getitem__), 2):
            colour = self.cards[low].colour
            if colour == self.cards[high].colour and self.cards[low] != self.cards[high]:
                model.add(when[low] < when[high]).only_enforce_if(played[low], played[high], rises[colour])
                model.add(when[low] > when[high]).only_enforce_if(played[low], played[high], ~rises[colour])

    def _keep_discard_piles(self, levels: dict[int, int], clock: Clock) -> None:
        """A card's level in its pile is 0 while it is elsewhere. Only the card at the pile's height can be drawn."""
        model = self.model
        for colour in COLOURS:
            numbers = [number for number, card in self.cards.items() if card.colour == colour]
            height: Expr = len(self.position.discards[colour])
            level: dict[int, Expr] = {number: levels.get(number, 0) for number in numbers}
            top = height + len(numbers)
            for turn, picks in enumerate(self.picks):
                check_time(clock)
                put, picked = (total([flags[number] for number in numbers]) for flags in (self.discard[turn], picks))
                model.add(put + picked <= 1)
                for number in numbers:
                    now, put_down = model.new_int_var(0, top, ""), self.discard[turn][number]
                    model.add(now == height + 1).only_enforce_if(put_down)
                    model.add(now == 0).only_enforce_if(picks[number])
                    model.add(now == level[number]).only_enforce_if(~put_down, ~picks[number])
                    model.add(level[number] == height).only_enforce_if(picks[number])
                    model.add(level[number] >= 1).only_enforce_if(picks[number])
                    level[number] = now
                now = model.new_int_var(0, top, "")
                model.add(now == height + put - picked)
                height = now

    def played_on(self, turn: int, colour: Colour) -> Expr:
        return total([play for number, play in self.play[turn].items() if self.cards[number].colour == colour])


class _Figures:
    """Which fields the figures reach, when and why, and what that scores."""

    def __init__(self, model: CpModel, position: Position, cards: _Cards, clock: Clock) -> None:
        self.model, self.position, self.cards = model, position, cards
        self.player = position.players[position.mover]
        self.fields = [(colour, step) for colour in COLOURS for step in range(self.player.figures[colour] + 1, END + 1)]
        self.reached = {field: flag(model) for field in self.fields}
        self.time = {field: model.new_int_var(0, TICKS * len(cards.turns), "") for field in self.fields}
        self.causes: dict[Field, list[Expr]] = defaultdict(list)
        for colour, step in self.fields:
            if (colour, step - 1) in self.reached:
                model.add_implication(self.reached[colour, step], self.reached[colour, step - 1])
                model.add(self.time[colour, step] > self.time[colour, step - 1]).only_enforce_if(
                    self.reached[colour, step]
                )
        self.by_bonus = [field for field in self.fields if field[1] > 1 or position.bonus_enters]
        for turn in cards.turns:
            check_time(clock)
            self._card_steps(turn)
        self._clover_steps()
        for field in self.fields:
            model.add(self.reached[field] == total(self.causes[field]))
        self._counts()
        self._end_of_game()

    def _cause(self, field: Field, time: Expr) -> Expr:
        cause = flag(self.model)
        self.model.add(self.time[field] == time).only_enforce_if(cause)
        self.causes[field].append(cause)
        return cause

    def _card_steps(self, turn: int) -> None:
        model, on_end = self.model, []
        for colour in COLOURS:
            steps = [self._cause(field, TICKS * turn) for field in self.fields if field[0] == colour]
            on_end.append(flag(model))
            if steps:
                model.add_implication(on_end[-1], self.reached[colour, END])
                model.add(self.time[colour, END] < TICKS * turn).only_enforce_if(on_end[-1])
            model.add(self.cards.played_on(turn, colour) == total(steps) + on_end[-1])
        model.add(total([self._cause(field, TICKS * turn + 1) for field in self.by_bonus]) <= total(on_end))

    def _clover_steps(self) -> None:
        for clover in self.fields:
            if self.position.tiles[clover[0]][clover[1]] == CLOVER:
                fields = (field for field in self.by_bonus if field[0] != clover[0] or field[1] == clover[1] + 1)
                self.model.add(
                    total([self._cause(field, self.time[clover] + 1) for field in fields]) <= self.reached[clover]
                )

    def _counts(self) -> None:
        """Sums that follow from the rest. They let the solver reason about how many, before it asks when."""
        model, cards = self.model, self.cards
        plays = [model.new_int_var(0, len(cards.turns), "") for _ in COLOURS]
        model.add(total(plays) <= len(cards.turns))
        for colour in COLOURS:
            played = [cards.played[number] for number, card in cards.cards.items() if card.colour == colour]
            model.add(plays[colour] == total(played))
            path = [self.reached[field] for field in self.fields if field[0] == colour]
            for count, reached in enumerate(path):
                model.add(plays[colour] <= count).only_enforce_if(~reached)
            if (colour, 1) in self.reached and not self.position.bonus_enters:
                model.add(plays[colour] >= self.reached[colour, 1])
        # The very last step earns no bonus that is used, so one step that is no clover has to end a path.
        clovers = {field for field in self.fields if self.position.tiles[field[0]][field[1]] == CLOVER}
        paid = total([self.reached[field] for field in self.fields if field not in clovers])
        stops = [self.reached[c, s] - self.reached.get((c, s + 1), 0) for c, s in self.fields if (c, s) not in clovers]
        model.add(paid <= total(plays))
        for clover in sorted(clovers):
            model.add(paid + self.reached[clover] - total(stops) <= total(plays))

    def _end_of_game(self) -> None:
        """The arrival in the goal area that ends the game is the last thing that happens."""
        model = self.model
        self.ender = {field: flag(model) for field in self.fields if field[1] == GOAL}
        arrivals = total([self.reached[field] for field in self.ender])
        model.add(
            self.position.in_goal + arrivals <= self.position.figures_to_end - 1 + total(list(self.ender.values()))
        )
        model.add_at_most_one(self.ender.values())
        for field, ender in self.ender.items():
            model.add_implication(ender, self.reached[field])
            model.add(self.position.in_goal + arrivals == self.position.figures_to_end).only_enforce_if(ender)
            for turn in self.cards.turns:
                model.add(self.time[field] >= TICKS * turn).only_enforce_if(ender, self.cards.active[turn])
        for field, other in permutations(self.fields, 2):
            if field in self.ender:
                model.add(self.time[other] < self.time[field]).only_enforce_if(self.ender[field], self.reached[other])

    def score(self) -> Expr:
        model, player = self.model, self.player
        entries = [field for field in self.fields if field[1] == 1]
        self.big = {colour: flag(model) for colour, _ in entries if player.big is None}
        model.add_at_most_one(self.big.values())
        for colour, big in self.big.items():
            model.add_implication(big, self.reached[colour, 1])
        if player.big is None:
            out = len(COLOURS) - len(entries) + total([self.reached[field] for field in entries])
            model.add(out <= SMALL_FIGURES + total(list(self.big.values())))
        terms, stones = [], []
        step_points, stone_points = self.position.points_by_step, self.position.stone_points
        for (colour, step), reached in self.reached.items():
            gain, tile = step_points[step] - step_points[step - 1], self.position.tiles[colour][step]
            terms.append(gain * (2 if colour == player.big else 1) * reached)
            if colour in self.big:
                doubled = flag(model)
                model.add_min_equality(doubled, [reached, self.big[colour]])
                terms.append(gain * doubled)
            used = reached - self.ender.get((colour, step), 0)
            terms.append(max(tile, 0) * used)
            if tile == STONE:
                stones.append(used)
        self.stones = player.stones + total(stones)
        enough = {count: flag(model) for count in range(player.stones + 1, len(stone_points))}
        for count, has in enough.items():
            model.add(total(stones) < count - player.stones).only_enforce_if(~has)
            if count - 1 in enough:
                model.add_implication(has, enough[count - 1])
            terms.append((stone_points[count] - stone_points[count - 1]) * has)
        model.add(total(list(enough.values())) <= total(stones))
        return self.position.scores()[self.position.mover] + total(terms)

    def moves(self, value: Callable[[Expr], int]) -> list[Move]:
        cards, moves = self.cards, []
        steps = sorted((value(self.time[field]), field) for field in self.fields if value(self.reached[field]))
        for turn in filter(lambda turn: value(cards.active[turn]), cards.turns):
            number = next(n for n in cards.cards if value(cards.play[turn][n]) or value(cards.discard[turn][n]))
            own = [(time % TICKS, *field) for time, field in steps if time // TICKS == turn]
            chain = [
                (tick, Bonus(c, step == 1 and c in self.big and bool(value(self.big[c])))) for tick, c, step in own
            ]
            picks = cards.picks[turn] if turn < len(cards.picks) else {}
            draw: Source | None = next((cards.cards[n].colour for n, pick in picks.items() if value(pick)), "pile")
            if any((colour, step) in self.ender and value(self.ender[colour, step]) for _, colour, step in own):
                draw = None
            big = any(bonus.big for tick, bonus in chain if not tick)
            bonuses = tuple(bonus for tick, bonus in chain if tick)
            moves.append(Move(cards.cards[number], bool(value(cards.play[turn][number])), big, bonuses, draw))
        return moves


def _require(model: CpModel, demands: Demands, cards: _Cards, figures: _Figures, score: Expr) -> None:
    def moves_with(card: Card, *flags: dict[int, Expr]) -> Expr:
        return total([own[number] for own in flags for number in cards.cards if cards.cards[number] == card])

    model.add(cards.active[0] >= int(demands.need_a_move))
    require_within(model, score, demands.on("score"))
    require_within(model, figures.stones, demands.on("stones"))
    require_within(model, total([it for turn in cards.discard for it in turn.values()]), demands.on("discards"))
    for colour, start in zip(COLOURS, figures.player.figures, strict=True):
        steps = total([reached for field, reached in figures.reached.items() if field[0] == colour])
        require_within(model, start + steps, demands.on(str(colour)))
    for card, limits in demands.about("use").items():
        require_within(model, moves_with(card, cards.played), limits)
    for card, limits in demands.about("keep").items():
        require_within(model, moves_with(card, *cards.play, *cards.discard), limits)


def _ceiling(position: Position) -> int:
    """Every figure on its best step, with every tile on the board."""
    tiles = sum(max(tile, 0) for path in position.tiles for tile in path)
    figures = (len(COLOURS) + 1) * max(position.points_by_step)
    so_far = position.players[position.mover].points + position.head_start_of(position.mover)
    return figures + so_far + tiles + position.stone_points[-1]


def plan(
    position: Position,
    turns: int,
    options: Options,
    clock: Clock,
    start: Plan[Move] | None = None,
    demands: Demands = NO_DEMANDS,
) -> Plan[Move]:
    pile_only = is_pile_only(options)
    start = start or Plan(
        (), position.scores()[position.mover] if demands.are_met(position) else NO_PLAN, _ceiling(position)
    )
    turns, model = min(turns, len(position.pile)) if pile_only else turns, CpModel()
    try:
        cards = _Cards(model, position, min(turns, MAX_MODEL_TURNS), pile_only, clock)
        figures = _Figures(model, position, cards, clock)
    except OutOfTime:
        return start
    score = figures.score()
    if demands:
        _require(model, demands, cards, figures, score)
    best = maximise(model, len(cards.turns), score, start, figures.moves, clock)
    return best if turns <= MAX_MODEL_TURNS else Plan(best.moves, best.value, start.bound)

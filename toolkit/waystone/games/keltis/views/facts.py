"""What can be said of a Keltis move or position. Players count from 1."""

from dataclasses import dataclass

from waystone.games.base.explanations import Fact
from waystone.games.keltis.cards import Card, Colour
from waystone.support.messages.words import chance_words, listing, plural


def _cards(held: tuple[Card, ...], unseen: int) -> str:
    own = [f"your {listing(held)}"] if held else []
    return listing(own + [plural(unseen, "unseen card")] * bool(unseen), "and also" if len(held) > 1 else "and")


@dataclass(frozen=True)
class Scores(Fact):
    points: int
    opens: Colour | None  # the path on which its card brings a figure in
    big: bool  # whether its card moves the big figure
    tile_points: int
    bonus_steps: tuple[Colour, ...]

    def __str__(self) -> str:
        if self.opens is not None:
            return f"It opens {self.opens} with {'the big' if self.big else 'a small'} figure, for {self.points:+} now."
        parts = [f"a tile of {self.tile_points:+}"] * bool(self.tile_points)
        if steps := self.bonus_steps:
            parts.append(f"{plural(len(steps), 'bonus step')} on {listing(dict.fromkeys(steps))}")
        return f"It scores {self.points:+} now{', by moving the big figure' * (self.big and not parts)}" + (
            f", with {listing(parts)}." if parts else "."
        )


@dataclass(frozen=True)
class TakesStone(Fact):
    colour: Colour
    step: int
    rival: int | None  # who stood one step before it

    def __str__(self) -> str:
        ahead = f", just ahead of player {self.rival}" * bool(self.rival)
        return f"It takes the wishing stone on {self.colour} step {self.step}{ahead}."


@dataclass(frozen=True)
class NearsStone(Fact):
    colour: Colour
    step: int
    card: Card  # in the hand, and fitting

    def __str__(self) -> str:
        return f"Your {self.card} could then take the wishing stone on {self.colour} step {self.step}."


@dataclass(frozen=True)
class ShutsOut(Fact):
    held: tuple[Card, ...]
    unseen: int

    def __str__(self) -> str:
        return f"It shuts {_cards(self.held, self.unseen)} out of the row."


@dataclass(frozen=True)
class CanFollow(Fact):
    held: tuple[Card, ...]
    unseen: int
    either_way: bool

    def __str__(self) -> str:
        if not self.held and not self.unseen:
            return "No card in your hand or unseen can follow it."
        either = ", and the row can still go either way" * self.either_way
        if self.held:
            return f"Your {listing(self.held, 'or')} can follow it{either}."
        return f"You hold no card to follow it, but {_cards((), self.unseen)} would{either}."


@dataclass(frozen=True)
class Discards(Fact):
    card: Card
    is_dead: bool
    after: int | None  # the last value of the mover's row

    def __str__(self) -> str:
        if self.is_dead:
            return f"It waits, with a {self.card} that you can no longer play."
        if self.after is None:
            return f"It waits, and leaves {self.card.colour} unopened."
        return f"It waits, but gives up a {self.card} that fits after your {self.after}."


@dataclass(frozen=True)
class Offers(Fact):
    """A discard, and the first opponent who could add it to a row."""

    card: Card
    player: int | None
    after: int | None
    could_open: bool

    def __str__(self) -> str:
        if self.player:
            return f"Player {self.player} can use the {self.card} after their {self.after}."
        return "An opponent could use it only to open a row." if self.could_open else "No opponent can use it."


@dataclass(frozen=True)
class Covers(Fact):
    card: Card
    player: int

    def __str__(self) -> str:
        return f"It covers the {self.card}, which player {self.player} could use."


@dataclass(frozen=True)
class PicksUp(Fact):
    card: Card
    fits: bool
    after: int | None

    def __str__(self) -> str:
        if not self.fits:
            return f"It picks up the {self.card}, which you cannot play, and so makes the game last longer."
        use = "could open a row" if self.after is None else f"fits after your {self.after}"
        return f"It picks up the {self.card}, which {use}."


@dataclass(frozen=True)
class StepAway(Fact):
    """An opponent's next step on a path would take a stone, or end the game."""

    player: int
    colour: Colour
    ends_game: bool
    chance: float  # that they hold a card for it

    def __str__(self) -> str:
        aim = "ending the game" if self.ends_game else "a wishing stone"
        means = f"holds a card for it with a chance of {chance_words(self.chance)}"
        means = "needs a bonus for it" if self.chance == 0 else "holds a card for it" if self.chance == 1 else means
        return f"Player {self.player} is one {self.colour} step from {aim}, and {means}."


@dataclass(frozen=True)
class TemptingDiscard(Fact):
    player: int
    card: Card
    after: int

    def __str__(self) -> str:
        return f"Player {self.player} may pick up the {self.card}, which follows their {self.after}."


@dataclass(frozen=True)
class PileRunsOut(Fact):
    cards: int

    def __str__(self) -> str:
        return f"The pile has {plural(self.cards, 'card')} left, so this may be your last turn."

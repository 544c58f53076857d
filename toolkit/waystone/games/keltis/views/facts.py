"""What can be said of a Keltis move or position. Players count from 1."""

from dataclasses import dataclass

from waystone.games.base.explanations import Fact
from waystone.games.keltis.cards import Card, Colour
from waystone.games.keltis.words import colour_name, place
from waystone.support.messages.language import N_, _, all_of, any_of, ngettext


def _unseen(count: int) -> str:
    return ngettext("{n} unseen card", "{n} unseen cards", count)


@dataclass(frozen=True)
class Scores(Fact):
    points: int
    opens: Colour | None  # the path on which its card brings a figure in
    big: bool  # whether its card moves the big figure
    tile_points: int
    bonus_steps: tuple[Colour, ...]

    def __str__(self) -> str:
        if self.opens is not None:
            values = {"colour": colour_name(self.opens), "points": self.points}
            if self.big:
                return _("It opens {colour} with the big figure, for {points:+} now.", **values)
            return _("It opens {colour} with a small figure, for {points:+} now.", **values)
        extras = []
        if self.tile_points:
            extras.append(_("a tile of {points:+}", points=self.tile_points))
        if steps := self.bonus_steps:
            colours = all_of(map(colour_name, dict.fromkeys(steps)))
            extras.append(
                ngettext("{n} bonus step on {colours}", "{n} bonus steps on {colours}", len(steps), colours=colours)
            )
        if extras:
            return _("It scores {points:+} now, with {extras}.", points=self.points, extras=all_of(extras))
        if self.big:
            return _("It scores {points:+} now, by moving the big figure.", points=self.points)
        return _("It scores {points:+} now.", points=self.points)


@dataclass(frozen=True)
class TakesStone(Fact):
    colour: Colour
    step: int
    rival: int | None  # who stood one step before it

    def __str__(self) -> str:
        where = place(self.colour, self.step)
        if self.rival:
            return _(
                "It takes the wishing stone on {place}, just ahead of player {rival}.", place=where, rival=self.rival
            )
        return _("It takes the wishing stone on {place}.", place=where)


@dataclass(frozen=True)
class NearsStone(Fact):
    colour: Colour
    step: int
    card: Card  # in the hand, and fitting

    def __str__(self) -> str:
        where = place(self.colour, self.step)
        return _("Your {card} could then take the wishing stone on {place}.", card=self.card, place=where)


@dataclass(frozen=True)
class ShutsOut(Fact):
    held: tuple[Card, ...]
    unseen: int

    def __str__(self) -> str:
        if not self.held:
            return _("It shuts {unseen} out of the row.", unseen=_unseen(self.unseen))
        if not self.unseen:
            return _("It shuts your {held} out of the row.", held=all_of(self.held))
        return ngettext(
            "It shuts your {held} and {unseen} out of the row.",
            "It shuts your {held} and also {unseen} out of the row.",
            len(self.held),
            held=all_of(self.held),
            unseen=_unseen(self.unseen),
        )


@dataclass(frozen=True)
class CanFollow(Fact):
    held: tuple[Card, ...]
    unseen: int
    either_way: bool

    def __str__(self) -> str:
        if self.held and self.either_way:
            return _("Your {held} can follow it, and the row can still go either way.", held=any_of(self.held))
        if self.held:
            return _("Your {held} can follow it.", held=any_of(self.held))
        if not self.unseen:
            return _("No card in your hand or unseen can follow it.")
        if self.either_way:
            text = N_("You hold no card to follow it, but {unseen} would, and the row can still go either way.")
            return _(text, unseen=_unseen(self.unseen))
        return _("You hold no card to follow it, but {unseen} would.", unseen=_unseen(self.unseen))


@dataclass(frozen=True)
class Discards(Fact):
    card: Card
    is_dead: bool
    after: int | None  # the last value of the mover's row

    def __str__(self) -> str:
        if self.is_dead:
            return _("It waits, with a {card} that you can no longer play.", card=self.card)
        if self.after is None:
            return _("It waits, and leaves {colour} unopened.", colour=colour_name(self.card.colour))
        return _("It waits, but gives up a {card} that fits after your {after}.", card=self.card, after=self.after)


@dataclass(frozen=True)
class Offers(Fact):
    """A discard, and the first opponent who could add it to a row."""

    card: Card
    player: int | None
    after: int | None
    could_open: bool

    def __str__(self) -> str:
        if self.player:
            return _("Player {player} can use the {card} after their {after}.", **vars(self))
        if self.could_open:
            return _("An opponent could use the {card} only to open a row.", card=self.card)
        return _("No opponent can use the {card}.", card=self.card)


@dataclass(frozen=True)
class Covers(Fact):
    card: Card
    player: int

    def __str__(self) -> str:
        return _("It covers the {card}, which player {player} could use.", **vars(self))


@dataclass(frozen=True)
class PicksUp(Fact):
    card: Card
    fits: bool
    after: int | None

    def __str__(self) -> str:
        if not self.fits:
            return _("It picks up the {card}, which you cannot play, and so makes the game last longer.", **vars(self))
        if self.after is None:
            return _("It picks up the {card}, which could open a row.", **vars(self))
        return _("It picks up the {card}, which fits after your {after}.", **vars(self))


@dataclass(frozen=True)
class TemptingDiscard(Fact):
    player: int
    card: Card
    after: int

    def __str__(self) -> str:
        return _("Player {player} may pick up the {card}, which follows their {after}.", **vars(self))


@dataclass(frozen=True)
class PileRunsOut(Fact):
    cards: int

    def __str__(self) -> str:
        return ngettext(
            "The pile has {n} card left, so this may be your last turn.",
            "The pile has {n} cards left, so this may be your last turn.",
            self.cards,
        )

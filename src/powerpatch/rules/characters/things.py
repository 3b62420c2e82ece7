"""Good and Bad Things: the catalogue, and the Things that change an attribute."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from powerpatch.base.names import DASHES, folded
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute

IDEAL_COST = 3


@dataclass(frozen=True)
class Thing:
    name: str
    description: str
    opposite: str = ""


GOOD_THINGS = (
    Thing("Good reputation", "Those who know you speak well of you.", "Bad reputation"),
    Thing("Fame", "Strangers know your face, and like it.", "Infamous"),
    Thing("Family name", "Your surname opens doors.", "Tainted family name"),
    Thing("Wealth", "Money is rarely what stops you.", "Poverty"),
    Thing("Connections", "A person or group will usually do you a favour.", "Mortal enemy"),
    Thing("Acute senses", "One sense picks up what others miss. No bonus.", "Impaired senses"),
    Thing("Animal friendship", "Most beasts take to you at once.", "Animal enmity"),
    Thing("Photographic memory", "Seen once is remembered.", "Absent-mindedness"),
    Thing("Special knowledge", "You know one place, scene or field inside out."),
    Thing("Natural talent", "In one art or craft, you seldom count as unfamiliar with a task."),
    Thing("Sixth sense", "Now and then a hunch warns you, or tips you off."),
    Thing("Intuition", "You read faces and crowds, and are hard to fool."),
    Thing("Sidekick", "A loyal friend will follow you into danger."),
    Thing("Exotic training", "You have a skill that your past would not otherwise explain."),
)

BAD_THINGS = (
    Thing("Bad reputation", "Those who know you doubt or dislike you.", "Good reputation"),
    Thing("Infamous", "Strangers know your face, and cross the street.", "Fame"),
    Thing("Tainted family name", "Your surname closes doors.", "Family name"),
    Thing("Poverty", "The rent is always a worry.", "Wealth"),
    Thing("Mortal enemy", "Someone means to see you dead or locked up.", "Connections"),
    Thing("Impaired senses", "Your sight or hearing lets you down.", "Acute senses"),
    Thing("Animal enmity", "Dogs growl and horses shy.", "Animal friendship"),
    Thing("Absent-mindedness", "Names, keys and plans slip away.", "Photographic memory"),
    Thing("Physical addiction", "You lean on a substance, though it does not yet rule you."),
    Thing("Mental addiction", "A habit, such as betting, eats your time and money."),
    Thing("Persecution", "Officials and strangers single you out unfairly."),
    Thing("Illness", "A lasting condition needs managing, but will not kill you."),
    Thing("Injury", "An old hurt never quite mended."),
    Thing("Dependents", "Someone cannot get by without your time and care."),
)


class Tweak(Enum):
    """What a Thing can make of a PL 1 attribute (C5)."""

    INCREASED = "+1"
    IDEAL = "Ideal"
    DECREASED = "-1"

    @property
    def rating(self) -> Rating:
        return {"+1": Rating(1, 1), "Ideal": Rating(2), "-1": Rating(1, -1)}[self.value]

    @property
    def side(self) -> str:
        return "bad" if self is Tweak.DECREASED else "good"

    def of(self, attribute: Attribute) -> str:
        """The Thing as a character file spells it."""
        return f"{self.value} {attribute}"


@dataclass(frozen=True)
class AttributeThing:
    """A Thing that names an attribute. With a step that the rules lack (+2), it has no tweak."""

    text: str
    attribute: Attribute
    tweak: Tweak | None


_STEP = r"ideal|[+-] ?\d+"
_NAME = "|".join(Attribute)
_REMARK = r"(?: ?[:(,].*)?"
_STEP_FIRST = re.compile(rf"(?P<step>{_STEP}):? ?(?:to |in )?(?P<name>{_NAME}){_REMARK}")
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME}):? ?(?P<step>{_STEP}){_REMARK}")
_TWEAKS = {tweak.value.lower(): tweak for tweak in Tweak}


def attribute_thing(text: str) -> AttributeThing | None:
    """Read `+1 agility`, `Ideal Wits`, `Speed −1: a limp` and the like."""
    tidy = folded(text).translate(DASHES)
    match = _STEP_FIRST.fullmatch(tidy) or _NAME_FIRST.fullmatch(tidy)
    if not match:
        return None
    tweak = _TWEAKS.get(match["step"].replace(" ", ""))
    return AttributeThing(text, Attribute(match["name"]), tweak)


def attribute_things(things: Iterable[str]) -> list[AttributeThing]:
    return [thing for thing in map(attribute_thing, things) if thing]


def cost_of(good_things: Iterable[str]) -> int:
    """An Ideal attribute takes three Good Things, and anything else takes one."""
    return sum(
        IDEAL_COST if thing and thing.tweak is Tweak.IDEAL else 1
        for thing in map(attribute_thing, good_things)
    )

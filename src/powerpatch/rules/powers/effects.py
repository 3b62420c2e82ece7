"""Effects: what the powers that players invent do, held as data."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.base.references import CombatantId, TraitName
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.powers.tags import Tags, check_tags

A_WHOLE_UNIT, OVERCOME = "A whole unit", "Overcome"  # public names
RAISABLE_ROLLS = (Purpose.ATTACK, Purpose.DODGE, Purpose.INITIATIVE)
_BRIEF_CONTROL = 10  # turns (P4)


class Grant(StrEnum):
    """A situation that an effect puts its bearer in."""

    UNSEEN = "unseen"  # attackers suffer darkness
    BLINDED = "blinded"  # the bearer's own attacks suffer darkness
    DARK_SIGHT = "dark-sight"  # negates darkness
    HARD_COVER = "hard-cover"
    EVADING = "evading"
    SURPRISED = "surprised"
    SUPERIOR_POSITION = "superior-position"  # the bearer has it in melee
    KNOCKED_DOWN = "knocked-down"  # melee attackers have superior position
    HELPLESS = "helpless"  # no actions, and dodges at PL 0
    AREA_ESCAPE = "area-escape"  # dodges area attacks outright, as by a movement power
    MASSED = "massed"  # a body of troops: every power counts as damage against it
    SUMMONED = "summoned"  # the bearer leaves when this ends (P5)


class Lasts(StrEnum):
    TURNS = "turns"
    TURN_PER_PL = "turn-per-pl"  # as many turns as the power's PL
    DURATION = "duration"  # by the Duration table, at the power's PL
    KEPT_UP = "kept-up"  # until its user drops it, goes down or attacks
    UNTIL_NEXT_ACTION = "until-next-action"  # until the bearer's next turn comes
    UNTIL_REMOVED = "until-removed"


class Resisted(StrEnum):
    """The contest that puts an effect on someone (A2)."""

    NO = "no"
    PHYSICAL = "physical"
    MENTAL = "mental"


@dataclass(frozen=True)
class Effect:
    """An effect with nothing but a name is a label.

    `shifts`, `replaces` and `becomes` name an attribute or a power. `shifts` may also name a
    kind of roll (`attack`, `dodge`, …) or `powers`, for all of them, and `becomes` one of
    `RAISABLE_ROLLS`.
    """

    name: str
    shifts: dict[TraitName, int] = field(default_factory=dict)  # in PLs
    replaces: dict[TraitName, Rating] = field(default_factory=dict)
    becomes: tuple[TraitName, ...] = ()  # ratings raised to the PL of the power behind the effect
    bonuses: dict[Purpose, int] = field(default_factory=dict)  # added to totals
    faces: dict[Purpose, int] = field(default_factory=dict)  # assigned instead of rolled
    grants: tuple[Grant, ...] = ()
    holds: bool = False  # until a Strength contest against the effect's PL is won
    costs_actions: int = 0  # each turn
    resisted: Resisted = Resisted.NO
    lasts: Lasts = Lasts.DURATION
    turns: int = 1  # for `Lasts.TURNS`: whole turns after the one in which it starts
    spent_by: tuple[Purpose, ...] = ()  # ends early, with the bearer's next such roll
    controls: bool = False  # the bearer fights for the source's side (P4)
    extra_action: bool = False  # each turn, from the next (P6)
    harms: bool = False  # damage at its PL as each turn ends (P7)
    lethal: bool = False  # of that damage
    tags: Tags = ()
    immune: Tags = ()  # what does nothing to the bearer (P8)
    self_only: bool = False  # for its user alone (P2)
    moves: bool = False  # puts the bearer in a zone of the user's choice (P13)
    copies: bool = False  # the user has one of the bearer's powers while it lasts (P15)

    def __post_init__(self) -> None:
        check_name(self.name, "effect's name")
        check_tags(self.tags, self.immune)
        if not 0 <= self.turns <= 10**9:
            raise Refusal(f"An effect cannot last {self.turns} turns.")
        if not 0 <= self.costs_actions <= 2:
            raise Refusal("An effect costs 0, 1 or 2 actions a turn.")
        if any(abs(levels) > 8 for levels in self.shifts.values()):
            raise Refusal("An effect shifts a rating by at most 8 PLs.")
        if any(abs(points) > 100 for points in self.bonuses.values()):
            raise Refusal("An effect adds at most 100 to a total, or takes at most 100 off.")
        if any(not 1 <= face <= 6 for face in self.faces.values()):
            raise Refusal("An assigned face is from 1 to 6.")
        if self.self_only and (self.controls or self.copies or self.resisted is not Resisted.NO):
            raise Refusal(
                f"{self.name} is for its user alone, so it cannot be resisted, control or copy."
            )

    @property
    def is_only_a_label(self) -> bool:
        parts = (self.shifts, self.replaces, self.becomes, self.bonuses, self.faces, self.grants)
        traits = (self.holds, self.costs_actions, self.controls, self.extra_action, self.harms)
        return not any((*parts, *traits, self.immune, self.moves, self.copies))

    @property
    def only_moves(self) -> bool:
        """If so it is over at once, and leaves nothing on its bearer (P13)."""
        return self.moves and replace(self, moves=False).is_only_a_label

    @property
    def binds(self) -> bool:
        """Whether it ties the bearer to its source, and so ends when that goes down."""
        return self.controls or Grant.SUMMONED in self.grants


@dataclass(frozen=True)
class ActiveEffect:
    """An effect on one combatant."""

    effect: Effect
    level: Rating = Rating(1)
    source: CombatantId = ""  # the combatant who caused it
    turns_left: int | None = None  # whole turns after this one
    fresh_contest: bool = False  # the bearer may contest it again each turn (A2)
    public_name: str = ""  # where its own would give away a rating or a weakness of its bearer

    @property
    def is_brief(self) -> bool:
        """Whether it runs out within ten turns, or may be thrown off in any of them (P4)."""
        soon = self.turns_left is not None and self.turns_left <= _BRIEF_CONTROL
        return soon or self.fresh_contest or self.effect.lasts is Lasts.UNTIL_NEXT_ACTION

    @property
    def outward_name(self) -> str:
        """What it is called by those who do not know its bearer."""
        name = self.effect.name
        return self.public_name or (name if self.source else first_release_public_name(name))


def first_release_public_name(name: str) -> str:
    """Release 1 stored no public names, and its rules gave these two telltale ones."""
    if re.fullmatch(r"Force of \d+", name):
        return A_WHOLE_UNIT
    return OVERCOME if name.startswith("Ruled by ") else name

"""A character as play sees it: final ratings, powers and weapons."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from powerpatch.dice.rating import Rating
from powerpatch.errors import Refusal
from powerpatch.names import check_name
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.effects import Effect, Grant

HUMAN = Rating(1)


class Role(StrEnum):
    PC = "pc"
    MAJOR_NPC = "major-npc"
    NPC = "npc"

    @property
    def is_major(self) -> bool:
        return self is not Role.NPC


class Reach(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MENTAL = "mental"


class Feed(StrEnum):
    """How an automatic weapon is fed, which sets the rounds in a burst."""

    MAGAZINE = "magazine"
    BELT = "belt"
    MOUNTED = "mounted"
    MULTI_BARREL = "multi-barrel"


class Heals(StrEnum):
    REGENERATION = "regeneration"
    HEALING = "healing"
    RESURRECTION = "resurrection"


_HEALING_NAMES = {
    Heals.RESURRECTION: r"\bresurrect",
    Heals.REGENERATION: r"\bregen|\bhealing factor|\b(fast|rapid|accelerated|self)[ -]healing",
    Heals.HEALING: r"\bheal(ing|er|s)?\b",
}


class VulnerabilityKind(StrEnum):
    SUBSTANCE = "substance"
    PHOBIA = "phobia"
    AFFLICTION = "affliction"
    ADDICTION = "addiction"
    ILLNESS = "illness"
    IMPAIRMENT = "impairment"
    GIZMO = "gizmo"
    TRANSFORMER = "transformer"
    RITUAL = "ritual"
    TALISMAN = "talisman"
    SPELLCRAFT = "spellcraft"


@dataclass(frozen=True)
class Weapon:
    name: str
    kind: Reach = Reach.MELEE
    damage: Rating = HUMAN
    lethal: bool = True
    brute_force: bool | None = None  # by default, only if it is non-lethal and melee
    fixed_power: bool | None = None  # cannot be pulled; by default, any ranged weapon
    two_handed: bool | None = None  # too big for two-weapon combat; by default, from damage 3
    area: bool = False
    full_auto: Feed | None = None
    rounds: int | None = None  # a full load, when ammunition is tracked
    garrote: bool = False
    range: int | None = None  # a PL on the Range table

    def __post_init__(self) -> None:
        check_name(self.name, "weapon's name")
        if self.rounds is not None and self.rounds < 1:
            raise Refusal(f"{self.name} must hold at least one round.")
        if self.range is not None:
            Rating(self.range)


@dataclass(frozen=True)
class Power:
    name: str
    level: int
    raises: Attribute | None = None
    attack: Reach | None = None
    lethal: bool = False
    brute_force: bool | None = None  # by default, only if it is non-lethal and melee
    area: bool = False  # always strikes an area
    movement: bool = False  # can stand in for Agility to dodge, and escape an area attack
    effect: Effect | None = None  # what using it puts on its targets
    grants: tuple[Grant, ...] = ()  # always on, such as seeing in the dark
    heals: Heals | None = None
    superskill: bool = False
    limitations: tuple[str, ...] = ()
    gadget: bool = False
    description: str = ""

    def __post_init__(self) -> None:
        check_name(self.name, "power's name")
        Rating(self.level)

    @property
    def is_limited(self) -> bool:
        return self.gadget or bool(self.limitations)

    @cached_property
    def restores(self) -> Heals | None:
        """How it heals: as `heals` says, or else as the name of an otherwise plain power does."""
        if self.heals or self.attack or self.effect or self.superskill:
            return self.heals
        named = (how for how, name in _HEALING_NAMES.items() if re.search(name, self.name, re.I))
        return next(named, None)


@dataclass(frozen=True)
class Vulnerability:
    kind: VulnerabilityKind
    name: str = ""
    level: int | None = None
    attribute: Attribute | None = None  # the one that an Impairment takes to PL 0
    suit: bool = False  # a Gizmo or Talisman that is slow to put on

    def __post_init__(self) -> None:
        if self.level is not None:
            Rating(self.level)

    @property
    def title(self) -> str:
        return self.name or self.kind.capitalize()


@dataclass(frozen=True)
class Sheet:
    """An attribute that is left out is PL 1. Powers carry their final PLs."""

    name: str
    role: Role = Role.PC
    attributes: dict[Attribute, Rating] = field(default_factory=dict)
    unpowered: dict[Attribute, Rating] = field(default_factory=dict)  # where no power raises them
    size: int = 1
    powers: tuple[Power, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    skills: tuple[str, ...] = ()
    good_things: tuple[str, ...] = ()
    bad_things: tuple[str, ...] = ()
    vulnerabilities: tuple[Vulnerability, ...] = ()

    def __getitem__(self, attribute: Attribute) -> Rating:
        return self.attributes.get(attribute, HUMAN)

    def has(self, kind: VulnerabilityKind) -> bool:
        return any(vulnerability.kind is kind for vulnerability in self.vulnerabilities)

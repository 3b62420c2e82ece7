"""A character as it was built. The fields are the keys of a character file."""

from dataclasses import dataclass, field
from enum import StrEnum

from powerpatch.dice.rating import Rating
from powerpatch.errors import Refusal
from powerpatch.names import check_name
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.sheet import Power, Role, Vulnerability, Weapon


class Category(StrEnum):
    SUPERHERO = "superhero"
    DIVINE = "divine"
    SUPER_NORMAL = "super-normal"
    GENIUS = "genius"
    ACTION_HERO = "action-hero"
    COMMON = "common"
    ALIEN = "alien"


class Method(StrEnum):
    RANDOM = "random"
    PASS = "pass"
    MODELED = "modeled"


@dataclass(frozen=True)
class Race:
    """An alien or divine people, as the GM defines it."""

    name: str
    attributes: dict[Attribute, Rating] = field(default_factory=dict)
    powers: tuple[Power, ...] = ()
    extra_powers: bool = True

    def __post_init__(self) -> None:
        check_name(self.name, "race's name")


@dataclass(frozen=True)
class Spend:
    """What vulnerability points bought."""

    raises: tuple[str, ...] = ()  # `raise` in a file
    powers: tuple[str, ...] = ()
    good_things: int = 0

    def __post_init__(self) -> None:
        if self.good_things < 0:
            raise Refusal("The number of Good Things bought cannot be negative.")


@dataclass(frozen=True)
class Character:
    name: str
    category: Category = Category.SUPERHERO
    method: Method = Method.MODELED
    role: Role = Role.PC
    race: Race | None = None
    attributes: dict[Attribute, Rating] = field(default_factory=dict)
    size: int = 1
    skills: tuple[str, ...] = ()
    powers: tuple[Power, ...] = ()  # at the levels rolled or allocated
    good_things: tuple[str, ...] = ()
    good_things_roll: int | None = None
    bad_things: tuple[str, ...] = ()
    vulnerabilities: tuple[Vulnerability, ...] = ()
    spend: Spend = Spend()
    attacks: tuple[Weapon, ...] = ()
    advancement: dict[str, int] = field(default_factory=dict)  # PLs that the GM has added (B7)
    approved: bool = False  # by the GM, whatever its problems (C6)
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_name(self.name)
        Rating(self.size)

"""A vehicle as it was built (V1). The fields are the keys of a vehicle file."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.base.names import check_name, folded
from powerpatch.dice.rating import HIGHEST_MODIFIED_LEVEL, Rating
from powerpatch.rules.characters.traits import Reach, Weapon
from powerpatch.rules.combat.state.track import Post, Shelter

HUGE = 5  # the Size from which hit locations apply (V3)
MISSILE_SPEED = 5


class Location(StrEnum):
    """The hit location table, in the order of a die's faces."""

    MOBILITY = "mobility"
    CREW = "crew"
    CARGO = "cargo"
    FUEL = "fuel"
    SYSTEMS = "systems"
    FIREPOWER = "firepower"


class Guidance(StrEnum):
    """The kinds of fire control. All but a smart weapon steer a missile."""

    USER = "user"
    LASER = "laser"
    RADAR = "radar"
    INFRARED = "infrared"
    SMART = "smart"


class Countermeasure(StrEnum):
    JAMMER = "jammer"
    CHAFF = "chaff"
    FLARES = "flares"
    SMOKE = "smoke"


@dataclass(frozen=True)
class Armament(Weapon):
    kind: Reach = Reach.RANGED
    guidance: Guidance | None = None
    unjammable: bool = False  # so advanced that no countermeasure works
    skill: int | None = None  # the PL of a weapon that fires by itself
    speed: int = MISSILE_SPEED  # against active defenses

    def __post_init__(self) -> None:
        super().__post_init__()
        Rating(self.skill or 0)
        Rating(self.speed)

    @property
    def is_missile(self) -> bool:
        return self.guidance not in (None, Guidance.SMART)


@dataclass(frozen=True)
class Vehicle:
    """What is left out is as for an ordinary car."""

    name: str
    category: str = ""  # its general class, such as tank
    size: int = 3
    speed: int = 3
    protection: Rating = Rating(3)
    tech: int = 1
    handling: int = 0  # PLs added to the driver's Agility
    crew: int = 1  # how many it usually has
    shelter: Shelter = Shelter.COVER
    flies: bool = False
    weak_spots: bool = True
    edge: bool = False  # Technological Edge over others of its category (V4)
    weapons: tuple[Armament, ...] = ()
    countermeasures: tuple[Countermeasure, ...] = ()
    active_defense: int | None = None  # the defense system's tech level
    lacks: tuple[Location, ...] = ()
    description: str = ""

    def __post_init__(self) -> None:
        check_name(self.name, "vehicle's name")
        for level in (self.size, self.speed, self.tech, self.active_defense or 0):
            Rating(level)
        if abs(self.handling) > HIGHEST_MODIFIED_LEVEL:
            raise Refusal(f"Handling is from -7 to +7 PLs, not {self.handling:+}.")
        if not 0 <= self.crew < MAX_COMBATANTS:
            raise Refusal(f"A crew is from 0 to {MAX_COMBATANTS - 1} people, not {self.crew:,}.")
        if len({folded(weapon.name) for weapon in self.weapons}) < len(self.weapons):
            raise Refusal(f"Two of {self.name}’s weapons have the same name.")

    @property
    def is_huge(self) -> bool:
        return self.size >= HUGE

    @property
    def locations(self) -> tuple[Location, ...]:
        """Those that a hit can harm. With no weapons there is no firepower."""
        absent = (*self.lacks, *([] if self.weapons else [Location.FIREPOWER]))
        return tuple(place for place in Location if self.is_huge and place not in absent)

    @property
    def crewed_weapons(self) -> tuple[Armament, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.skill is None)

    def vacancies(self, taken: Iterable[Post]) -> list[Post]:
        """The posts still to fill, most needed first. Each crewed weapon has room for a gunner."""
        guns = len(self.crewed_weapons)
        posts = [Post.DRIVER, Post.GUNNER, Post.COMMANDER] if guns else [Post.DRIVER]
        posts += [Post.GUNNER] * (guns - 1)
        for post in taken:
            post = Post.GUNNER if post is Post.INDEPENDENT_GUNNER else post
            if post in posts:
                posts.remove(post)
        return posts

    def outclasses(self, other: "Vehicle") -> bool:
        """Technological Edge holds against a lesser vehicle of the same general class."""
        return self.edge and not other.edge and folded(self.category) == folded(other.category)

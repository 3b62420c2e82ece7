"""The seam for a combatant that others ride in. The vehicle rules fill it."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.combat.track import Condition, Harm, Track

if TYPE_CHECKING:
    from powerpatch.rules.combat.attack import Attack
    from powerpatch.rules.combat.combatant import Combatant
    from powerpatch.rules.combat.fight import Fight
    from powerpatch.rules.combat.options import AttackOption
    from powerpatch.rules.combat.situations import Situation


class Post(StrEnum):
    DRIVER = "driver"
    COMMANDER = "commander"
    GUNNER = "gunner"
    INDEPENDENT_GUNNER = "independent-gunner"  # rolls its own initiative
    PASSENGER = "passenger"

    @property
    def is_sole(self) -> bool:
        return self in (Post.DRIVER, Post.COMMANDER)


class Shelter(StrEnum):
    """What being aboard does against attacks from outside."""

    OPEN = "open"
    COVER = "cover"  # hard cover
    SEALED = "sealed"  # only mental attacks pass, in or out


@dataclass(frozen=True)
class Seat:
    who: str
    post: Post


class Aim(NamedTuple):
    """What a carrier adds to a shot from one of its weapons."""

    modifiers: tuple[Modifier, ...] = ()
    situations: frozenset["Situation"] = frozenset()


@dataclass(frozen=True)
class Carrier(Track, abstract=True):
    """In each method, `owner` is the combatant whose track this is."""

    seats: tuple[Seat, ...] = ()

    def post_of(self, who: str) -> Post | None:
        return next((seat.post for seat in self.seats if seat.who == who), None)

    def seated(self, fight: "Fight") -> "list[Combatant]":
        """The living who have a place in it, even if they have fled."""
        seated = (fight[seat.who] for seat in self.seats if seat.who in fight)
        return [c for c in seated if c.track.condition is not Condition.DEAD]

    def without(self, who: str) -> Self:
        return replace(self, seats=tuple(seat for seat in self.seats if seat.who != who))

    def boarded(self, who: str, post: Post | None = None) -> Self:
        """Whoever held a post that only one can hold becomes a passenger."""
        others = self.without(who)
        post = post or others.vacant_post()
        seats = (
            Seat(seat.who, Post.PASSENGER) if seat.post is post and post.is_sole else seat
            for seat in others.seats
        )
        return replace(self, seats=(*seats, Seat(who, post)))

    @abstractmethod
    def vacant_post(self) -> Post:
        """Where someone goes who boards without saying."""

    @property
    @abstractmethod
    def shelter(self) -> Shelter: ...

    @abstractmethod
    def pilot(self, fight: "Fight", owner: "Combatant") -> "Combatant | None":
        """Whoever is at the controls, if it is under way."""

    @abstractmethod
    def dodge(self, fight: "Fight", owner: "Combatant") -> Pool: ...

    @abstractmethod
    def initiative(self, fight: "Fight", owner: "Combatant") -> "tuple[Combatant, Pool] | None":
        """Who rolls for it and its crew, and what."""

    @abstractmethod
    def commands(self, who: str) -> bool:
        """Whether this occupant acts on the carrier's initiative."""

    @abstractmethod
    def weapons(self) -> list["AttackOption"]: ...

    @abstractmethod
    def hindrance(
        self, fight: "Fight", owner: "Combatant", gunner: "Combatant", option: "AttackOption"
    ) -> str:
        """Why `gunner` cannot fire this weapon now; empty if nothing is in the way."""

    @abstractmethod
    def aim(self, fight: "Fight", option: "AttackOption", target: "Combatant") -> Aim: ...

    @abstractmethod
    def defend(
        self,
        owner: "Combatant",
        attack: "Attack",
        option: "AttackOption",
        source: "Combatant",
        intercept: bool | None,
    ) -> "Attack":
        """A planned attack as it meets this carrier. `source` is its maker, or what mounts it."""

    @abstractmethod
    def hurt_occupants(
        self, fight: "Fight", owner: "Combatant", attack: "Attack", harm: Harm, table: Table
    ) -> "Fight":
        """What a harm that the carrier has just taken does to those aboard."""

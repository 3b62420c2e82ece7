"""The seam between an attack and what it hits: a person, a vehicle, one of a mob."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Self

from powerpatch.base.references import CombatantId
from powerpatch.base.tagged import Tagged
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.harm import Condition, Harm, Victim

if TYPE_CHECKING:
    from powerpatch.rules.combat.state.combatant import Combatant
    from powerpatch.rules.combat.state.fight import Fight


@dataclass(frozen=True)
class Track(Tagged, ABC, family=True):
    """The damage that a combatant has taken."""

    condition: Condition = Condition.UP

    is_person: ClassVar[bool] = True  # with a mind, and worth pulling a punch for

    @abstractmethod
    def victim(self, fight: "Fight", owner: "Combatant") -> Victim: ...

    @abstractmethod
    def take(self, fight: "Fight", owner: "Combatant", harm: Harm, table: Table) -> "Fight":
        """The fight after `owner` suffers a harm from its own victim's table."""

    @property
    def acts(self) -> bool:
        """Whether its owner has actions, and so keeps a fight going. An empty car has none."""
        return True

    @property
    def is_dazed(self) -> bool:
        return False

    def penalties(self, purpose: Purpose) -> tuple[Modifier, ...]:
        return ()

    def after_action(self) -> Self:
        """The track once its owner has spent an action."""
        return self

    def elapse(self, fight: "Fight", owner: "Combatant", turns: int, table: Table) -> "Track":
        """The track after `turns` have passed."""
        return self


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
    who: CombatantId
    post: Post


@dataclass(frozen=True)
class Carrier(Track, abstract=True):
    """One that others ride in. In each method, `owner` is the combatant whose track this is."""

    seats: tuple[Seat, ...] = ()

    is_person = False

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

    @property
    @abstractmethod
    def flies(self) -> bool:
        """Whether it is built to, and still can."""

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

"""The damage tracks of objects (P10), and of the doors, windows and walls of a map (Z8)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import NEUTRAL, Combatant, Status
from powerpatch.rules.combat.state.harm import MACHINE_CONDITIONS, Condition, Harm, Machine, Outcome
from powerpatch.rules.combat.state.track import Track
from powerpatch.rules.scenes.openings import Opening, OpeningKind, OpeningState
from powerpatch.rules.scenes.zones import Map

if TYPE_CHECKING:
    from powerpatch.rules.combat.state.fight import Fight

_TOO_BIG_TO_THROW = 8


@dataclass(frozen=True)
class Structure(Track):
    """It takes damage as a vehicle does, and is broken when that would be inoperable."""

    damaged: bool = False
    portable: bool = False  # it is loot (S8)

    is_person = False
    acts = False

    def victim(self, fight: "Fight", owner: Combatant) -> Machine:
        if self.condition is not Condition.UP:
            return Machine(Outcome.DISABLED)
        return Machine(Outcome.DAMAGED if self.damaged else Outcome.UNHARMED)

    def take(self, fight: "Fight", owner: Combatant, harm: Harm, table: Table) -> "Fight":
        condition = MACHINE_CONDITIONS.get(harm.outcome, self.condition)
        harmed = replace(self, condition=condition, damaged=True)
        return fight.with_combatants(owner.with_track(harmed))


@dataclass(frozen=True)
class Barrier(Structure, abstract=True):
    """Its owner is on no roster: it is made from the map, which keeps its damage."""

    between: tuple[str, ...] = ()

    def take(self, fight: "Fight", owner: Combatant, harm: Harm, table: Table) -> "Fight":
        state = OpeningState.BROKEN if harm.outcome.drops else OpeningState.DAMAGED
        return fight.with_fields(map=with_state(fight.map, fight.map.opening(owner.id), state))


def with_state(map: Map, opening: Opening, state: OpeningState) -> Map:
    """The players go on knowing it as it was, until they see it."""
    changed = replace(opening, state=state, seen_as=opening.seen_as or opening.state)
    return map.with_opening(opening, changed)


@lru_cache(maxsize=256)
def barriers_of(map: Map) -> dict[str, Combatant]:
    """Each door, window and wall as an object, whose id is its name."""
    solid = (opening for opening in map.ways_through if opening.kind is not OpeningKind.OPEN)
    return {opening.label: _barrier(map, opening) for opening in solid}


def _barrier(map: Map, opening: Opening) -> Combatant:
    ratings = {Attribute.PROTECTION: Rating(map.protection_of(opening)), Attribute.SPEED: Rating(0)}
    track = Barrier(
        Condition.OUT if opening.is_open else Condition.UP,
        damaged=opening.state is OpeningState.DAMAGED,
        between=opening.between,
    )
    name = opening.label
    sheet = Sheet(name, Role.NPC, ratings, size=_TOO_BIG_TO_THROW)
    return Combatant(name, name, NEUTRAL, sheet, Status(track), zone=opening.between[0])


def is_loot(one: Combatant) -> bool:
    return isinstance(one.track, Structure) and one.track.portable


def is_barrier(one: Combatant) -> bool:
    return isinstance(one.track, Barrier)


def check_on_the_roster(one: Combatant) -> None:
    """The map keeps a barrier's damage, and nothing else of it."""
    if is_barrier(one):
        raise Refusal(f"{one.label} is part of the building: it can only be broken or opened.")


def zones_of(one: Combatant) -> tuple[str, ...]:
    """Where it is: a barrier is in the zones on both its sides."""
    return one.track.between if isinstance(one.track, Barrier) else (one.zone,)

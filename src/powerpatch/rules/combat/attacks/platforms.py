"""The seam for a vehicle's weapons and defenses, and the attacks that those aboard then have."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.options import AttackOption, attack_options, find_option
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Harm
from powerpatch.rules.combat.state.placing import bearer_of
from powerpatch.rules.combat.state.track import Carrier, Shelter


class VehicleAim(NamedTuple):
    """What a vehicle adds to a shot from one of its weapons."""

    modifiers: tuple[Modifier, ...] = ()
    situations: frozenset[Situation] = frozenset()


@dataclass(frozen=True)
class Platform(Carrier, abstract=True):
    """A carrier as attacks meet it. The vehicle rules fill it."""

    @abstractmethod
    def weapons(self) -> list[AttackOption]: ...

    @abstractmethod
    def hindrance(
        self, fight: Fight, owner: Combatant, gunner: Combatant, option: AttackOption
    ) -> str:
        """Why `gunner` cannot fire this weapon now; empty if nothing is in the way."""

    @abstractmethod
    def aim(self, fight: Fight, option: AttackOption, target: Combatant) -> VehicleAim: ...

    @abstractmethod
    def defend(
        self,
        owner: Combatant,
        attack: Attack,
        option: AttackOption,
        source: Combatant,
        intercept: bool | None,
    ) -> Attack:
        """A planned attack as it meets this carrier. `source` is its maker, or what mounts it."""

    @abstractmethod
    def hurt_occupants(
        self, fight: Fight, owner: Combatant, attack: Attack, harm: Harm, table: Table
    ) -> Fight:
        """What a harm that the carrier has just taken does to those aboard."""


class Mount(NamedTuple):
    owner: Combatant
    track: Platform


def platform_of(fight: Fight, combatant: Combatant) -> Mount | None:
    """The vehicle that a combatant is aboard, or that it is."""
    ride = fight.ride_of(combatant)
    return Mount(ride.owner, ride.track) if ride and isinstance(ride.track, Platform) else None


def mount_of(fight: Fight, attacker: Combatant, option: AttackOption) -> Mount | None:
    """The vehicle that this weapon is part of, if it is part of one."""
    ride = platform_of(fight, attacker)
    return ride if ride and option in ride.track.weapons() else None


def attacks_in(fight: Fight, combatant: Combatant) -> list[AttackOption]:
    """Every attack open to a combatant now: the vehicle's weapons that it can fire come first."""
    ride = platform_of(fight, combatant)
    if ride is None:
        return attack_options(combatant)
    mounted = _ready_weapons(fight, ride, combatant)
    if ride.owner.id == combatant.id:
        return mounted
    names = {folded(option.name) for option in ride.track.weapons()}
    return [*mounted, *(o for o in attack_options(combatant) if folded(o.name) not in names)]


def find_attack(fight: Fight, combatant: Combatant, name: str = "") -> AttackOption:
    """As `find_option`, with the weapons of the vehicle that the combatant is or is in."""
    ride = platform_of(fight, combatant)
    if ride is None:
        return find_option(combatant, name)
    if named := [o for o in ride.track.weapons() if folded(o.name) == folded(name)]:
        return named[0]
    if not name and (ready := _ready_weapons(fight, ride, combatant)):
        usual = (combatant.always_uses, combatant.habits.last_attack)
        choices = ready if ride.track.shelter is Shelter.SEALED else attacks_in(fight, combatant)
        return next((o for u in usual for o in choices if o.name == u), ready[0])
    if ride.owner.id == combatant.id:
        what = f"weapon called “{name[:80]}”" if name else "weapon that fires by itself"
        raise Refusal(f"{combatant.label} has no {what}. Its crew attack for it.")
    return find_option(combatant, name)


def loader_of(fight: Fight, attacker: Combatant, option: AttackOption) -> Combatant:
    """Whose ammunition an attack uses."""
    mount = mount_of(fight, attacker, option)
    return mount.owner if mount else attacker


def roller_for(fight: Fight, target: Combatant) -> Combatant:
    """A hero at the controls throws a vehicle's dice, and may spend E-points on them."""
    pilot = target.track.pilot(fight, target) if isinstance(target.track, Carrier) else None
    return pilot if pilot and (pilot.sheet.role.is_major or pilot.status.e_points) else target


def shelter_of(fight: Fight, combatant: Combatant) -> Shelter:
    """What stands between a combatant and the world outside its vehicle."""
    ride = platform_of(fight, bearer_of(fight, combatant))
    return ride.track.shelter if ride and ride.owner.id != combatant.id else Shelter.OPEN


def vehicles_last(fight: Fight, targets: Iterable[str]) -> list[str]:
    """The order in which to strike an area, since harming a vehicle can kill those aboard."""
    return sorted(targets, key=lambda who: isinstance(fight[who].track, Carrier))


def _ready_weapons(fight: Fight, ride: Mount, gunner: Combatant) -> list[AttackOption]:
    owner, track = ride
    return [o for o in track.weapons() if not track.hindrance(fight, owner, gunner, o)]

"""What riding in a carrier changes about someone's attacks, and attacks on them."""

from collections.abc import Iterable

from powerpatch.errors import Refusal
from powerpatch.names import folded
from powerpatch.rules.combat.carriers import Carrier, Shelter
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.fight import Fight, Ride
from powerpatch.rules.combat.options import AttackOption, attack_options, find_option
from powerpatch.rules.sheet import Reach


def attacks_in(fight: Fight, combatant: Combatant) -> list[AttackOption]:
    """Every attack open to a combatant now: the vehicle's weapons that it can fire come first."""
    ride = fight.ride_of(combatant)
    if ride is None:
        return attack_options(combatant)
    mounted = _ready_weapons(fight, ride, combatant)
    if ride.owner.id == combatant.id:
        return mounted
    names = {folded(option.name) for option in ride.track.weapons()}
    return [*mounted, *(o for o in attack_options(combatant) if folded(o.name) not in names)]


def find_attack(fight: Fight, combatant: Combatant, name: str = "") -> AttackOption:
    """As `find_option`, with the weapons of the vehicle that the combatant is or is in."""
    ride = fight.ride_of(combatant)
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


def mount_of(fight: Fight, attacker: Combatant, option: AttackOption) -> Ride | None:
    """The carrier that this weapon is part of, if it is part of one."""
    ride = fight.ride_of(attacker)
    return ride if ride and option in ride.track.weapons() else None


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
    ride = fight.ride_of(combatant)
    return ride.track.shelter if ride and ride.owner.id != combatant.id else Shelter.OPEN


def shelter_from(fight: Fight, sheltered: Combatant, other: Combatant) -> Shelter:
    """What stands between one combatant and another who is not in the same vehicle."""
    together = fight.ride_of(sheltered) == fight.ride_of(other)
    return Shelter.OPEN if together else shelter_of(fight, sheltered)


def vehicles_last(fight: Fight, targets: Iterable[str]) -> list[str]:
    """The order in which to strike an area, since harming a vehicle can kill those aboard."""
    return sorted(targets, key=lambda who: isinstance(fight[who].track, Carrier))


def obstacle(fight: Fight, attacker: Combatant, target: Combatant, option: AttackOption) -> str:
    """Why a vehicle, or a struggle for the weapon, rules this attack out; empty if none does."""
    if any((grip.held, grip.weapon) == (attacker.id, option.name) for grip in fight.grips):
        return f"{attacker.label} must first win the struggle for the {option.name}."
    if option.reach is Reach.MENTAL and isinstance(target.track, Carrier):
        return f"{target.label} has no mind to attack. Aim at someone inside."
    mount = mount_of(fight, attacker, option)
    if mount and mount == fight.ride_of(target):
        return f"{option.name} cannot be turned on {mount.owner.label} or those aboard."
    if mount and (why := mount.track.hindrance(fight, mount.owner, attacker, option)):
        return why
    if option.reach is Reach.MENTAL:
        return ""
    if shelter_from(fight, target, attacker) is Shelter.SEALED:
        return f"{target.label} is shut inside a vehicle. Attack the vehicle instead."
    if not mount and shelter_from(fight, attacker, target) is Shelter.SEALED:
        return f"{attacker.label} is shut inside a vehicle, and can only use its weapons."
    return ""


def _ready_weapons(fight: Fight, ride: Ride, gunner: Combatant) -> list[AttackOption]:
    owner, track = ride
    return [o for o in track.weapons() if not track.hindrance(fight, owner, gunner, o)]

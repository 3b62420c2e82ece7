"""Vehicles and chases in words."""

from powerpatch.narration.roster import Chip, track_chips
from powerpatch.narration.units import count, sentence_case, signed
from powerpatch.narration.voice import Voice, say
from powerpatch.narration.working import degree_name
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.vehicles.damage import Damage
from powerpatch.rules.vehicles.events import (
    Befell,
    GapChanged,
    Incident,
    Repaired,
    Steered,
    TookPost,
)
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.vehicle import Armament, Guidance, Location, Vehicle

_INCIDENTS = {
    Incident.LEFT: "{who} gets out of {vehicle}.",
    Incident.SET_OFF: "{vehicle} is under way.",
    Incident.HALTED: "{vehicle} holds still.",
    Incident.STALLED: "{vehicle} comes to a halt.",
    Incident.FALLING: "{vehicle} loses power in the air: the GM may call for a crash.",
    Incident.FIREBALL: "{vehicle} goes up in a fireball.",
    Incident.ABANDONED: "{vehicle} is ablaze, and everyone must abandon it.",
    Incident.RAMMED: "{vehicle} rams {who}.",
    Incident.RAM_MISSED: "{vehicle} tries to ram {who}, and misses.",
    Incident.REPAIR_FAILED: "{who} works on {vehicle}, to no avail.",
    Incident.REARMED: "{who} reloads {vehicle}’s weapons.",
    Incident.MAY_CRASH: "{vehicle} is out of control: the GM may call for a crash.",
    Incident.CHASE_BEGAN: "{vehicle} goes after {who}.",
    Incident.CHASE_CALLED_OFF: "{vehicle} is no longer chasing {who}.",
    Incident.DROPPED_OUT: "{vehicle} cannot move, and drops out of the chase after {who}.",
    Incident.RUN_DOWN: "{who} cannot move, and {vehicle} catches up with no roll.",
}

GUIDANCE = {
    Guidance.USER: "user-guided",
    Guidance.LASER: "laser-guided",
    Guidance.RADAR: "radar-guided",
    Guidance.INFRARED: "heat-seeking",
    Guidance.SMART: "smart",
}

_WHOLE = {
    Outcome.UNHARMED: Chip("Intact"),
    Outcome.DAMAGED: Chip("Damaged", "warn", "−1 PL to all its actions until repaired"),
    Outcome.DISABLED: Chip("Disabled", "bad", "It cannot move or fire"),
    Outcome.DESTROYED: Chip("Destroyed", "bad"),
}
_IF_DAMAGED_OR_WORSE = {
    Location.MOBILITY: ("−1 PL to maneuver", "It cannot move"),
    Location.CREW: ("−1 PL to initiative", "The crew no longer share a commander’s roll"),
    Location.CARGO: ("As the GM sees fit", "As the GM sees fit"),
    Location.FUEL: ("It is leaking", "It cannot move"),
    Location.SYSTEMS: ("−1 PL to intercept", "No fire control, countermeasures or defenses"),
    Location.FIREPOWER: ("−1 PL to gunfire", "It cannot fire"),
}


POSTS = {post: sentence_case(post) for post in Post}


def summary_line(vehicle: Vehicle) -> str:
    return f"{ratings_line(vehicle)}; {', '.join(features(vehicle))}"


def ratings_line(vehicle: Vehicle) -> str:
    return (
        f"Size {vehicle.size}, Speed {vehicle.speed}, Protection {vehicle.protection}, "
        f"tech {vehicle.tech}, handling {signed(vehicle.handling) if vehicle.handling else 0}"
    )


def weapon_line(weapon: Armament) -> str:
    traits = [f"damage {weapon.damage}"]
    traits += [GUIDANCE[weapon.guidance]] if weapon.guidance else []
    if weapon.skill is not None:
        traits.append(f"fires by itself at PL {weapon.skill}")
    flags = {"unjammable": weapon.unjammable, "full-auto": weapon.full_auto, "area": weapon.area}
    traits += [word for word, applies in flags.items() if applies]
    if not weapon.lethal:
        traits.append("non-lethal")
    return f"{weapon.name} ({', '.join(traits)})"


def features(vehicle: Vehicle) -> list[str]:
    found = [f"crew of {vehicle.crew}" if vehicle.crew else "no crew"]
    flags = {
        "flies": vehicle.flies,
        "hit locations": vehicle.is_huge,
        "no weak spots": not vehicle.weak_spots,
        "Technological Edge": vehicle.edge,
        f"active defense {vehicle.active_defense}": vehicle.active_defense is not None,
    }
    return [*found, *(word for word, applies in flags.items() if applies), *vehicle.countermeasures]


def damage_chips(damage: Damage) -> list[Chip]:
    parts = [
        Chip(
            f"{place.capitalize()} {state}",
            "bad" if state.drops else "warn",
            _IF_DAMAGED_OR_WORSE[place][state.drops],
        )
        for place in Location
        if (state := damage.at(place)) is not Outcome.UNHARMED
    ]
    return parts if parts and damage.state is Outcome.UNHARMED else [_WHOLE[damage.state], *parts]


@track_chips.register
def _(track: Hull, owner: Combatant) -> list[Chip]:
    chips = damage_chips(track.damage)
    if track.stationary and track.can_move:
        chips.append(Chip("Stationary", "info", "Dodges at PL 0"))
    return chips


@say.register
def _(event: Befell, voice: Voice) -> str:
    names = {"vehicle": voice.name(event.vehicle), "who": voice.name(event.who)}
    return _INCIDENTS[event.happening].format(**names)


@say.register
def _(event: TookPost, voice: Voice) -> str:
    who, vehicle, post = voice.name(event.who), voice.name(event.vehicle), POSTS[event.post].lower()
    if event.from_outside:
        return f"{who} boards {vehicle} as {post}."
    return f"{who} is now {vehicle}’s {post}."


@say.register
def _(event: Steered, voice: Voice) -> str:
    stunt = f" ({event.stunt})" if event.stunt else ""
    who, vehicle = voice.name(event.who), voice.name(event.vehicle)
    return f"{who} maneuvers {vehicle}{stunt}: {degree_name(event.degree)}."


@say.register
def _(event: Repaired, voice: Voice) -> str:
    what = voice.name(event.vehicle) + (f"’s {event.location} section" if event.location else "")
    result = "as good as new" if event.state is Outcome.UNHARMED else "working, though damaged"
    return f"{voice.name(event.who)} repairs {what}: it is {result}."


@say.register
def _(event: GapChanged, voice: Voice) -> str:
    pursuer, quarry = voice.name(event.pursuer), voice.name(event.quarry)
    gap = count(event.gap, "step")
    if event.gap == event.before:
        return f"{pursuer} stays {gap} behind {quarry}."
    if event.gap < event.before:
        closing = f"{pursuer} gains on {quarry}: {gap} behind."
        return closing if event.gap else f"{pursuer} catches {quarry}."
    return f"{quarry} pulls away from {pursuer}: {gap} ahead."

"""The sentences of a fight."""

import re

from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.narration.levels import DISTANCES
from powerpatch.narration.units import capitalized, count, listed, span
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.combat.events import (
    Collapsed,
    Corrected,
    Deed,
    Did,
    EffectBegan,
    Hurled,
    Struck,
    Summoned,
    TurnBegan,
)
from powerpatch.rules.combat.state.harm import Outcome

_DEEDS = {
    Deed.FIGHT_BEGAN: "“{thing}” begins.",
    Deed.FIGHT_ENDED: "“{thing}” is over.",
    Deed.FIGHT_RESUMED: "“{thing}” goes on.",
    Deed.JOINED: "{who} joins the fight.",
    Deed.REMOVED: "{who} leaves the fight.",
    Deed.CHANGED_SIDES: "{who} goes over to {thing}.",
    Deed.SURRENDERED: "{who} surrenders.",
    Deed.FLED: "{who} flees.",
    Deed.CAPTURED: "{who} is captured.",
    Deed.REJOINED: "{who} is back in the fight.",
    Deed.ACTS_TWICE: "{who} acts twice.",
    Deed.PASSED: "{who} is done for this turn.",
    Deed.DELAYED: "{who} waits until after {other}.",
    Deed.EVADED: "{who} is evading for the rest of the turn.",
    Deed.CLEARED_HEAD: "{who} shakes off a daze.",
    Deed.IMPROVISED: "{who}: {thing}",
    Deed.RELOADED: "{who} reloads {thing}.",
    Deed.PICKED_UP: "{who} picks up {thing}.",
    Deed.ROUSED: "{who} wakes {other}.",
    Deed.WOKE: "{who} comes to.",
    Deed.DIED: "{who} dies.",
    Deed.SPARED: "{who} is not dead, only dying.",
    Deed.STABILIZED: "{who} is stable.",
    Deed.COUNTERED: "{who} counterattacks.",
    Deed.CHARGED: "{who} charges into {other}.",
    Deed.TRICK_WORKED: "{who} pulls off a trick shot against {other}: {thing}.",
    Deed.TRICK_FAILED: "{who} tries a trick shot against {other} ({thing}), and it fails.",
    Deed.GRAB_MISSED: "{who} grabs at {other} and misses.",
    Deed.GRABBED: "{who} has {other} in a hold.",
    Deed.STRANGLED: "{who} gets a stranglehold on {other}.",
    Deed.RELEASED: "{who} lets go of {other}.",
    Deed.BROKE_FREE: "{who} breaks free of {other}{thing}.",
    Deed.STILL_HELD: "{who} cannot break free of {other}{thing}.",
    Deed.DISARM_MISSED: "{who} tries to take {thing} from {other}, and misses.",
    Deed.DISARMED: "{who} knocks {thing} out of {other}’s hands.",
    Deed.STRUGGLING: "{who} and {other} struggle for {thing}.",
    Deed.WON_WEAPON: "{who} wrenches {thing} from {other}’s grip.",
    Deed.RESISTED: "{who} resists “{thing}”{source}.",
    Deed.EFFECT_ENDED: "“{thing}” ends for {who}.",
    Deed.STILL_UNDER: "Another “{thing}” still has hold of {who}.",
    Deed.ARRIVED: "{who} arrives.",
    Deed.VANISHED: "{who} vanishes.",
    Deed.DISMISSED: "{who} lets a power go.",
    Deed.TURNED: "{who} now fights for {thing}.",
    Deed.RETURNED: "{who} is back with {thing}.",
    Deed.IMMUNE: "{who} is immune.",
    Deed.TOOK_OFF: "{who} goes aloft.",
    Deed.LANDED: "{who} lands.",
    Deed.FELL: "{who} drops out of the air.",
    Deed.GAVE_UP_TRIP: "{who} gives up on reaching {thing}.",
    Deed.STOOD_BY: "{who} is now a bystander.",
    Deed.STEPPED_IN: "{who} is no longer a bystander, and acts from the next turn.",
    Deed.TOOK_LOOT: "{who} picks up {other}.",
    Deed.PUT_DOWN: "{who} puts down {other}.",
    Deed.DROPPED: "{who} drops {other}.",
    Deed.STAYED: "{who} stays put, since no zone was chosen.",
    Deed.CHANGED_HABITS: "{who}’s choices are changed.",
}

OUTCOMES = {
    Outcome.MISS: "missed",
    Outcome.UNHARMED: "unharmed",
    Outcome.DAZED: "dazed",
    Outcome.KNOCKED_OUT: "knocked out",
    Outcome.WOUNDED: "wounded",
    Outcome.WOUNDED_OUT: "wounded and out",
    Outcome.DYING: "dying",
    Outcome.DEAD: "dead",
    Outcome.DAMAGED: "damaged",
    Outcome.DISABLED: "disabled",
    Outcome.DESTROYED: "destroyed",
    Outcome.PART_DAMAGED: "damaged in part",
    Outcome.PART_DISABLED: "disabled in part",
    Outcome.PART_DESTROYED: "destroyed in part",
}

_DONE_TO_AN_OBJECT = {
    Outcome.DAMAGED: "damages",
    Outcome.DISABLED: "breaks",
    Outcome.DESTROYED: "destroys",
}
# How the rules themselves name what does harm with no attacker.
_ACCIDENTS = re.compile("the (fall|blast|impact|exposure|shock of it|hazard of .+)|exposure to .+")


def cause_of(blow: Struck) -> str:
    """Of harm with no attacker: an accident, or else a countdown, an effect or terrain."""
    return blow.using if _ACCIDENTS.fullmatch(blow.using) else f"“{blow.using}”"


def means_of(blow: Struck) -> str:
    return "unarmed" if blow.using == "Unarmed" else f"with {blow.using}"


@say.register
def _(event: Did, voice: Voice) -> str:
    who, other = voice.name(event.who), voice.whom(event.other)
    is_snare = event.deed in (Deed.BROKE_FREE, Deed.STILL_HELD) and not other
    thing = f"“{event.thing}”" if is_snare else event.thing
    source = f" from {other}" if other and event.other != event.who else ""
    return _DEEDS[event.deed].format(who=who, other=other, thing=thing, source=source)


@say.register
def _(event: TurnBegan, voice: Voice) -> str:
    return f"Turn {event.turn}."


@say.register
def _(event: Struck, voice: Voice) -> str:
    attacker, target = voice.name(event.attacker), voice.name(event.target)
    if event.harm.intercepted:
        return f"{attacker} attacks {target} with {event.using}, and the defenses stop it."
    failed = f"{target}’s defenses fail to stop {event.using}. " if event.slipped_through else ""
    return failed + _strike(event, voice)


def _strike(event: Struck, voice: Voice) -> str:
    attacker, target = voice.name(event.attacker), voice.name(event.target)
    using, cause = means_of(event), cause_of(event)
    if event.harm.immune:
        if not attacker:
            return f"{target} is immune to {cause}."
        return f"{attacker} attacks {target} {using}, and it does nothing: {target} is immune."
    if event.damage is None:
        if not attacker:
            return f"{target} rolls with {cause}, unhurt."
        return f"{attacker} attacks {target} {using}, and misses."
    if not attacker:
        return f"{capitalized(cause)} leaves {target} {_result(event, voice)}."
    if voice.is_object(event.target):
        if done := _DONE_TO_AN_OBJECT.get(event.harm.outcome):
            return f"{attacker} {done} {target} {using}."
        return f"{attacker} hits {target} {using}, and does no harm."
    verb = "hits"
    if event.hit is Degree.CRITICAL:
        verb = "lands a critical hit on"
    elif event.hit is not None and not event.hit.won:
        verb = "catches"
    return f"{attacker} {verb} {target} {using}: {target} is {_result(event, voice)}."


def _result(event: Struck, voice: Voice) -> str:
    harm = event.harm
    result = OUTCOMES[harm.outcome]
    if harm.outcome is Outcome.DISABLED and voice.is_object(event.target):
        result = "broken"
    if harm.cosmetic:
        return "hit where there is nothing to break"
    if harm.location:
        result = f"hit in the {harm.location} section, which is {result.removesuffix(' in part')}"
    if harm.outcome is Outcome.DAZED and harm.dazes > 1:
        result += f" for {count(harm.dazes, 'action')}"
    if harm.outcome is Outcome.WOUNDED and harm.loss > 1:
        result = "badly wounded"
    if harm.if_knocked_out and not harm.outcome.drops:
        result += " but still conscious"
    notes = ["a double critical"] if event.damage is Degree.DOUBLE_CRITICAL else []
    if event.turned_lethal and not harm.outcome.is_harmless:
        notes.append("the blow was strong enough to be lethal")
    return f"{result} ({'; '.join(notes)})" if notes else result


def _is_accident(blow: Struck) -> bool:
    """Whether it is told as what its cause leaves someone."""
    return not (blow.attacker or blow.damage is None or blow.harm.immune)


def sequel(blow: Struck, event: Event, voice: Voice) -> str | None:
    """A clause that carries on the blow's sentence, if the event is more of the same chain."""
    match event:
        case Collapsed(who=blow.target, turns=int(turns)) if voice.knows(blow.target):
            return f", with {span(turns)} to live" if event.dying else f", waking in {span(turns)}"
        case EffectBegan(who=blow.target, source=blow.attacker) if blow.attacker:  # a rider (P11)
            return f", with the effect “{event.effect}”{_lasting(event, voice)}"
        case Struck(attacker="", using=blow.using) if _is_accident(blow) and _is_accident(event):
            return f"; {voice.name(event.target)} {_result(event, voice)}"
        case Hurled(who=blow.target, by="") if voice.is_object(blow.target):
            return f"; it is knocked back {DISTANCES[event.distance]}"
        case Hurled(who=blow.target, by=""):
            return f", and knocked down and back {DISTANCES[event.distance]}"
    return None


@say.register
def _(event: Hurled, voice: Voice) -> str:
    who, distance = voice.name(event.who), DISTANCES[event.distance]
    if event.by:
        return f"{voice.name(event.by)} tosses {who} {distance}."
    return f"{who} is knocked back {distance}, and down."


@say.register
def _(event: Collapsed, voice: Voice) -> str:
    if event.turns is None or not voice.knows(event.who):
        return ""
    if event.dying:
        return f"Without help, {voice.name(event.who)} has {span(event.turns)} to live."
    return f"{voice.name(event.who)} will be out for {span(event.turns)}."


@say.register
def _(event: EffectBegan, voice: Voice) -> str:
    user, who, lasting = voice.name(event.source), voice.name(event.who), _lasting(event, voice)
    if not event.source:
        return f"“{event.effect}” takes hold of {who}{lasting}."
    on = "" if event.source == event.who else f" on {who}"
    if event.power:
        return f"{user} uses {event.power}{on}: “{event.effect}”{lasting}."
    return f"{user} uses {event.effect}{on}{lasting}."


@say.register
def _(event: Corrected, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    if event.what == "label":
        return f"The GM renames {event.was or 'someone'} to {event.value}."
    return f"The GM sets {voice.name(event.who)}’s {event.what} to {event.value}."


@say.register
def _(event: Summoned, voice: Voice) -> str:
    whom, lasting = listed(map(voice.name, event.creatures), most=3), _lasting(event, voice)
    return f"{voice.name(event.who)} uses {event.power}, and brings in {whom}{lasting}."


def _lasting(event: EffectBegan | Summoned, voice: Voice) -> str:
    return f" for {span(event.turns)}" if event.turns and voice.knows(event.who) else ""

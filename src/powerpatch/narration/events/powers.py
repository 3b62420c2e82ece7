"""Terrain, copied powers and stunts."""

from powerpatch.narration.powers import terrain_in_words, within_a_fight
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.powers.events import (
    CopyLost,
    PowerCopied,
    StuntKept,
    StuntTried,
    TerrainEnded,
    TerrainLaid,
)


@say.register
def _(event: TerrainLaid, voice: Voice) -> str:
    lasting = (
        f" for {within_a_fight(event.turns)}" if event.turns and voice.knows(event.who) else ""
    )
    change = f"{event.zone or 'the whole scene'} {terrain_in_words(event.terrain)}{lasting}"
    return f"{voice.name(event.who)} uses {event.name}: {change}."


@say.register
def _(event: TerrainEnded, voice: Voice) -> str:
    return f"“{event.name}” ends in {event.zone}." if event.zone else f"“{event.name}” ends."


@say.register
def _(event: PowerCopied, voice: Voice) -> str:
    who, original = voice.name(event.who), voice.name(event.original) or "someone"
    if voice.knows(event.who):
        return f"{who} now has {original}’s {event.power}, at PL {event.level}."
    return f"{who} now has one of {original}’s powers."


@say.register
def _(event: CopyLost, voice: Voice) -> str:
    power = event.power if voice.knows(event.who) else "the copied power"
    return f"{voice.name(event.who)} no longer has {power}."


@say.register
def _(event: StuntTried, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    paid = ", for an E-point" if event.e_point else ""
    return f"{voice.name(event.who)} tries a stunt with {event.power}, at PL {event.level}{paid}."


@say.register
def _(event: StuntKept, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    return f"{voice.name(event.who)} keeps {event.stunt} as a stunt of {event.power}."

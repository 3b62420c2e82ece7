"""The sentences of the add-ons in Powergame. Piles are told only to those who know the mob."""

from collections.abc import Mapping, Sequence
from typing import Any

from powerpatch.addons.forces import ForceFormed, force_modifier
from powerpatch.addons.maneuver import Maneuvered
from powerpatch.addons.powergame.mobs import Mob, MobFormed, MobPiled
from powerpatch.addons.powergame.virtual_rolls import FaceAssigned
from powerpatch.narration.roster import Chip, track_chips
from powerpatch.narration.units import count, signed
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant


def piles_text(damage: Sequence[int]) -> str:
    return f"{'Pile' if len(damage) == 1 else 'Piles'} {' · '.join(map(str, damage))}"


def trade_text(bonuses: Mapping[Any, int]) -> str:
    return ", ".join(f"{signed(points)} {trait}" for trait, points in bonuses.items() if points)


def units_text(sizes: Sequence[int]) -> str:
    """Such as `1 unit of 34 (+4) and 2 units of 33 (+4)`."""
    return " and ".join(
        f"{count(sizes.count(size), 'unit')} of {size:,} ({signed(force_modifier(size))})"
        for size in dict.fromkeys(sizes)
    )


@track_chips.register
def _(track: Mob, owner: Combatant) -> list[Chip]:
    chips = track_chips.dispatch(Body)(track, owner)
    if not owner.is_up:
        return chips
    detail = f"One of the mob drops when a pile reaches {track.drops_at(owner)}"
    return [*chips, Chip(piles_text(track.piles.damage), "info", detail)]


@say.register
def _(event: MobPiled, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    if not event.standing:
        return "That was the last of the mob."
    return f"{piles_text(event.piles)}, with {event.standing} of the mob standing."


@say.register
def _(event: MobFormed, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    group = f"{voice.name(event.who)}’s group"
    if not event.piles:
        return f"{group} takes damage one by one."
    return f"{group} is a mob of {event.standing}, with {count(event.piles, 'pile')}."


@say.register
def _(event: ForceFormed, voice: Voice) -> str:
    who, known = voice.name(event.who), voice.knows(event.who)
    if len(event.sizes) > 1:
        parts = units_text(event.sizes) if known else count(len(event.sizes), "unit")
        return f"The force splits into {parts}, starting with {who}."
    if event.sizes == (1,):
        return f"{who} fights alone."
    return f"{who} fights as {units_text(event.sizes) if known else 'a unit'}."


@say.register
def _(event: Maneuvered, voice: Voice) -> str:
    effect = f" ({trade_text(event.bonuses)})" if voice.knows(event.who) else ""
    return f"{voice.name(event.who)} maneuvers: “{event.description}”{effect}."


@say.register
def _(event: FaceAssigned, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    return f"Every die of {voice.name(event.who)}’s next {event.purpose} roll is a {event.face}."

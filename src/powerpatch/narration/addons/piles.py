"""The sentences of hit point piles. No seat is told them."""

from powerpatch.addons.piles.commands import PileChanged, PileHappening, PileStruck, SlotChanged
from powerpatch.addons.piles.groups import Group
from powerpatch.addons.piles.horde import TurnPassed
from powerpatch.narration.addons.powergame import piles_text
from powerpatch.narration.units import count, signed
from powerpatch.narration.voice import Voice, say

_HAPPENINGS = {
    PileHappening.ADDED: "{name}: {where}",
    PileHappening.CHANGED: "{name}: {where}",
    PileHappening.HEALED: "{name}: {amount:,} healed",
    PileHappening.REINFORCED: "{name}: {amount:,} more",
    PileHappening.THINNED: "{name}: {amount:,} out of the fight without damage",
}


def state_text(group: Group) -> str:
    if group.unique:
        left = signed(group.hit_points_left).lstrip("+")
        return f"{left} of {count(group.hit_points, 'hit point')}"
    if not group.standing:
        return "None standing"
    return f"{group.standing:,} standing. {piles_text(group.piles.damage)}"


@say.register
def _(event: PileStruck, voice: Voice) -> str:
    group, hit = event.group, event.hit
    told = f"{group.name}: {hit.damage:,} damage"
    if hit.working:
        told += f" ({hit.working})"
    if hit.caught > 1:
        told += f" to {hit.caught:,}" + (f" ({hit.saved:,} saved for half)" if hit.saved else "")
    elif hit.saved:
        told += ", saved for half"
    if event.kills and hit.caught > 1:
        told += f", and {count(event.kills, 'falls', 'fall')}"
    elif event.kills:
        told += ", and it falls" if group.unique else ", and the one just hit falls"
    return f"{told}. {state_text(group)}."


@say.register
def _(event: PileChanged, voice: Voice) -> str:
    group, name = event.group, event.group.name
    if event.happening is PileHappening.REMOVED:
        return f"{name}: removed."
    where = "prepared for later" if group.waiting else "in the fight"
    told = _HAPPENINGS[event.happening].format(name=name, amount=event.amount, where=where)
    if event.happening is PileHappening.ADDED and not group.unique:
        told += f", with {count(group.hit_points, 'hit point')} each"
    return f"{told}. {state_text(group)}."


@say.register
def _(event: SlotChanged, voice: Voice) -> str:
    slot, name = event.slot, event.slot.name
    if event.left:
        return f"{name} leaves the order."
    if slot.count is None:
        return f"{name} will roll initiative at {signed(slot.bonus)}."
    return f"{name} acts on {slot.count}."


@say.register
def _(event: TurnPassed, voice: Voice) -> str:
    if not event.who:
        return "The order of initiative is put away."
    return f"Round {event.round}: {event.who} to act."

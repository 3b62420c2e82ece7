"""The sentences of Wrath of the Gods."""

from powerpatch.addons.gods.commands import GodMoved, LedgerChange, PantheonChanged, SacrificeMade
from powerpatch.addons.gods.pantheon import Cause
from powerpatch.narration.units import signed
from powerpatch.narration.voice import Voice, say

CAUSES = {
    Cause.QUEST: "Quest completed",
    Cause.REFUSAL: "Quest refused",
    Cause.OFFENSE: "Offense",
    Cause.ATTACK: "Direct attack",
    Cause.DESERTION: "Left for another patron",
    Cause.PATRON: "First patron",
    Cause.HOSTILE: "Hostile from the start",
    Cause.DIVINE_PATRON: "Patron of a half-divine hero",
    Cause.DIVINE_ENEMY: "Enemy of a half-divine hero",
}

_ENTRIES = {
    LedgerChange.NEW_PATRON: "{hero} proclaims {thing} as patron.",
    LedgerChange.OATH_SPENT: "{hero} calls in an oath from {thing}.",
    LedgerChange.RESTORED: "{hero} clears an impairment of {thing}.",
    LedgerChange.DICE_SET: "{hero}’s dice are set.",
    LedgerChange.HERO_REMOVED: "{hero} leaves the party.",
    LedgerChange.GOD_SET: "{thing} is saved in the pantheon.",
    LedgerChange.GODS_REMOVED: "Removed from the pantheon: {thing}.",
    LedgerChange.RULES_SET: "The rules of sacrifice are set.",
}


def die_text(sides: int) -> str:
    return f"d{sides}" if sides else "no die"


@say.register
def _(event: GodMoved, voice: Voice) -> str:
    deed = event.deed
    note = f" (“{deed.note}”)" if deed.note else ""
    scores = ", ".join(f"{hero} {score}" for hero, score in event.scores.items())
    fate = " Mark one Fate." if deed.cause is Cause.REFUSAL else ""
    return f"{CAUSES[deed.cause]}{note}: {signed(deed.points)} with {deed.god}. {scores}.{fate}"


@say.register
def _(event: SacrificeMade, voice: Voice) -> str:
    roll = f"{event.kept} {signed(event.total - event.kept)} against {event.against}"
    result = f"{event.god} owes an oath" if event.won else f"{event.ability} is impaired"
    return (
        f"{event.hero} sacrifices to {event.god} with {event.ability}: {roll}. "
        f"Divine favor returns, and {result}."
    )


@say.register
def _(event: PantheonChanged, voice: Voice) -> str:
    return _ENTRIES[event.entry].format(hero=event.hero, thing=event.thing)

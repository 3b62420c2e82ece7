"""Changing one power of a character in play: a stunt that it keeps, or a newer ready version."""

from collections.abc import Callable
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.base.values import stated
from powerpatch.rules.characters.catalogue.powers import POWERS, SUMMONS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.powers.limits import NO_LIMITS
from powerpatch.rules.powers.stunts import Stunt

# The ready powers that a hero may have from before they were improved, or made ready.
_IMPROVED = {
    folded(name): POWERS[name]
    for name in (
        *("Teleport", "Telekinesis", "Mimicry", "Weather control", "Illusions", "Gadget belt"),
        *("Wall of fire", "Force dome", "Elastic limbs", "Fireproof", "Sealed lungs", "Tunnelling"),
        *("Locked mind", "Intangibility", "Invisibility", "Alternate form", "Beast shape"),
        *("Disguise", "Mist form", "Shrinking", "Raised wall", "Mirror images", "Battle fury"),
        *("Haste", "Foresight", "Power surge", "Night eyes", "Echo sense", "Danger sense"),
        "Shadow step",
        *(power.name for power in SUMMONS),
    )
}


def with_stunt(power: Power, stunt: Stunt) -> Power:
    return replace(power, stunts=(*power.stunts, stunt))


def with_power_changed(
    character: Character, name: str, change: Callable[[Power], Power]
) -> Character:
    """`name` is the one on the sheet, where namesakes are numbered."""
    played = derive_sheet(character).powers
    what = f"power of {character.name}’s called"
    place = played.index(find_named(played, lambda power: power.name, name, what))
    powers = list(character.all_powers)
    powers[place] = change(powers[place])
    return character.with_all_powers(powers)


def has_newer_version(power: Power) -> bool:
    """Whether the ready power of its name has gained a part that this one lacks."""
    ready = _IMPROVED.get(folded(power.name))
    return ready is not None and not _parts(ready) <= _parts(power)


def newer_version(power: Power) -> Power:
    """It keeps its name, its PL, its own words, its limitations and its stunts."""
    if not has_newer_version(power):
        raise Refusal(f"There is no newer version of {power.name}.")
    ready = at_level(_IMPROVED[folded(power.name)], power.level)
    known = {folded(stunt.name) for stunt in power.stunts}
    return replace(
        ready,
        name=power.name,
        description=power.description or ready.description,
        limitations=power.limitations,
        gadget=power.gadget,
        limits=ready.limits if power.limits == NO_LIMITS else power.limits,
        stunts=(*power.stunts, *(s for s in ready.stunts if folded(s.name) not in known)),
    )


def renewals(character: Character) -> list[tuple[Power, Power]]:
    """Each power that has a newer version, and that version, as the sheet would show them."""
    played = derive_sheet(character).powers
    return [
        (power, derive_sheet(with_power_changed(character, power.name, newer_version)).powers[at])
        for at, power in enumerate(played)
        if has_newer_version(power)
    ]


def _parts(power: Power) -> set[str]:
    """What it is made of, leaving aside names, amounts and limits."""
    parts = stated(power).keys() - {"description", "limits", "tags"}
    if effect := power.effect:
        parts |= {f"effect.{key}" for key in (*stated(effect), *effect.becomes, effect.lasts)}
    if power.summons and power.summons.made_for is not None:
        parts.add("summons.made_for")
    return parts

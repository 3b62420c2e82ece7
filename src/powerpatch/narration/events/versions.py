"""How two versions of one character differ."""

from dataclasses import replace

from powerpatch.narration.voice import Voice, say
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character, Method
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.events import Differed
from powerpatch.rules.characters.sheet import Sheet

_UNRATED = {
    "role": "another role",
    "skills": "other skills",
    "good_things": "other Good Things",
    "bad_things": "other Bad Things",
    "vulnerabilities": "other vulnerabilities",
    "tags": "other tags",
}


@say.register
def _(event: Differed, voice: Voice) -> str:
    return str(event)


def differences(sheet: Sheet, usual: Sheet) -> list[str]:
    """Such as `Strength 3, not 4`."""
    ours, theirs = _traits(sheet), _traits(usual)
    found = sorted(f"no {name}" for _, name in theirs.keys() - ours.keys())
    for (kind, name), (rating, workings) in ours.items():
        if (kind, name) not in theirs:
            found.append(f"also {name} {rating}")
        elif rating != theirs[kind, name][0]:
            found.append(f"{name} {rating}, not {theirs[kind, name][0]}")
        elif workings != theirs[kind, name][1]:
            found.append(f"{name} works differently")
    return found + [
        words for key, words in _UNRATED.items() if getattr(sheet, key) != getattr(usual, key)
    ]


def changed_by_modeling(before: Character, after: Character) -> list[str]:
    """Modeled ratings are final (C6): no Thing, limitation or point adds to them any more."""
    if after.method is not Method.MODELED or before.method is Method.MODELED:
        return []
    return differences(derive_sheet(after), derive_sheet(replace(after, method=before.method)))


def _traits(sheet: Sheet) -> dict[tuple[str, str], tuple[str, object]]:
    """Each one's rating and workings, by its kind and name."""
    return {
        **{("attribute", a.title()): (str(sheet[a]), None) for a in Attribute},
        ("attribute", "Size"): (str(sheet.size), None),
        **{("power", power.name): (str(power.level), power) for power in sheet.powers},
        **{("weapon", weapon.name): (str(weapon.damage), weapon) for weapon in sheet.weapons},
    }

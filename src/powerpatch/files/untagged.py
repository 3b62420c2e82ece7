"""Typed powers that do not say what they do, and what their names suggest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from powerpatch.files.imported import Imported
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.catalogue.powers import POWERS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach

Found = TypeVar("Found", bound=Imported)


@dataclass(frozen=True)
class PowerUse:
    """One answer to “What does it do?”"""

    title: str
    telltales: str = ""  # a pattern for words that suggest it
    does: Mapping[str, Any] = field(default_factory=dict)  # fields of a power

    def given_to(self, power: Power) -> Power:
        return at_level(replace(power, **self.does), power.level)


_MOVES = {"movement": True, "dodges": True}


def _raising(attribute: Attribute, telltales: str) -> PowerUse:
    return PowerUse(
        f"Raises {attribute.title()}", f"{attribute}|{telltales}", {"raises": attribute}
    )


# The first whose words are in a name is the likely one: a mind blast is mental before it is ranged.
USES = {
    "mental": PowerUse(
        "A mental attack",
        r"(mind|mental|psychic|psi|psionic|brain|ego)[ -]?(blast|bolt|spike|attack|strike|stab)",
        {"attack": Reach.MENTAL},
    ),
    "ranged": PowerUse(
        "A ranged attack",
        r"\w*(blast|bolt|beam)|(?<!x-)(?<!x )ray|cannon|missile|laser|lightning|fireball|breath|jet"
        r"|shot|scream|cry|(heat|laser) vision|raio|rajada|grito",
        {"attack": Reach.RANGED},
    ),
    "melee": PowerUse(
        "A melee attack",
        r"claw|talon|fang|bite|punch|fist|kick|blade|sword|strike|sting|smash|garra",
        {"attack": Reach.MELEE},
    ),
    "agility": _raising(Attribute.AGILITY, r"reflexe|dexterity|(super)?agilidade"),
    "strength": _raising(Attribute.STRENGTH, r"superstrength|strong|muscle|might|(super)?força"),
    "health": _raising(Attribute.HEALTH, r"stamina|endurance|constitution"),
    "charisma": _raising(Attribute.CHARISMA, r"presence|charm"),
    "wits": _raising(Attribute.WITS, r"intelligence|intellect|genius"),
    "psyche": _raising(Attribute.PSYCHE, r"will(power)?|(mind|mental) shield"),
    "protection": _raising(
        Attribute.PROTECTION, r"armou?r(ed)?|skin|hide|shield|invulnerab\w+|toughness|force field"
    ),
    "flight": PowerUse(
        "Flight",
        r"flight|fly(ing)?|wing|v[oô]o",
        {"raises": Attribute.SPEED, "flies": True, **_MOVES},
    ),
    "speed": PowerUse(
        "Movement, raising Speed",
        r"(super)?speed|running|(super)?velocidade",
        {"raises": Attribute.SPEED, **_MOVES},
    ),
    "movement": PowerUse("Movement", r"(teleport|leap|jump|swing|tunnel|burrow)\w*", _MOVES),
    "control": PowerUse(
        "Mind control",
        r"(mind|mental)[ -]control|hypnosis|hypnotism|domination|possession",
        {"effect": POWERS["Mind control"].effect},
    ),
    "copies": PowerUse(
        "Copies of its user",
        r"(duplicat|multiplic|clon)\w+",
        {"summons": POWERS["Duplication"].summons},
    ),
    "other": PowerUse("Something else"),
}


def likely_use(power: Power) -> str | None:
    """A key of `USES`. It is only ever offered, never taken for granted."""
    for key, use in USES.items():
        if use.telltales and re.search(rf"\b(?:{use.telltales})s?\b", power.name, re.IGNORECASE):
            return key
    return None


def with_uses(imported: Found, uses: Mapping[int, PowerUse]) -> Found:
    """`uses` holds the answers, by each power's place in the character's list."""
    powers = list(imported.character.powers)
    for at, use in uses.items():
        powers[at] = use.given_to(powers[at])
    return replace(
        imported,
        character=replace(imported.character, powers=tuple(powers)),
        untagged=tuple(at for at in imported.untagged if at not in uses),
    )


def remarked_on(imported: Found) -> Found:
    """With a remark on each untagged power, for where nobody can be asked."""
    remarks = (_remark(imported.character.powers[at]) for at in imported.untagged)
    return replace(imported, remarks=(*imported.remarks, *remarks))


def _remark(power: Power) -> str:
    from powerpatch.files.typed.items import power_text  # slow to load

    opening = f"“{power.name}” does not say what it does, so it is no attack and raises nothing."
    if likely := likely_use(power):
        return f"{opening} Did you mean “{power_text(USES[likely].given_to(power))}”?"
    return f"{opening} If it should, add (melee), (ranged), (mental) or (raises ATTRIBUTE)."

"""A fighter's attacks: damage, or a power that calls for a save and leaves a condition."""

import re
from dataclasses import dataclass
from enum import StrEnum

from powerpatch.addons.checks import MAX_BONUS, check_bonus, check_range
from powerpatch.addons.d20_numbers import D20, Bonus
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, folded

MOST_ATTACKS = 50
MOST_STAGES = 3


class Save(StrEnum):
    TOUGHNESS = "toughness"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"


class Aim(StrEnum):
    SINGLE = "single"
    PERCEPTION = "perception"  # it cannot miss
    AREA = "area"  # a Reflex save halves it
    TARGETED_AREA = "targeted-area"  # one attack roll, against each Defense

    @property
    def rolls_to_hit(self) -> bool:
        return self in (Aim.SINGLE, Aim.TARGETED_AREA)

    @property
    def is_area(self) -> bool:
        return self in (Aim.AREA, Aim.TARGETED_AREA)


@dataclass(frozen=True)
class D20Attack:
    name: str = ""  # empty for the usual attack, which is among a fighter's stats
    attack: Bonus = 0
    damage: Bonus = 0  # or the power's rank
    save: Save = Save.TOUGHNESS
    leaves: str = ""  # conditions in place of damage: on a failed save, by 5, and by 10
    lasting: bool = False  # a new save each round ends the condition
    aim: Aim = Aim.SINGLE
    lethal: bool = False
    penetrating: bool = False
    threat: int = D20  # the lowest face that can be a critical hit
    opposed: bool = False  # the save is against a power check, d20 plus the rank

    def __post_init__(self) -> None:
        check_bonus("Attack", self.attack)
        check_bonus("Damage", self.damage)
        check_range("The lowest critical face", self.threat, 2, D20)
        check_range("The number of conditions", len(self.stages), 0, MOST_STAGES)
        for name in filter(None, (self.name, self.leaves)):
            check_name(name)

    @property
    def stages(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(folded, re.split("[,;/]", self.leaves)))))


POWERS = {
    "damage": D20Attack(),
    "snare": D20Attack(save=Save.REFLEX, leaves="entangled, helpless"),
    "stun": D20Attack(save=Save.FORTITUDE, leaves="dazed, stunned, unconscious", lasting=True),
    "paralyze": D20Attack(save=Save.WILL, leaves="slowed, paralyzed", lasting=True),
    "nauseate": D20Attack(
        save=Save.FORTITUDE, leaves="sickened, nauseated, helpless", lasting=True
    ),
    "fatigue": D20Attack(save=Save.FORTITUDE, leaves="fatigued, exhausted, unconscious"),
    "dazzle": D20Attack(save=Save.REFLEX, leaves="blinded", lasting=True),
    "confuse": D20Attack(save=Save.WILL, leaves="confused", lasting=True, aim=Aim.PERCEPTION),
    "mind control": D20Attack(
        save=Save.WILL, leaves="controlled", opposed=True, aim=Aim.PERCEPTION
    ),
    "mental blast": D20Attack(save=Save.WILL, aim=Aim.PERCEPTION),
}


def read_powers(text: str) -> dict[str, int]:
    """`Mind Control 10, Snare 8`, or `none`."""
    powers = {}
    for item in map(str.strip, re.split("[,;]", text)):
        if item.lower() in ("", "none"):
            continue
        check_name(item, "power")
        name, _, rank = item.rpartition(" ")
        if not name or not re.fullmatch(r"\+?[0-9]{1,3}", rank):
            raise Refusal(f"Give “{item[:40]}” its rank, as in “Mind Control 10, Snare 8”.")
        check_range("A power’s rank", int(rank), 1, MAX_BONUS)
        powers[name.strip()] = int(rank)
    return powers

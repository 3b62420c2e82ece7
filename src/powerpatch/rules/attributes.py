"""The words that ratings and rolls go by."""

from enum import StrEnum


class Attribute(StrEnum):
    AGILITY = "agility"
    STRENGTH = "strength"
    HEALTH = "health"
    CHARISMA = "charisma"
    WITS = "wits"
    PSYCHE = "psyche"
    PROTECTION = "protection"
    SPEED = "speed"

    @property
    def is_basic(self) -> bool:
        return self not in (Attribute.PROTECTION, Attribute.SPEED)


class Purpose(StrEnum):
    """What a roll is for, which decides the penalties and effects that reach it."""

    ATTACK = "attack"
    DODGE = "dodge"
    DAMAGE = "damage"
    RESIST = "resist"  # Protection against damage, or Psyche against a mental attack's
    KNOCKOUT = "knockout"
    INITIATIVE = "initiative"
    TASK = "task"
    STRUGGLE = "struggle"  # a Strength contest

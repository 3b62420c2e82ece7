"""The chances of a command, before it is given."""

from fractions import Fraction
from functools import partial

from powerpatch.narration.prospects import prospects
from powerpatch.narration.voice import Persona, Voice
from powerpatch.odds.actions import event_chances
from powerpatch.rules.combat.fight import Fight, FightCommand
from powerpatch.rules.combat.turns import Action


def forecast(command: FightCommand, fight: Fight) -> dict[str, Fraction]:
    """Each uncertain thing that might come of it, in the GM's words."""
    rule = command.take if isinstance(command, Action) else command.apply
    voice = Voice({combatant.id: Persona.of(combatant) for combatant in fight.combatants})
    return prospects(event_chances(partial(rule, fight)) or {}, voice)

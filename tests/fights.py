"""Short ways to set up a fight for a test."""

from dataclasses import replace
from functools import partial

from powerpatch.dice.rating import Rating
from powerpatch.dice.rolling import RandomTable
from powerpatch.dice.scripted import ScriptedTable
from powerpatch.files.encounters import import_upload
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Reach, Role, Weapon
from powerpatch.rules.combat.state.fight import FightCommand, Slot
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.combat.turns.progress import carry_out, move_on
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.settings import Settings

PISTOL = Weapon("Pistol", Reach.RANGED, Rating(2))


def someone(name, side="Heroes", *, role="npc", powers=(), weapons=(), entry=None, **attributes):
    """An encounter entry: `someone("Ann", strength=3)`."""
    ratings = {Attribute(key): Rating.parse(value) for key, value in attributes.items()}
    character = Character(
        name, role=Role(role), attributes=ratings, powers=tuple(powers), attacks=tuple(weapons)
    )
    return Entry(character, side, **(entry or {}))


def foe(name, **details):
    return someone(name, "Villains", **details)


def parse_encounter(data):
    return import_upload(data).encounter


def fight_of(*entries, **settings):
    """A fight in its first turn, in the order given, with one action each."""
    fight = line_up(Encounter("Test", entries), Settings().overridden(settings))
    order = tuple(combatant.id for combatant in fight.combatants)
    slots = {who: Slot(total=len(order) - place) for place, who in enumerate(order)}
    return replace(fight, turn=1, order=order, queue=order, slots=slots)


def play(fight, command, script=""):
    """The fight after a command that must use exactly the scripted dice, and its events."""
    with ScriptedTable(script) as table:
        rule = partial(carry_out, command) if isinstance(command, FightCommand) else command.apply
        return rule(fight, table), table.events


def next_turn(fight):
    """The fight at the start of its next turn, with nobody having done anything."""
    return move_on(replace(fight, queue=()), RandomTable(fight.turn), even_if_over=True)

"""Short ways to write a scene for a test, in the words of an encounter file."""

from dataclasses import replace

import yaml

from powerpatch import Settings, command
from powerpatch.dice.rolling import RandomTable
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Voice
from powerpatch.rules.combat.state.fight import Slot
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.combat.turns.settling import settle
from tests.fights import parse_encounter, play

_ENTRY_KEYS = ("zone", "aloft", "count", "arrives", "arrives_with", "bystander", "hidden", "orders")


def one(name, *powers, attacks=(), tags=(), weak=(), role="npc", **more):
    entry = {key: more.pop(key) for key in _ENTRY_KEYS if key in more}
    character = {"name": name, "role": role, "attributes": more, "powers": list(powers)}
    character |= {"attacks": list(attacks), "tags": list(tags), "vulnerabilities": list(weak)}
    return {**entry, "character": character}


def thing(name, zone="", count=1, **keys):
    return {"object": {"name": name, **keys}, "zone": zone, "count": count}


def power(name, level, **keys):
    return {"name": name, "level": level, **keys}


def lined_up(heroes, villains, neutral=(), **keys):
    sides = {"Heroes": heroes, "Villains": villains, "Neutral": neutral}
    sides = {side: entries for side, entries in sides.items() if entries}
    text = yaml.safe_dump({"sides": sides, **keys}, sort_keys=False)
    return line_up(parse_encounter(text.encode()), Settings(critical_initiative=False))


def scene(heroes, villains, neutral=(), **keys):
    """In its first turn, in the order given. That order stands, so that no turn needs dice."""
    fight = lined_up(heroes, villains, neutral, **keys)
    order = tuple(c.id for c in fight.combatants)
    slots = {c.id: Slot(100 - n, int(c.takes_turns)) for n, c in enumerate(fight.combatants)}
    settings = replace(fight.settings, initiative="once")
    fight = replace(fight, turn=1, order=order, queue=order, slots=slots, settings=settings)
    return settle(fight, RandomTable(0))


def do(fight, kind, dice="", **fields):
    return play(fight, command(kind, **fields), dice)[0]


def said(fight, kind, dice="", **fields):
    after, events = play(fight, command(kind, **fields), dice)
    story = tell(events, Voice.among([*fight.everyone, *after.everyone]))
    return f"{story.action.text} {story.upkeep.text}".strip()


def end_of_turn(fight, dice=""):
    return do(replace(fight, queue=()), "next", dice)


def turns_later(fight, turns):
    for _ in range(turns):
        fight = carry_out(command("next"), replace(fight, queue=()), RandomTable(1))
    return fight


def knock_out(fight, who, dice=""):
    return do(fight, "correct", dice, who=who, condition="out")


def planned(fight, actor, target, **fields):
    attack = command("attack", actor=actor, free=True, targets=[target], **fields)
    [plan] = attack.plans(fight).values()
    return plan

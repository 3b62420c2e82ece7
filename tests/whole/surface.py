"""What the manual promises to programs, and what campaigns store. Run this to record additions."""

import dataclasses
import inspect
import re
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

from fastapi.routing import iter_route_contexts

import powerpatch
from powerpatch.base.discovery import import_all
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.command import tool_shelf
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.store.log import Play
from powerpatch.campaign.store.records import Shelf
from powerpatch.cli.main import root
from powerpatch.dice.events import Event
from powerpatch.dice.questions import Question
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.track import Track
from powerpatch.rules.command import Command, ToolCommand
from powerpatch.web.pages import api

RECORD = Path(__file__).with_name("surface.txt")

# Programs are handed these and do not make them, so it is their attributes that are promised.
ATTRIBUTES = {
    "Receipt": (powerpatch.Receipt, "text working questions scope revision unused_dice"),
    "Fight": (powerpatch.Fight, "name turn active combatants lineup belligerents is_over winner"),
    "Combatant": (Combatant, "label side condition wounded e_points zone"),
    "Encounter": (powerpatch.Encounter, "name entries settings zones countdowns goals text"),
    "Report": (
        powerpatch.Report,
        "name fights seed wins draws sides draw turns lengths combatants settings tactics "
        "not_simulated as_data",
    ),
}


def leaves(command, words=()):
    if not hasattr(command, "list_commands"):
        yield words, command
        return
    for name in command.list_commands(None):
        yield from leaves(command.get_command(None, name), (*words, name))


def library():
    for module in (powerpatch, powerpatch.addons):
        for name in module.__all__:
            value = getattr(module, name)
            if name not in ATTRIBUTES:
                yield from _python(f"{module.__name__}.{name}", value)
    for name, (shape, promised) in ATTRIBUTES.items():
        has = {*dir(shape), *(field.name for field in dataclasses.fields(shape))}
        yield f"attributes {name}", has.intersection(promised.split())
    for name in ("perform", "answer", "take_offer", "cancel", "undo", "redo", "fight", "close"):
        yield from _python(f"powerpatch.Campaign.{name}", getattr(Campaign, name))


def _python(name, value):
    if isinstance(value, type) and issubclass(value, Enum):
        words = list(value.__members__)
    elif callable(value) and not (isinstance(value, type) and issubclass(value, Exception)):
        parameters = inspect.signature(value).parameters.values()
        words = [
            p.name if p.kind is p.KEYWORD_ONLY else f"{n}:{p.name}"
            for n, p in enumerate(parameters)
        ]
    else:
        words = []
    yield f"python {name}", words


def command_line():
    for words, command in leaves(root):
        flags = [p.opts + p.secondary_opts for p in command.params if p.param_type_name == "option"]
        yield f"cli {'/'.join(words)}", sorted(name for names in flags for name in names)


def routes():
    """Those of the JSON API. The pages' own may change."""
    for route in iter_route_contexts(api.router.routes):
        yield f"route {re.sub(r'{[^}]*}', '{}', route.path)}", route.methods


def shelves():
    load_kinds()
    values = (v for module in import_all("powerpatch.campaign") for v in vars(module).values())
    tools = (kind for kind in Command.members.values() if issubclass(kind, ToolCommand))
    named = {value for value in values if isinstance(value, Shelf)}
    return named | {tool_shelf(tool.tool, tool.state_type) for tool in tools}


def stored():
    """Records, commands, events and tracks, with every dataclass and enum inside them."""
    yield "shelves all", [shelf.name for shelf in shelves()]
    waiting = [Play, *(shelf.shape for shelf in shelves())]
    for family in (Command, Event, Question, Track):
        for kind, member in family.members.items():
            waiting += _inside(member)
            yield f"{family.__name__.lower()} {kind}", [f.name for f in dataclasses.fields(member)]
    seen = set()
    while waiting:
        shape = waiting.pop()
        waiting += get_args(shape)
        if isinstance(shape, type) and shape not in seen:
            seen.add(shape)
            if issubclass(shape, Enum):
                yield f"values {shape.__name__}", [str(member.value) for member in shape]
            elif dataclasses.is_dataclass(shape):
                waiting += _inside(shape)
                yield f"fields {shape.__name__}", [f.name for f in dataclasses.fields(shape)]


def _inside(shape):
    hints = get_type_hints(shape)
    return [hints[field.name] for field in dataclasses.fields(shape)]


def surface():
    found = {}
    for name, words in (*library(), *command_line(), *routes(), *stored()):
        found.setdefault(name, set()).update(words)
    return found


def recorded():
    lines = (line.split() for line in RECORD.read_text("utf-8").splitlines())
    return {f"{kind} {name}": set(words) for kind, name, *words in lines}


if __name__ == "__main__":
    # Only ever adds: what was promised once stays on the record.
    promised = surface()
    for name, words in recorded().items():
        promised.setdefault(name, set()).update(words)
    lines = (" ".join([name, *sorted(words)]) for name, words in sorted(promised.items()))
    RECORD.write_text("\n".join(lines) + "\n", "utf-8")

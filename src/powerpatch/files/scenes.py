"""Checking every name in an encounter file, so that a bad one is refused with its line."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from powerpatch.files.nodes import Items, LineRefusal, Node, Pairs, Scalar, on_line
from powerpatch.files.problems import Gathering
from powerpatch.files.words import bare
from powerpatch.rules.combat.turns.rehearsal import Fault, rehearse
from powerpatch.rules.encounter import Encounter, with_occupants
from powerpatch.rules.settings import Settings

SCENE_LISTS = ("zones", "distances", "openings", "countdowns", "goals", "chases")
_ANY_CAMPAIGN = Settings(mobs=True, forces=True)  # a file cannot know which options are on
_DESCRIPTIONS = ("character", "vehicle", "object")


def checked(parts: Mapping[str, Any], nodes: Mapping[str, Sequence[Node]], line: int) -> Encounter:
    """The encounter with these fields. `nodes` are the items of its lists, as they were written."""
    if any(entry.mob or entry.force for entry in with_occupants(parts["entries"])):
        import powerpatch.addons  # noqa: F401  (it says how they are mustered)
    if not _is_a_scene(parts):
        with on_line(line):
            return Encounter(**parts)
    rehearsal, gathering = rehearse(parts, _ANY_CAMPAIGN), Gathering()
    for fault in rehearsal.faults:
        at = _line_of(fault, nodes[fault.part][fault.position]) if fault.part else line
        gathering.add(LineRefusal(at, fault.message))
    gathering.refuse_any()
    assert rehearsal.encounter
    return rehearsal.encounter


def _is_a_scene(parts: Mapping[str, Any]) -> bool:
    """A plain fight is not lined up, which is slow for a crowd."""
    placed = (
        entry.zone or entry.aloft or entry.arrives_with or entry.orders
        for entry in with_occupants(parts["entries"])
    )
    return any(map(parts.get, SCENE_LISTS)) or any(placed)


def _line_of(fault: Fault, item: Node) -> int:
    """That of the value which the message quotes first, if it quotes one."""
    quoted = fault.message.partition("“")[2].partition("”")[0]
    return next((value.line for value in _values(item) if value.text == quoted != ""), item.line)


def _values(node: Node) -> Iterator[Scalar]:
    match node:
        case Scalar():
            yield node
        case Items():
            for item in node.items:
                yield from _values(item)
        case Pairs():
            for key, value in node.pairs:
                yield from () if bare(key.text) in _DESCRIPTIONS else _values(value)

"""Lining a scene up before its day, to say which of its parts would stop it from starting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_SCENE_TURNS
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns.muster import line_up, muster
from powerpatch.rules.combat.turns.staging import (
    checked_orders,
    countdown_named,
    with_chase,
    with_countdown,
    with_goal,
)
from powerpatch.rules.encounter import Encounter, Entry, with_occupants
from powerpatch.rules.scenes.orders import Orders
from powerpatch.rules.settings import Settings


class Fault(NamedTuple):
    message: str
    part: str = ""  # one of an encounter's lists; with none, the fault is the whole scene's
    position: int = 0


class Rehearsal(NamedTuple):
    fight: Fight  # as much as could be lined up
    encounter: Encounter | None = None  # if it has no faults
    faults: tuple[Fault, ...] = ()


def rehearse(parts: Mapping[str, Any], settings: Settings) -> Rehearsal:
    """`parts` are an encounter's fields. The real line-up decides; the rest only finds causes."""
    try:
        encounter = Encounter(**parts)
        return Rehearsal(line_up(encounter, settings), encounter)
    except Refusal as refusal:
        fight, faults = _part_by_part(parts, settings.overridden(parts.get("settings", {})))
        return Rehearsal(fight, None, tuple(faults or [Fault(str(refusal))]))


def _part_by_part(parts: Mapping[str, Any], settings: Settings) -> tuple[Fight, list[Fault]]:
    faults: list[Fault] = []

    def each(fight: Fight, part: str, add: Callable[[Fight, Any], Fight]) -> Fight:
        for position, item in enumerate(parts.get(part, ())):
            try:
                fight = add(fight, item)
            except Refusal as refusal:
                faults.append(Fault(str(refusal), part, position))
        return fight

    stage = Fight(parts["name"], settings)
    for part in ("zones", "distances", "openings"):
        stage = each(stage, part, partial(_mapped, part))
    already = len(faults)
    each(stage, "entries", _alone)
    at_fault = {fault.position for fault in faults[already:]}
    try:
        fight = _with_everyone(stage, parts["entries"], at_fault)
    except Refusal:
        return stage, faults
    fight = each(fight, "countdowns", with_countdown)
    # A countdown with a fault of its own is no fault of those who name it.
    unsound = {parts["countdowns"][f.position].name for f in faults if f.part == "countdowns"}
    each(fight, "entries", lambda fight, entry: _waiting(fight, entry, unsound))
    each(fight, "entries", _obeying)
    fight = each(fight, "goals", lambda f, goal: f if goal.stop in unsound else with_goal(f, goal))
    return each(fight, "chases", with_chase), faults


def _mapped(part: str, fight: Fight, item: object) -> Fight:
    grown: dict[str, Any] = {part: (*getattr(fight.map, part), item)}
    return replace(fight, map=replace(fight.map, **grown))


def _obeying(fight: Fight, entry: Entry) -> Fight:
    for one in with_occupants([entry]):
        checked_orders(fight, one.orders or Orders())
    return fight


def _alone(stage: Fight, entry: Entry) -> Fight:
    muster(stage, [_untied(entry)], {})
    return stage


def _waiting(fight: Fight, entry: Entry, unsound: set[str]) -> Fight:
    if entry.arrives_with and entry.arrives_with not in unsound:
        countdown_named(fight, entry.arrives_with)
    return fight


def _with_everyone(stage: Fight, entries: Sequence[Entry], at_fault: set[int]) -> Fight:
    """Those at fault come too, plainly, so that a goal can still name them."""
    mended = [_plain(entry) if at in at_fault else entry for at, entry in enumerate(entries)]
    return muster(stage, list(map(_untied, mended)), {})


def _plain(entry: Entry) -> Entry:
    aboard = tuple(map(_plain, entry.occupants))
    return replace(entry, zone="", aloft=False, attack="", mob=0, force=0, occupants=aboard)


def _untied(entry: Entry) -> Entry:
    """Countdowns and orders are checked after everyone is mustered, since they can name anyone."""
    entry = replace(entry, orders=None, occupants=tuple(map(_untied, entry.occupants)))
    return replace(entry, arrives=MAX_SCENE_TURNS, arrives_with="") if entry.arrives_with else entry

"""What happens in a fight, or between fights. People are named by their ids."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from powerpatch.base.references import CombatantId
from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.rules.combat.state.harm import Harm


@dataclass(frozen=True)
class TurnBegan(Event):
    turn: int


@dataclass(frozen=True)
class Struck(Event):
    """An attack and what came of it. With no attacker it is a fall, a wall or the like."""

    attacker: CombatantId
    target: CombatantId
    using: str
    hit: Degree | None  # none when there was no roll to hit
    damage: Degree | None  # none on a miss
    harm: Harm
    turned_lethal: bool = False
    pulled: bool = False
    slipped_through: bool = False  # past an active defense
    area: bool = False


@dataclass(frozen=True)
class Hurled(Event):
    """Knocked back, or tossed by someone, over a distance on the Area of Effect table."""

    who: CombatantId
    distance: int
    by: CombatantId = ""


@dataclass(frozen=True)
class Collapsed(Event):
    """How long someone is out, or has to live. `None` has no end."""

    who: CombatantId
    turns: int | None
    dying: bool = False


@dataclass(frozen=True)
class EffectBegan(Event):
    who: CombatantId
    effect: str
    source: CombatantId
    turns: int | None
    power: str = ""  # where that has another name than its effect


@dataclass(frozen=True)
class Corrected(Event):
    who: CombatantId
    what: str
    value: str
    was: str = ""  # kept only for a label


class Deed(StrEnum):
    FIGHT_BEGAN = "fight-began"
    FIGHT_ENDED = "fight-ended"
    FIGHT_RESUMED = "fight-resumed"
    JOINED = "joined"
    REMOVED = "removed"
    CHANGED_SIDES = "changed-sides"
    SURRENDERED = "surrendered"
    FLED = "fled"
    CAPTURED = "captured"
    REJOINED = "rejoined"
    ACTS_TWICE = "acts-twice"
    PASSED = "passed"
    DELAYED = "delayed"
    EVADED = "evaded"
    CLEARED_HEAD = "cleared-head"
    IMPROVISED = "improvised"
    RELOADED = "reloaded"
    PICKED_UP = "picked-up"
    ROUSED = "roused"
    WOKE = "woke"
    DIED = "died"
    SPARED = "spared"
    STABILIZED = "stabilized"
    COUNTERED = "countered"
    CHARGED = "charged"
    TRICK_WORKED = "trick-worked"
    TRICK_FAILED = "trick-failed"
    GRAB_MISSED = "grab-missed"
    GRABBED = "grabbed"
    STRANGLED = "strangled"
    RELEASED = "released"
    BROKE_FREE = "broke-free"
    STILL_HELD = "still-held"
    DISARM_MISSED = "disarm-missed"
    DISARMED = "disarmed"
    STRUGGLING = "struggling"
    WON_WEAPON = "won-weapon"
    RESISTED = "resisted"
    EFFECT_ENDED = "effect-ended"
    STILL_UNDER = "still-under"
    CHANGED_HABITS = "changed-habits"
    ARRIVED = "arrived"
    VANISHED = "vanished"
    DISMISSED = "dismissed"
    TURNED = "turned"
    RETURNED = "returned"
    IMMUNE = "immune"
    TOOK_OFF = "took-off"
    LANDED = "landed"
    FELL = "fell"
    GAVE_UP_TRIP = "gave-up-trip"
    STOOD_BY = "stood-by"
    STEPPED_IN = "stepped-in"
    TOOK_LOOT = "took-loot"
    PUT_DOWN = "put-down"
    DROPPED = "dropped"
    STAYED = "stayed"


@dataclass(frozen=True)
class Did(Event):
    """A simple happening: who did what, to whom, with what."""

    deed: Deed
    who: CombatantId = ""
    other: CombatantId = ""
    thing: str = ""
    public_thing: str = ""  # an effect, as those who do not know its bearer call it


class Happening(StrEnum):
    FEAR_MASTERED = "fear-mastered"
    OVERCOME = "overcome"
    HELD_OFF = "held-off"
    NOT_HELD_OFF = "not-held-off"
    ILLNESS_HELD = "illness-held"
    ILLNESS_WORSE = "illness-worse"
    LOST_GIZMO = "lost-gizmo"
    SNATCHED = "snatched"
    SNATCH_MISSED = "snatch-missed"
    SUITING_UP = "suiting-up"
    REGAINED_GIZMO = "regained-gizmo"
    TRANSFORMED = "transformed"
    CHANGED_BACK = "changed-back"
    CHANTED = "chanted"
    PREPARED = "prepared"
    RITUAL_BEGAN = "ritual-began"
    RITUAL_COMPLETE = "ritual-complete"
    RITUAL_BROKEN = "ritual-broken"
    SWITCHED_OFF = "switched-off"
    SWITCHED_ON = "switched-on"
    GADGET_HELD = "gadget-held"
    GADGET_FAILED = "gadget-failed"
    AID_WORKED = "aid-worked"
    AID_FAILED = "aid-failed"
    TENDED = "tended"
    CURED = "cured"
    NOT_CURED = "not-cured"
    RESURRECTED = "resurrected"
    NOT_RESURRECTED = "not-resurrected"
    HOSPITALIZED = "hospitalized"
    RESTING = "resting"
    NOT_RESTING = "not-resting"
    TIME_PASSED = "time-passed"


@dataclass(frozen=True)
class Happened(Event):
    """Who, to whom, with what, and for how long."""

    what: Happening
    who: CombatantId = ""
    other: CombatantId = ""
    thing: str = ""
    turns: int = 0


@dataclass(frozen=True)
class Attempted(Event):
    who: CombatantId
    task: str
    degree: Degree
    opponent: CombatantId = ""
    ad_hoc: bool = False  # `task` was typed, so it means no countdown, whatever it says

    @classmethod
    def at_countdown(cls, who: str, name: str, degree: Degree) -> Self:
        """A secret one is given no name."""
        return cls(who, f"to stop {name}" if name else "a task", degree)

    @property
    def countdown(self) -> str | None:
        """The name that `at_countdown` was given, if that made it."""
        found = None if self.ad_hoc else re.fullmatch("to stop (.+)|a task", self.task)
        return (found[1] or "") if found else None


@dataclass(frozen=True)
class Lifted(Event):
    who: CombatantId
    size: int
    degree: Degree


@dataclass(frozen=True)
class Summoned(Event):
    who: CombatantId
    power: str
    creatures: tuple[CombatantId, ...]
    turns: int | None
    labels: tuple[str, ...] = ()  # the creatures', who may never be on a saved roster


def summoners_in(events: Iterable[Event]) -> dict[CombatantId, CombatantId]:
    """Who brought in each creature."""
    summonings = (event for event in events if isinstance(event, Summoned))
    return {creature: event.who for event in summonings for creature in event.creatures}

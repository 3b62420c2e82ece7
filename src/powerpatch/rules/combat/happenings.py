"""What comes of tasks, vulnerabilities, treatment and the passing of time."""

from dataclasses import dataclass
from enum import StrEnum

from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event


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
    who: str = ""
    other: str = ""
    thing: str = ""
    turns: int = 0


@dataclass(frozen=True)
class Attempted(Event):
    who: str
    task: str
    degree: Degree
    opponent: str = ""


@dataclass(frozen=True)
class Lifted(Event):
    who: str
    size: int
    degree: Degree

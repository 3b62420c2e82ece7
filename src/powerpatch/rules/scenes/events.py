"""What happens to a scene, who goes where in it, and who is hidden or revealed."""

from dataclasses import dataclass
from enum import StrEnum

from powerpatch.base.references import CombatantId, CombatantIds
from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.rules.scenes.goals import Goal


@dataclass(frozen=True)
class Moved(Event):
    """With `actions_left`, it is still on its way. With `placed`, the GM put it there."""

    who: CombatantId
    to: str
    using: str = ""  # a movement power
    bringing: CombatantIds = ()
    actions_left: int = 0
    placed: bool = False


class Tick(StrEnum):
    SET = "set"
    CHANGED = "changed"
    WORKED_ON = "worked-on"
    STOPPED = "stopped"
    RAN_OUT = "ran-out"
    REMOVED = "removed"


@dataclass(frozen=True)
class CountdownNews(Event):
    what: Tick
    name: str
    secret: bool = False
    left: int = 0  # turns, or successes when it is worked on


@dataclass(frozen=True)
class GoalSet(Event):
    goal: Goal
    removed: bool = False


@dataclass(frozen=True)
class GoalNews(Event):
    """It is met or has failed, or else a success has left so many to go."""

    goal: Goal
    met: bool = False
    failed: bool = False
    left: int = 0


@dataclass(frozen=True)
class ClueFound(Event):
    """A goal that is met has shared a note."""

    title: str


@dataclass(frozen=True)
class Worked(Event):
    """A try at a goal's task, or at a door's lock."""

    who: CombatantId
    degree: Degree
    goal: Goal | None = None
    door: CombatantId = ""


@dataclass(frozen=True)
class DoorSet(Event):
    """The GM opens or shuts one."""

    door: CombatantId
    is_open: bool


@dataclass(frozen=True)
class SightChanged(Event):
    """Who has gone out of the players' sight, who has come into it, and what they find (Z9)."""

    lost: tuple[str, ...] = ()  # ids, by which no sentence names anyone
    gained: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()


@dataclass(frozen=True)
class SceneEdited(Event):
    """The GM's own bookkeeping, in words."""

    change: str


@dataclass(frozen=True)
class Concealed(Event):
    who: CombatantId
    hidden: bool


@dataclass(frozen=True)
class Aliased(Event):
    """With no `alias`, the players learn the true name."""

    who: CombatantId
    alias: str
    was: str


@dataclass(frozen=True)
class Annotated(Event):
    who: CombatantId


@dataclass(frozen=True)
class Opposed(Event):
    """All that a seat is told of a contest with someone hidden, whose outcome is a secret."""

    who: CombatantId
    degree: Degree  # for `who`

"""Countdowns: what happens in so many turns, unless it is stopped (S3)."""

from dataclasses import dataclass
from enum import StrEnum

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_SCENE_TURNS
from powerpatch.base.names import check_name
from powerpatch.base.references import CombatantId, PersonName, TraitName, ZoneName
from powerpatch.dice.rating import Rating
from powerpatch.rules.powers.tags import Tags, check_tags
from powerpatch.rules.scenes.tasks import SceneTask, check_successes


def check_turns(turns: int, what: str) -> None:
    if not 1 <= turns <= MAX_SCENE_TURNS:
        raise Refusal(f"{what} is from 1 to {MAX_SCENE_TURNS:,} turns, not {turns:,}.")


@dataclass(frozen=True)
class Stopper:
    """How a countdown is stopped: by breaking an object, by successes at a task, or by either."""

    breaking: PersonName = ""
    task: TraitName = ""  # the attribute or power that is rolled
    difficulty: Rating = Rating(1)
    successes: int = 1
    zone: ZoneName = ""  # where the task is done; by default, anywhere

    def __post_init__(self) -> None:
        if not self.breaking and not self.task:
            raise Refusal("A countdown is stopped by “breaking” an object, or by a “task”.")
        for name in filter(None, (self.breaking, self.task)):
            check_name(name)
        check_successes(self.successes)

    @property
    def work(self) -> SceneTask | None:
        return (
            SceneTask(self.task, self.difficulty, self.successes, self.zone) if self.task else None
        )


@dataclass(frozen=True)
class Countdown:
    """With nothing but a name and turns, it only announces itself. Arrivals can name it too."""

    name: str
    turns: int
    wins: str = ""  # a side
    damage: int | None = None  # lethal, with no dodge
    zone: ZoneName = ""  # who takes that damage; by default, everyone
    tags: Tags = ()  # of that damage
    stopped_by: Stopper | None = None
    secret: bool = False  # from players
    loses: str = ""  # a side, with no winner (S7)

    def __post_init__(self) -> None:
        check_name(self.name, "countdown's name")
        check_turns(self.turns, f"The countdown “{self.name}”")
        check_tags(self.tags)
        Rating(self.damage or 0)
        if self.wins and self.loses:
            raise Refusal(f"“{self.name}” either “wins” for a side or “loses” for one, not both.")
        if self.zone and self.damage is None:
            raise Refusal(f"“{self.name}” has a zone, but no damage to do there.")


class Ticking(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    RAN_OUT = "ran-out"


@dataclass(frozen=True)
class ActiveCountdown:
    """A countdown in a fight."""

    countdown: Countdown
    last_turn: int  # it runs out as this one ends
    state: Ticking = Ticking.RUNNING
    successes: int = 0
    objects: tuple[CombatantId, ...] = ()  # the ids of what must be broken to stop it

    @property
    def name(self) -> str:
        return self.countdown.name

    @property
    def is_running(self) -> bool:
        return self.state is Ticking.RUNNING

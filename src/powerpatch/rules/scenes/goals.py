"""Goals: ways for a side to win other than by being the last one standing (S4)."""

from dataclasses import dataclass

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.base.references import CombatantId, CountdownName, NoteTitle, PersonName, ZoneName
from powerpatch.rules.scenes.countdowns import check_turns
from powerpatch.rules.scenes.tasks import SceneTask


@dataclass(frozen=True)
class Goal:
    """One way to win. A name covers all its copies."""

    side: str
    defeat: PersonName = ""  # someone, or an object to break
    hold_out: int | None = None  # to the end of this turn
    rescue: PersonName = ""  # as `bring`, said of people
    to: ZoneName = ""  # the zone to bring them to
    escape: PersonName = ""  # someone who must get away in a chase
    stop: CountdownName = ""  # a countdown
    other: str = ""  # anything else, in words: the GM says when it is met
    secret: bool = False  # from players
    bring: PersonName = ""  # bystanders, portable objects or fighters of its own, alive or unbroken
    at_least: int | None = None  # of those whom it names; by default, all
    task: SceneTask | None = None
    name: str = ""  # what a task is called, such as “Read the ledger”
    wins: bool = True  # or it is met without ending the scene, as one clue of several is
    note: NoteTitle = ""  # the title of one that is shared with the players once it is met
    is_object: bool = False  # what is to be defeated: found out as the goal enters a fight

    def __post_init__(self) -> None:
        check_name(self.side, "side's name")
        ways = (self.defeat, self.rescue, self.bring, self.escape, self.stop, self.other)
        if sum(map(bool, (*ways, self.task))) + (self.hold_out is not None) != 1:
            raise Refusal(
                f"A goal for {self.side} needs exactly one of “defeat”, “hold_out”, “rescue”, "
                "“bring”, “escape”, “task”, “stop” and “other”."
            )
        for words in filter(None, (*ways, self.name, self.note)):
            check_name(words, "goal")
        if self.hold_out is not None:
            check_turns(self.hold_out, "Holding out")
        if self.bring and not self.to:
            raise Refusal(f"Say which zone to bring {self.bring} “to”.")
        if bool(self.brought) != bool(self.to):
            raise Refusal("A rescue needs both whom to “rescue” and the zone to bring them “to”.")
        if self.at_least is not None and not (self.subject and self.at_least > 0):
            raise Refusal("“at_least” counts, from 1, those whom a goal names.")
        if self.name and not self.task:
            raise Refusal(f"Only a task has a “name”, and the goal “{self.name}” has no “task”.")

    @property
    def brought(self) -> str:
        return self.rescue or self.bring

    @property
    def task_name(self) -> str:
        if self.name or not self.task:
            return self.name
        return f"{self.task.rolled} task" + (self.task.zone and f" in {self.task.zone}")

    @property
    def subject(self) -> str:
        """The name of whoever it is about, if it is about anyone."""
        return self.defeat or self.brought or self.escape


@dataclass(frozen=True)
class ActiveGoal:
    """A goal in a fight."""

    goal: Goal
    subjects: tuple[CombatantId, ...] = ()  # the ids that its name covers, arrivals too
    met: bool = False
    declared: bool = False  # it is met for good: the GM has ruled so, or its turns are held out
    failed: bool = False  # it can no longer be met
    successes: int = 0

    @property
    def is_open(self) -> bool:
        return not (self.met or self.failed)

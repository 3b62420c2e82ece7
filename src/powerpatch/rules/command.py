"""What a user can ask for. Every command is stored, replayed, explained and undone alike."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar, Generic, TypeVar

from powerpatch.base.references import OneOrMore, fields_holding
from powerpatch.base.tagged import Tagged
from powerpatch.dice.table import Table

S = TypeVar("S")

Someone = Annotated[str, "a combatant, by id or by label"]
SomePeople = Annotated[tuple[Someone, ...], OneOrMore]


class Command(Tagged, ABC, family=True):
    """A frozen dataclass whose fields are also its form fields and its JSON keys."""

    # A fight command may, if it needs no order of play and changes only what the cast keeps.
    works_between_fights: ClassVar[bool] = False

    @classmethod
    def people_fields(cls) -> tuple[str, ...]:
        """The fields that hold `Someone`, or several."""
        return fields_holding(cls, Someone)

    @classmethod
    def subject_field(cls) -> str:
        """The field for whoever gives it, or else for whoever it is about. There may be none."""
        usual = ("actor", "who", "targets", "target")
        return next((name for name in usual if name in cls.people_fields()), "")

    @property
    def people_named(self) -> list[str]:
        values = (getattr(self, name) for name in self.people_fields())
        each = (value if isinstance(value, tuple) else (value,) for value in values)
        return [who for several in each for who in several if who]

    @property
    @abstractmethod
    def scope(self) -> str:
        """The fight, character or tool whose revision and undo history this belongs to."""

    @property
    def is_aside(self) -> bool:
        """Whether it is no move in the game, and so leaves a late reroll on offer."""
        return False


class ToolCommand(Command, Generic[S], abstract=True):
    """A command on a tool that keeps one value of its own, which starts as `state_type()`."""

    tool: ClassVar[str]
    state_type: ClassVar[type]

    @property
    def scope(self) -> str:
        return self.tool

    @abstractmethod
    def apply(self, state: S, table: Table) -> S: ...

"""Commands on the campaign's own records, and on the one value that a stand-alone tool keeps."""

from abc import abstractmethod
from typing import Self, TypeVar

from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.table import Table
from powerpatch.rules.command import Command


class RecordCommand(Command, abstract=True):
    """Reads and writes any records. If it refuses or pauses, its writes are rolled back."""

    def addressed(self, records: Records) -> Self:
        """With the id in place of any name that decides its scope."""
        return self

    def scopes_ended(self, records: Records) -> list[str]:
        """Others that nobody will see again, and so in which nothing may be left paused."""
        return []

    @abstractmethod
    def run(self, records: Records, table: Table) -> None: ...


S = TypeVar("S")


def tool_shelf(tool: str, state_type: type[S]) -> Shelf[S]:
    return Shelf(f"tool:{tool}", state_type)

"""Alien and divine peoples, which the GM defines once for any number of characters."""

from dataclasses import dataclass

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.cast.members import CAST
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.store.records import Records, Shelf, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.character import Race

RACES = Shelf("race", Race)


def race_id(records: Records, id_or_name: str) -> str:
    names = {id: race.name for id, race in records.all(RACES).items()}
    return id_named(names, id_or_name, "race called")


@dataclass(frozen=True, kw_only=True)
class DefineRace(RecordCommand):
    """Add a race, or change the one that it `replaces`. Characters keep their own copies."""

    race: Race
    replaces: str = ""

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        id = race_id(records, self.replaces) if self.replaces else RACES.new_id()
        name = self.race.name
        if any(folded(r.name) == folded(name) for i, r in records.all(RACES).items() if i != id):
            raise Refusal(f"There is already a race called {name}.")
        if len({folded(power.name) for power in self.race.powers}) < len(self.race.powers):
            raise Refusal(f"Each power of the {name} needs a name of its own.")
        records.put(RACES, self.race, id)
        table.note(Kept("Defined the race", (name,)))


@dataclass(frozen=True, kw_only=True)
class RemoveRace(RecordCommand):
    """Stop offering a race. Characters keep their own copies."""

    race: str

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        id = race_id(records, self.race)
        table.note(Kept("Removed the race", (records.get(RACES, id).name,)))
        records.delete(RACES, id)

"""Bringing the people of a prepared encounter into the fight that is under way."""

from dataclasses import dataclass, replace

from powerpatch.base.names import find_named
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.encounters import (
    ENCOUNTERS,
    check_still_to_come,
    prepared_encounter,
)
from powerpatch.campaign.play.fights import Join, fight_in_progress
from powerpatch.campaign.store.records import Records, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.encounter import Encounter


@dataclass(frozen=True, kw_only=True)
class JoinGroup(RecordCommand):
    """Bring in the people of a prepared encounter, now or later.

    They come together, wherever and whenever that encounter had each of them.
    """

    group: str  # the encounter's name or id
    only: tuple[str, ...] | None = None  # these of its sides; by default, all
    side: str = ""  # that they fight for; by default, each keeps its own
    zone: str = ""  # by default, the first
    arrives: int | None = None
    arrives_with: str = ""

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        names = {id: saved.name for id, saved in records.all(ENCOUNTERS).items()}
        encounter = prepared_encounter(records, id_named(names, self.group, "prepared encounter"))
        sides = sides_of(encounter)
        if self.only is not None:
            sides = [find_named(sides, str, side, "side") for side in self.only]
        entries = tuple(
            replace(
                entry,
                side=self.side or entry.side,
                zone=self.zone,
                arrives=self.arrives,
                arrives_with=self.arrives_with,
            )
            for entry in encounter.entries
            if entry.side in sides
        )
        check_still_to_come(entries, fight_in_progress(records))
        Join(entries=entries).run(records, table)


def sides_of(encounter: Encounter) -> list[str]:
    return list(dict.fromkeys(entry.side for entry in encounter.entries))

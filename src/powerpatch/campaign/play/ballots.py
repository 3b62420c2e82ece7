"""Carrying the group's vote from the virtual-roll tool into a Powergame fight."""

from dataclasses import dataclass

from powerpatch.addons.powergame.virtual_rolls import AssignFace
from powerpatch.addons.virtual.commands import VIRTUAL, VirtualRolls
from powerpatch.campaign.command import RecordCommand, tool_shelf
from powerpatch.campaign.play.fights import run_in_fight
from powerpatch.campaign.store.records import Records
from powerpatch.dice.pool import SIDES
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.fight import FIGHT

VIRTUAL_ROLLS = tool_shelf(VIRTUAL, VirtualRolls)


@dataclass(frozen=True, kw_only=True)
class AssignVotedFace(RecordCommand):
    """Close the group's vote on a face, and assign that face to someone's next roll."""

    target: str
    purpose: Purpose = Purpose.ATTACK

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        state, face = records.one(VIRTUAL_ROLLS).counted(SIDES, table)
        records.put(VIRTUAL_ROLLS, state)
        assign = AssignFace(target=self.target, purpose=self.purpose, face=face)
        run_in_fight(records, assign, table)

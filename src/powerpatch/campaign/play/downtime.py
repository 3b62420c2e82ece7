"""Between fights: the cast's tasks and treatment, and the campaign clock."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import MEMBERS, Member, active_members, member_id
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.fights import (
    find_fight,
    find_fight_in_progress,
    save_fight,
    save_members,
    scene_of,
)
from powerpatch.campaign.store.log_search import LogSearch
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.table import Table
from powerpatch.rules import duration
from powerpatch.rules.characters.traits import VulnerabilityKind
from powerpatch.rules.clock import Clock, is_at_rest, run_clock
from powerpatch.rules.combat.commands.corrections import Correct
from powerpatch.rules.combat.commands.roster import EndFight
from powerpatch.rules.combat.events import Happened, Happening
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.command import Command

DOWNTIME = "downtime"
MOST_YEARS = 100

_CLOCK = Shelf("clock", Clock)


class Unit(StrEnum):
    TURNS = "turns"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    WEEKS = "weeks"
    MONTHS = "months"
    YEARS = "years"


_TURNS_IN = dict(zip(Unit, duration.UNIT_AT_LEVEL.values(), strict=True))


def time_now(records: Records, members: Iterable[Member]) -> int:
    """In turns since the campaign began. Fights have taken as long as anyone has spent in them."""
    fought = max((member.status.turns_fought for member in members), default=0)
    return records.one(_CLOCK).turns + fought


def clock_readings(records: Records) -> list[tuple[int, int]]:
    """The id of each entry that moved the clock, and the time in turns that it left."""
    changes = LogSearch(records.connection).changes(_CLOCK.name, scope=DOWNTIME)
    ends = ((id, places[-1]["after"]) for id, places in changes)
    return [(id, end["turns"] if isinstance(end, dict) else end) for id, end in ends]


def fight_under_way(records: Records) -> Fight | None:
    """The fight, unless it has been ended or decided."""
    fight = find_fight(records)
    return fight if fight and not fight.is_over else None


@dataclass(frozen=True, kw_only=True)
class BetweenFights(RecordCommand):
    """Give a fight command to members of the cast, outside any order of play."""

    command: Command

    scope = DOWNTIME

    @property
    def is_aside(self) -> bool:
        return self.command.is_aside

    def run(self, records: Records, table: Table) -> None:
        command, scene = self.staged(records)
        save_members(records, carry_out(command, scene, table).combatants)

    def staged(self, records: Records) -> tuple[FightCommand, Fight]:
        """The command, and a scene with everyone whom it names and those under their effects."""
        command = self.command
        if not (isinstance(command, FightCommand) and command.works_between_fights):
            raise Refusal(f"“{command.kind}” cannot be done between fights.")
        if isinstance(command, Correct) and (command.attributes or command.label):
            raise Refusal("Between fights, change a name or a rating by editing the character.")
        if isinstance(command, Action) and not command.actor:
            raise Refusal("Say who does this.")
        ids = [member_id(records, who) for who in command.people_named]
        fight = fight_under_way(records)
        if fight and (busy := [id for id in ids if id in fight]):
            raise Refusal(f"{fight[busy[0]].label} is in {fight.name}: do this there, or end it.")
        bearers = (id for id in _bearers(records, ids) if not (fight and id in fight))
        return command, _scene_around(records, [*ids, *bearers])


@dataclass(frozen=True, kw_only=True)
class AdvanceClock(RecordCommand):
    """Let time pass for the whole cast. A fight that is already decided is ended first."""

    amount: int
    unit: Unit = Unit.DAYS
    end_fight: bool = False  # even one that is still undecided

    scope = DOWNTIME

    def run(self, records: Records, table: Table) -> None:
        turns = self.amount * _TURNS_IN[self.unit]
        if not 0 < turns <= MOST_YEARS * duration.YEAR:
            raise Refusal(f"The clock moves on by one turn to {MOST_YEARS} years at a time.")
        if fight := find_fight_in_progress(records):
            if not (fight.is_over or self.end_fight):
                raise Refusal(
                    f"{fight.name} is still being fought, and time passes there turn by turn. "
                    "End the fight to move the clock."
                )
            save_fight(records, EndFight().apply(fight, table))
        members = active_members(records)
        start, end = records.one(_CLOCK).turns, time_now(records, members.values()) + turns
        table.note(Happened(Happening.TIME_PASSED, turns=turns))
        scene = _scene_around(records, restless(members))
        save_members(records, run_clock(scene, start, end, table).combatants)
        records.put(_CLOCK, Clock(end))


def restless(members: dict[str, Member]) -> list[str]:
    """Those for whom time changes something."""
    return [id for id, member in members.items() if _ages(member)]


def _ages(member: Member) -> bool:
    ill = any(v.kind is VulnerabilityKind.ILLNESS for v in member.character.vulnerabilities)
    return ill or not is_at_rest(member.status)


def _bearers(records: Records, sources: list[str]) -> list[str]:
    members = active_members(records).items()
    return [id for id, m in members if any(a.source in sources for a in m.status.effects)]


def _scene_around(records: Records, ids: list[str]) -> Fight:
    """With whoever keeps up an effect on them, or the effect would end as if they had gone."""
    scene = scene_of(records, ids)
    sources = {a.source for c in scene.combatants for a in c.status.effects}.difference(ids)
    absent = [id for id in sorted(sources) if records.find(MEMBERS, id) is not None]
    return _scene_around(records, ids + absent) if absent else scene

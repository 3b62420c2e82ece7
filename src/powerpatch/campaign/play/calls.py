"""“Everyone roll Wits”: the GM calls, and each hero answers when its player is ready.

Each answer has a scope of its own. So one player's real dice or E-point hold up nobody else, and
a reroll stays on offer until the call is closed.
"""

from dataclasses import dataclass, replace
from typing import Self

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import MEMBERS, heroes, member_id
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.downtime import BetweenFights, fight_under_way
from powerpatch.campaign.play.fights import run_in_fight
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.combat.commands.tasks import CalledTask
from powerpatch.rules.combat.state.fight import Fight

CALL = "call"


@dataclass(frozen=True)
class Call:
    id: str
    using: Attribute
    rolled: dict[str, bool]  # by the id in the cast of each who is asked
    what: str = ""
    difficulty: Rating | None = None
    fixed: int | None = None

    def scope_of(self, who: str) -> str:
        return _scope(self.id, who)

    @property
    def scopes(self) -> list[str]:
        return list(map(self.scope_of, self.rolled))

    def task_for(self, who: str, boost: bool = False) -> CalledTask:
        return CalledTask(
            actor=who,
            using=self.using,
            what=self.what,
            difficulty=self.difficulty,
            fixed=self.fixed,
            boost=boost,
        )


_CALLS = Shelf("call", Call)


def open_call(records: Records) -> Call | None:
    return next(iter(records.all(_CALLS).values()), None)


def heroes_awake(records: Records) -> dict[str, str]:
    """The names, by id, of those who are asked unless the GM says otherwise."""
    return {id: m.character.name for id, m in heroes(records).items() if m.as_combatant(id).is_up}


@dataclass(frozen=True, kw_only=True)
class _Calling(RecordCommand, abstract=True):
    scope = CALL

    def scopes_ended(self, records: Records) -> list[str]:
        call = open_call(records)
        return call.scopes if call else []


@dataclass(frozen=True, kw_only=True)
class CallForRoll(_Calling):
    """Ask every conscious PC, or these `characters`, to roll. It closes any earlier call."""

    using: Attribute = Attribute.WITS
    what: str = ""  # a few words, which the players see
    difficulty: Rating | None = None  # rolled against each of them; by default, PL 1
    fixed: int | None = None  # a number to beat instead
    characters: tuple[str, ...] | None = None

    def addressed(self, records: Records) -> Self:
        """The log tells a call to all the heroes from one to some, which may be a secret."""
        is_to_all = self.characters and set(self.characters) - {""} == set(heroes_awake(records))
        return replace(self, characters=None) if is_to_all else self

    def run(self, records: Records, table: Table) -> None:
        named = heroes_awake(records) if self.characters is None else filter(None, self.characters)
        rolled = {member_id(records, who): False for who in named}
        if not rolled:
            raise Refusal("There is nobody to ask: choose at least one conscious character.")
        call = Call(_CALLS.new_id(), self.using, rolled, self.what, self.difficulty, self.fixed)
        asked = [records.get(MEMBERS, who).as_combatant(who) for who in rolled]
        for one in asked:  # whatever would be refused is refused to the GM, now
            task, stage = call.task_for(one.id), Fight("", combatants=(one,))
            task.trial(stage, task.actor_in(stage))
        if earlier := open_call(records):
            records.delete(_CALLS, earlier.id)
        records.put(_CALLS, call, call.id)
        names = tuple(one.label for one in asked)
        table.note(Kept(f"Called for {self.using.title()} from", names))


@dataclass(frozen=True, kw_only=True)
class CloseCall(_Calling):
    """Take the call for a roll off every screen. Its rerolls are no longer on offer."""

    def run(self, records: Records, table: Table) -> None:
        call = _still_open(records)
        records.delete(_CALLS, call.id)
        table.note(Kept("Closed the call for", (call.using.title(),)))


@dataclass(frozen=True, kw_only=True)
class AnswerCall(RecordCommand):
    """Make the roll that the GM has called for, in the fight if the character is in one."""

    member: str
    boost: bool = False  # an E-point for the extra PL
    call: str = ""  # the id of the call that was seen; by default, the open one

    @property
    def scope(self) -> str:
        return _scope(self.call, self.member)

    def addressed(self, records: Records) -> Self:
        call = self.call or _still_open(records).id
        return replace(self, call=call, member=member_id(records, self.member))

    def run(self, records: Records, table: Table) -> None:
        call, who = _still_open(records), self.member
        name = records.get(MEMBERS, who).character.name
        if call.id != self.call:
            raise Refusal("The GM has since called for another roll.")
        if who not in call.rolled:
            raise Refusal(f"{name} was not asked to roll.")
        if call.rolled[who]:
            raise Refusal(f"{name} has already rolled.")
        task, fight = call.task_for(who, self.boost), fight_under_way(records)
        if fight and who in fight:
            run_in_fight(records, task, table)
        else:
            BetweenFights(command=task).run(records, table)
        records.put(_CALLS, replace(call, rolled=call.rolled | {who: True}), call.id)


def _scope(call: str, who: str) -> str:
    return f"{CALL}:{call}:{who}"


def _still_open(records: Records) -> Call:
    call = open_call(records)
    if call is None:
        raise Refusal("The GM is not calling for a roll.")
    return call

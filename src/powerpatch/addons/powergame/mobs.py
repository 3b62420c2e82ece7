"""Mobs: identical NPCs who share piles of damage (Y1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from powerpatch.addons.checks import check_option
from powerpatch.addons.piles.pile import PileChoice, Piles
from powerpatch.base.errors import Refusal
from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Blow, Condition, Harm, Outcome, Victim
from powerpatch.rules.command import Someone
from powerpatch.rules.encounter import Entry

_POINTS = {Degree.SUCCESS: 1, Degree.CRITICAL: 2}


@dataclass(frozen=True)
class MobPiled(Event):
    who: str
    piles: tuple[int, ...]
    standing: int


@dataclass(frozen=True)
class MobFormed(Event):
    who: str
    standing: int
    piles: int  # 0 when they go back to being tracked singly


@dataclass(frozen=True)
class MobMember(Victim):
    room: int  # the points that would overflow the pile which takes this hit

    outcomes = (Outcome.MISS, Outcome.UNHARMED, Outcome.DAMAGED, Outcome.KNOCKED_OUT)

    def harm(self, blow: Blow) -> Harm:
        """`loss` is what the pile gains. A double critical fills it."""
        if not blow.degree.won:
            return Harm(Outcome.UNHARMED)
        points = _POINTS.get(blow.degree, self.room)
        return Harm(Outcome.KNOCKED_OUT if points >= self.room else Outcome.DAMAGED, loss=points)


@dataclass(frozen=True)
class Mob(Body):
    """Every member holds the same piles. One who drops is out for good, and a plain body again."""

    piles: Piles = Piles()
    pick: PileChoice = PileChoice.ALTERNATE

    def drops_at(self, owner: Combatant) -> int:
        return self.health_level(owner) + 1

    def piles_for(self, standing: int) -> Piles:
        """Members can also leave without a hit, and there are never more piles than members."""
        return self.piles.resized(min(len(self.piles.damage), standing))

    def victim(self, fight: Fight, owner: Combatant) -> Victim:  # type: ignore[override]
        if not owner.is_up:
            return super().victim(fight, owner)
        piles = self.piles_for(len(fellows(fight, owner)))
        return MobMember(max(self.drops_at(owner) - piles.damage[piles.place(self.pick)], 1))

    def take(self, fight: Fight, owner: Combatant, harm: Harm, table: Table) -> Fight:
        if not owner.is_up:
            return super().take(fight, owner, harm, table)
        standing = len(fellows(fight, owner))
        before = self.piles_for(standing)
        piles, drops = before.struck(harm.loss, self.drops_at(owner), standing, self.pick)
        table.note(MobPiled(owner.id, piles.damage, standing - drops))
        if drops:
            fight = fight.with_combatants(owner.with_track(replace(self, condition=Condition.OUT)))
        # One pile is kept after the last member falls, in case the GM stands someone up again.
        return _sharing(fight, owner, piles if piles.damage else Piles(), self.pick)


def fellows(fight: Fight, member: Combatant) -> list[Combatant]:
    """The copies that are still fighting, and `member` itself."""
    return [c for c in _copies(fight, member) if c.is_fighting or c.id == member.id]


def muster_mob(fight: Fight, entry: Entry, copies: Sequence[str]) -> Fight:
    if len(copies) < 2:
        raise Refusal(f"A mob needs a count of 2 or more, and {entry.character.name} has 1.")
    mob = Mob(piles=Piles.fresh(entry.mob, len(copies)))
    return fight.with_combatants(*(fight[who].with_track(mob) for who in copies))


@dataclass(frozen=True, kw_only=True)
class FormMob(FightCommand):
    """Make someone's fellow copies a mob, or change its piles. With 0 piles it disbands."""

    target: Someone
    piles: int = 1
    pick: PileChoice = PileChoice.ALTERNATE

    def apply(self, fight: Fight, table: Table) -> Fight:
        member = fight[self.target]
        if not member.group or not isinstance(member.track, Body):
            raise Refusal(f"{member.label} did not join as one of several copies of a person.")
        if self.pick.isdecimal():
            raise Refusal("A mob’s hits alternate, or go to the most damaged or freshest pile.")
        standing = [c for c in _copies(fight, member) if c.is_up]
        table.note(MobFormed(member.id, len(standing), self.piles))
        if not self.piles:
            mobbed = (c for c in _copies(fight, member) if isinstance(c.track, Mob))
            return fight.with_combatants(*(c.with_track(Body(c.track.condition)) for c in mobbed))
        check_option(fight, "mobs")
        if not standing:
            raise Refusal(f"Nobody in {member.label}’s group is standing.")
        piles = Piles.fresh(self.piles, len(standing))
        if isinstance(old := standing[0].track, Mob):
            piles = old.piles.resized(len(piles.damage))
        fight = fight.with_combatants(*(c.with_track(Mob()) for c in standing))
        return _sharing(fight, member, piles, self.pick)


def _copies(fight: Fight, member: Combatant) -> list[Combatant]:
    return [c for c in fight.combatants if c.group == member.group]


def _sharing(fight: Fight, member: Combatant, piles: Piles, pick: PileChoice) -> Fight:
    return fight.with_combatants(
        *(
            c.with_track(replace(c.track, piles=piles, pick=pick))
            for c in _copies(fight, member)
            if isinstance(c.track, Mob)
        )
    )

"""A person's damage track: dazes, wounds, knockouts, the dying clock and healing."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from powerpatch.base.values import evolve
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import COSMIC_LEVEL, Modifier, Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.events import Collapsed, Deed, Did
from powerpatch.rules.combat.state.harm import Condition, Harm, Outcome, Person
from powerpatch.rules.combat.state.ratings import rating_of, regeneration_of
from powerpatch.rules.combat.state.track import Track
from powerpatch.rules.duration import MINUTE, roll_duration
from powerpatch.rules.healing import Care, Mended, Recovery

if TYPE_CHECKING:
    from powerpatch.rules.combat.state.combatant import Combatant
    from powerpatch.rules.combat.state.fight import Fight

WOUND = Modifier("wounded", -1)
DAZE = Modifier("dazed", -1)

_DAZE_REACHES = {Purpose.ATTACK, Purpose.TASK, Purpose.STRUGGLE}  # D2
_WOUND_REACHES = _DAZE_REACHES | {Purpose.DODGE, Purpose.INITIATIVE}  # D3


def out_of_turn(pool: Pool) -> Pool:
    """A roll that answers someone else's action, which a daze does not reach (D2)."""
    return replace(pool, modifiers=tuple(m for m in pool.modifiers if m is not DAZE))


def health_lost(combatant: "Combatant", trait: Attribute | Power) -> tuple[Modifier, ...]:
    """Whatever rolls Health rolls what is left of it."""
    lost = combatant.track.lost if isinstance(combatant.track, Body) else 0
    return (Modifier("Health lost", -lost),) if lost and trait is Attribute.HEALTH else ()


@dataclass(frozen=True)
class Body(Track):
    lost: int = 0  # Health PLs
    wounded: bool = False
    dazes: int = 0
    turns_left: int | None = None  # whole turns after this one, until waking or death
    rousable: bool = False  # out from non-lethal damage, so that anyone can wake it
    first_aid_used: bool = False  # since the last wound (D6)
    recovery: Recovery = Recovery()

    @property
    def needs_healing(self) -> bool:
        return (self.wounded or self.lost > 0) and self.condition is not Condition.DEAD

    @property
    def is_dazed(self) -> bool:
        return self.dazes > 0

    def health(self, owner: "Combatant") -> Rating | None:
        """Current Health with its pip, or `None` below PL 0 (D4)."""
        level = self.health_level(owner)
        return Rating(level, rating_of(owner, Attribute.HEALTH).pip) if level >= 0 else None

    def health_level(self, owner: "Combatant") -> int:
        level = rating_of(owner, Attribute.HEALTH).level - self.lost
        # Losing a power that raised Health does not by itself leave anyone dying.
        return max(level, 0) if self.condition is Condition.UP else level

    def victim(self, fight: "Fight", owner: "Combatant") -> Person:
        conscious = self.condition is Condition.UP
        return Person(self.health_level(owner), self.wounded, conscious, fight.spares(owner))

    def penalties(self, purpose: Purpose) -> tuple[Modifier, ...]:
        wound = (WOUND,) if self.wounded and purpose in _WOUND_REACHES else ()
        return (*wound, DAZE) if purpose in _DAZE_REACHES and self.dazes else wound

    def after_action(self) -> Self:
        return evolve(self, dazes=self.dazes - 1) if self.dazes else self

    def take(self, fight: "Fight", owner: "Combatant", harm: Harm, table: Table) -> "Fight":
        return fight.with_combatants(owner.with_track(self.harmed(owner, harm, table)))

    def harmed(self, owner: "Combatant", harm: Harm, table: Table) -> "Body":
        body = evolve(self, dazes=self.dazes + harm.dazes, lost=self.lost + harm.loss)
        if harm.outcome in (Outcome.WOUNDED, Outcome.WOUNDED_OUT, Outcome.DYING):
            body = evolve(body, wounded=True, first_aid_used=False, rousable=False)
            body = body.recovering(tended=0) if body.recovery.tended else body
        match harm.outcome:
            case Outcome.KNOCKED_OUT | Outcome.WOUNDED_OUT:
                body = body.knocked_out(owner, harm, table)
            case Outcome.DYING if self.condition is not Condition.DYING:
                body = body.dying(owner, table)
            case Outcome.DEAD:
                body = evolve(body, condition=Condition.DEAD, turns_left=None, rousable=False)
        return body

    def knocked_out(self, owner: "Combatant", harm: Harm, table: Table) -> "Body":
        """Out for 1D6+1 turns, or for 1D6 minutes after a pulled double critical (D4)."""
        if self.condition is not Condition.UP and not self.rousable:
            return self
        if harm.for_minutes:
            turns = table.timer(owner.id, "minutes out", unit=MINUTE)
        else:
            turns = table.timer(owner.id, "turns out", plus=1)
        turns = max(turns, self.turns_left or 0)
        table.note(Collapsed(owner.id, turns))
        rousable = harm.outcome is Outcome.KNOCKED_OUT
        return evolve(self, condition=Condition.OUT, turns_left=turns, rousable=rousable)

    def dying(self, owner: "Combatant", table: Table) -> "Body":
        """Below Health 0, with the Duration of the original Health to live (D5)."""
        full = rating_of(owner, Attribute.HEALTH).level
        turns = roll_duration(full, owner.id, "time to live", table)
        table.note(Collapsed(owner.id, turns, dying=True))
        lost = self.lost if full == COSMIC_LEVEL else max(self.lost, full + 1)
        return replace(
            self,
            condition=Condition.DYING,
            lost=lost,
            wounded=True,
            turns_left=turns,
            rousable=False,
        )

    def stabilized(self) -> "Body":
        """No longer dying, but unconscious until healed back to Health 0 (D5)."""
        return evolve(self, condition=Condition.OUT, turns_left=None)

    def awake(self) -> "Body":
        return evolve(self, condition=Condition.UP, turns_left=None, rousable=False)

    def healed(self, owner: "Combatant", table: Table) -> "Body":
        """One Health PL back. It stops the dying, and at Health 0 the stable wake up (D5)."""
        body = self.stabilized() if self.condition is Condition.DYING else self
        if self.lost > 1:
            body = evolve(body, lost=self.lost - 1)
        else:
            body = evolve(body, lost=0, wounded=False, first_aid_used=False, recovery=Recovery())
        table.note(Mended(owner.id, whole=not body.needs_healing))
        stable = body.condition is Condition.OUT and body.turns_left is None
        if stable and body.health(owner):
            table.note(Did(Deed.WOKE, owner.id))
            return body.awake()
        if self.condition is Condition.DYING:
            table.note(Did(Deed.STABILIZED, owner.id))
        return body

    def period_over(self, owner: "Combatant", table: Table) -> "Body":
        """Healed by a PL, with the next period still to be rolled."""
        return self.recovering(turns_left=None, rolled_with=0).healed(owner, table)

    def recovering(self, **changes: Any) -> "Body":
        return evolve(self, recovery=replace(self.recovery, **changes))

    def elapse(self, fight: "Fight", owner: "Combatant", turns: int, table: Table) -> "Body":
        """Healing periods run one after another, though a turn of a fight heals only one PL."""
        body = self if fight.is_under_way else self._at_ease(fight, owner, turns, table)
        while body.needs_healing and (recovery := body._period(fight, owner, table)):
            wait = recovery.turns_left or 0
            body = evolve(body, recovery=recovery)
            if wait > turns:
                body = body.recovering(turns_left=wait - turns)
                break
            if wait:
                body, turns = body._count_down(fight, owner, wait, table), turns - wait
            if body.needs_healing:
                body = body.period_over(owner, table)
            if fight.is_under_way:
                break
        return body._count_down(fight, owner, turns, table)

    def _at_ease(self, fight: "Fight", owner: "Combatant", turns: int, table: Table) -> "Body":
        """Between fights, dazes wear off and a spared hero stops bleeding."""
        body = evolve(self, dazes=max(self.dazes - turns, 0)) if self.dazes else self
        if body.condition is Condition.DYING and fight.spares(owner):
            table.note(Did(Deed.STABILIZED, owner.id))
            return body.stabilized()
        return body

    def _period(self, fight: "Fight", owner: "Combatant", table: Table) -> Recovery | None:
        """The healing that is going on, if any. Rest does nothing in a fight, or for the dying."""
        recovery, power = self.recovery, regeneration_of(owner)
        if not fight.is_under_way:
            power = max(power, recovery.tended)
        unrested = recovery.care is Care.NONE or self.condition is Condition.DYING
        if (fight.is_under_way or unrested) and not power:
            return None
        return recovery.rolled(owner.id, power, table) if recovery.needs_roll(power) else recovery

    def _count_down(self, fight: "Fight", owner: "Combatant", turns: int, table: Table) -> "Body":
        if self.turns_left is None:
            return self
        if not fight.runs_out(self.turns_left, turns):
            return evolve(self, turns_left=self.turns_left - turns)
        if self.condition is Condition.OUT:
            table.note(Did(Deed.WOKE, owner.id))
            return self.awake()
        if fight.spares(owner):
            return evolve(self, turns_left=0)
        table.note(Did(Deed.DIED, owner.id))
        return evolve(self, condition=Condition.DEAD, turns_left=None)

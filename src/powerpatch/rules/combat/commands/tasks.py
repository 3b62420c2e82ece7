"""Tasks: any rating against a difficulty or another character (Basic Task Resolution)."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, folded
from powerpatch.dice.contest import WON_OR_NOT, Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier, Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.combat.attacks.contests import Contender, adjustment, contend
from powerpatch.rules.combat.attacks.reach import check_contact
from powerpatch.rules.combat.events import Attempted, Lifted
from powerpatch.rules.combat.state.body import health_lost, out_of_turn
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.ratings import find_trait, pool_of, rating_of
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.command import Someone
from powerpatch.rules.tables.lookup import size_of

_ASSISTED = Modifier("assisted", -1)
_HIGHEST_FIXED = 999


class TaskSkill(StrEnum):
    FAMILIAR = "familiar"
    UNFAMILIAR = "unfamiliar"
    SPECIALIZED = "specialized"  # and not on the character's list


_PENALTIES = {
    TaskSkill.UNFAMILIAR: Modifier("unfamiliar", -1),
    TaskSkill.SPECIALIZED: Modifier("specialized", -2),
}


class TaskRolls(NamedTuple):
    ours: Pool
    theirs: Pool
    opponent: str = ""  # who rolls `theirs`, unless it is a difficulty


def talents_of(sheet: Sheet) -> list[str]:
    return [thing for thing in sheet.good_things if folded(thing).startswith("natural talent")]


def task_pool(
    actor: Combatant, trait: Attribute | Power, skill: TaskSkill = TaskSkill.FAMILIAR
) -> Pool:
    """Skills rest on basic attributes; a power or superskill is always familiar (B6)."""
    pool = pool_of(actor, trait, Purpose.TASK).modified(*health_lost(actor, trait))
    if skill is TaskSkill.FAMILIAR or isinstance(trait, Power):
        return pool
    if not trait.is_basic:
        raise Refusal(f"A skill cannot be based on {trait.capitalize()}.")
    penalty = _PENALTIES[skill]
    if skill is TaskSkill.SPECIALIZED and rating_of(actor, trait).level + penalty.levels < 0:
        raise Refusal(
            f"{actor.label} cannot even try a specialized skill with {trait.capitalize()} below 2."
        )
    return pool.modified(penalty)


@dataclass(frozen=True, kw_only=True)
class Effort(Action, abstract=True):
    """An action that is one task roll."""

    assisted: bool = False  # by any number of helpers (B6)
    boost: bool = False  # an E-point for the extra PL
    adjust: int = 0  # PLs that the GM adds to the actor's roll, or takes off
    reason: str = ""  # for that

    works_between_fights = True
    alike: ClassVar[frozenset[Degree]] = WON_OR_NOT  # unless the GM makes something of the degree

    @abstractmethod
    def trial(self, fight: Fight, actor: Combatant) -> TaskRolls:
        """What is rolled against what, or a refusal if it cannot be tried."""

    @abstractmethod
    def result(self, fight: Fight, actor: Combatant, degree: Degree, table: Table) -> Fight: ...

    @property
    def patient(self) -> str:
        """Whom it needs within arm's reach, if anyone (Z2)."""
        return ""

    def declared(self, fight: Fight, actor: Combatant) -> tuple[Fight, Contender, Contender]:
        """The two sides with any assistance, in a fight where the extra PL has been asked for."""
        ours, theirs, opponent = self.trial(fight, actor)
        if self.patient:
            check_contact(fight, actor, fight[self.patient], self.anyway)
        ours = ours.modified(*adjustment(self.adjust, self.reason))
        if self.assisted and theirs.fixed is not None:
            raise Refusal("Assistance lowers a PL, and a fixed number has none: lower the number.")
        if self.assisted:
            theirs = theirs.modified(_ASSISTED)
        if self.boost:
            actor.check_has_e_point()
            fight = fight.with_combatants(actor.with_boost(Purpose.TASK))
        task = Purpose.TASK
        return fight, Contender(actor.id, task, ours), Contender(opponent, task, theirs)

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        if self.patient:
            fight = self.lay_hands_on(fight, actor, self.patient, table)
        fight, degree = contend(*self.declared(fight, fight[actor.id]), table, self.alike)
        actor = fight[actor.id]
        if self.boost:  # it lapses if it had nothing to add
            boosts = tuple(boost for boost in actor.status.boosts if boost is not Purpose.TASK)
            actor = actor.with_status(boosts=boosts)
        return self.result(fight.with_combatants(actor), actor, degree, table)


@dataclass(frozen=True, kw_only=True)
class Task(Effort):
    """Roll any attribute, power or superskill against a difficulty or another character."""

    using: str
    difficulty: Rating | None = None  # by default, PL 1
    fixed: int | None = None  # a number to beat, in place of a roll (B2)
    opponent: Someone = ""
    opposed_with: str = ""  # by default the same rating, if the opponent has it
    skill: TaskSkill = TaskSkill.FAMILIAR
    talent: bool = False  # the task is within its Natural talent, so counts as familiar
    what: str = ""  # a few words for the log

    alike = frozenset()

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return (self.using,)

    def trial(self, fight: Fight, actor: Combatant) -> TaskRolls:
        if self.talent and not talents_of(actor.sheet):
            raise Refusal(f"{actor.label} does not have the Good Thing “Natural talent”.")
        if self.what:
            check_name(self.what, "task's description")
        skill = TaskSkill.FAMILIAR if self.talent else self.skill
        ours = task_pool(actor, find_trait(actor, self.using), skill)
        return TaskRolls(
            ours, self._against(fight, actor), self.opponent and fight[self.opponent].id
        )

    def result(self, fight: Fight, actor: Combatant, degree: Degree, table: Table) -> Fight:
        trait, opponent = find_trait(actor, self.using), self.opponent and fight[self.opponent].id
        name = trait.name if isinstance(trait, Power) else trait.capitalize()
        table.note(Attempted(actor.id, self.what.strip() or name, degree, opponent, ad_hoc=True))
        return fight

    def _against(self, fight: Fight, actor: Combatant) -> Pool:
        if (self.difficulty is not None) + (self.fixed is not None) + bool(self.opponent) > 1:
            raise Refusal("A task has a difficulty, a fixed number or an opponent: choose one.")
        if self.opponent:
            return self._opposition(actor, fight[self.opponent])
        if self.fixed is None:
            return Pool(self.difficulty or Rating(1), "difficulty")
        if not 0 <= self.fixed <= _HIGHEST_FIXED:
            raise Refusal(f"A fixed number is from 0 to {_HIGHEST_FIXED}.")
        return Pool.of_total(self.fixed)

    def _opposition(self, actor: Combatant, opponent: Combatant) -> Pool:
        if opponent.id == actor.id:
            raise Refusal(f"{actor.label} needs someone else to compete with.")
        if not opponent.is_up:
            raise Refusal(f"{opponent.label} is {opponent.track.condition}, and cannot compete.")
        names = map(folded, (*Attribute, *(power.name for power in opponent.powers)))
        if not self.opposed_with and folded(self.using) not in names:
            raise Refusal(f"Say which rating {opponent.label} rolls against {self.using}.")
        trait = find_trait(opponent, self.opposed_with or self.using)
        return out_of_turn(task_pool(opponent, trait))


@dataclass(frozen=True, kw_only=True)
class CalledTask(Task, abstract=True):
    """A roll that the GM asks for. It is no action, so it neither suffers nor uses a daze (D2)."""

    free: bool = True

    def costs_an_action(self, fight: Fight, actor: Combatant) -> bool:
        return False

    def trial(self, fight: Fight, actor: Combatant) -> TaskRolls:
        trial = super().trial(fight, actor)
        return trial._replace(ours=out_of_turn(trial.ours))


@dataclass(frozen=True, kw_only=True)
class Lift(Effort):
    """Strength, or a power, against the Size of a load."""

    load: str  # a Size PL, or a weight such as `3 tons`
    using: str = Attribute.STRENGTH.value

    alike = frozenset()

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return (self.using,)

    def trial(self, fight: Fight, actor: Combatant) -> TaskRolls:
        size = Pool(Rating(size_of(self.load)), "Size")
        return TaskRolls(task_pool(actor, find_trait(actor, self.using)), size)

    def result(self, fight: Fight, actor: Combatant, degree: Degree, table: Table) -> Fight:
        table.note(Lifted(actor.id, size_of(self.load), degree))
        return fight

"""Fighting a phobia, an affliction, an addiction, an illness or a substance (Vulnerabilities)."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.traits import Vulnerability
from powerpatch.rules.characters.traits import VulnerabilityKind as Kind
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.planning import check_target
from powerpatch.rules.combat.attacks.weaknesses import (
    RESISTED_WITH,
    contestable,
    exposure_to,
    fight_illness,
    plan_exposure,
    resist,
)
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.command import Someone


@dataclass(frozen=True, kw_only=True)
class FaceVulnerability(FightCommand):
    """Roll against a phobia, affliction, addiction, illness or substance. It takes no action."""

    who: Someone
    name: str = ""  # needed only by someone who has several
    using: Attribute | None = None
    non_lethal: bool = False  # a substance that only dazes or knocks out

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        victim = fight[self.who]
        weakness = self._weakness(victim)
        allowed = RESISTED_WITH[weakness.kind]
        attribute = self.using or allowed[0]
        if attribute not in allowed:
            names = " or ".join(choice.capitalize() for choice in allowed)
            raise Refusal(f"{weakness.title} is resisted with {names}.")
        if weakness.kind is Kind.SUBSTANCE:
            return self._expose(fight, victim, attribute, weakness, table)
        if weakness.kind is Kind.ILLNESS and victim.track.condition is not Condition.DEAD:
            return fight_illness(fight, victim.id, weakness, table)
        if not victim.is_up:
            raise Refusal(f"{victim.label} is {victim.track.condition}, and cannot resist.")
        return resist(fight, victim, attribute, weakness, table)

    def _weakness(self, victim: Combatant) -> Vulnerability:
        weaknesses = contestable(victim)
        if not weaknesses:
            raise Refusal(f"{victim.label} has no vulnerability with a PL to roll against.")
        if self.name:
            what = f"vulnerability of {victim.label}’s called"
            return find_named(weaknesses, lambda weakness: weakness.title, self.name, what)
        if len(weaknesses) > 1:
            raise Refusal(f"Say which: {' or '.join(weakness.title for weakness in weaknesses)}.")
        return weaknesses[0]

    def _expose(
        self, fight: Fight, victim: Combatant, using: Attribute, bane: Vulnerability, table: Table
    ) -> Fight:
        check_target(victim)
        attack = plan_exposure(fight, victim, bane, using)
        attack = replace(attack, lethal=not self.non_lethal, pulled=self.non_lethal)
        return inflict(fight, victim.id, exposure_to(bane), attack, table)

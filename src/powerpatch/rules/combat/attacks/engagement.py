"""Who shoots, who rolls and what stands between them: settled once for each attack."""

from dataclasses import dataclass

from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.platforms import (
    Mount,
    Platform,
    mount_of,
    platform_of,
    roller_for,
    shelter_of,
)
from powerpatch.rules.combat.attacks.reach import Span, out_of_reach, span_between
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import bearer_of
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.powers.tags import MENTAL, PHYSICAL


@dataclass(frozen=True)
class Engagement:
    attacker: Combatant
    target: Combatant
    option: AttackOption
    mount: Mount | None  # the vehicle that the weapon is part of
    roller: Combatant  # who throws the target's dice
    same_vehicle: bool
    around_attacker: Shelter
    around_target: Shelter
    span: Span

    @classmethod
    def of(
        cls, fight: Fight, attacker: Combatant, target: Combatant, option: AttackOption
    ) -> "Engagement":
        ours, theirs = platform_of(fight, attacker), platform_of(fight, bearer_of(fight, target))
        together = bool(ours and theirs and ours.owner.id == theirs.owner.id)
        return cls(
            attacker,
            target,
            option,
            mount=mount_of(fight, attacker, option),
            roller=roller_for(fight, target),
            same_vehicle=together,
            around_attacker=Shelter.OPEN if together else shelter_of(fight, attacker),
            around_target=Shelter.OPEN if together else shelter_of(fight, target),
            span=span_between(fight, attacker, target),
        )

    @property
    def shooter(self) -> Combatant:
        """Whose weapon and ammunition it is: the attacker's, or its vehicle's."""
        return self.mount.owner if self.mount else self.attacker

    @property
    def hull(self) -> Platform | None:
        """The target, if it is a vehicle."""
        return self.target.track if isinstance(self.target.track, Platform) else None

    @property
    def is_futile(self) -> bool:
        """Whether the target is immune (P8)."""
        kind = MENTAL if self.option.reach is Reach.MENTAL else PHYSICAL
        return self.target.is_immune_to((kind, *self.option.tags))

    @property
    def shortfall(self) -> str:
        """How it breaks a limitation or falls short, which the GM can overrule (P9, Z2)."""
        if self.option.power and (why := limitation_on(self.option.power, self.target)):
            return why
        return out_of_reach(self.attacker, self.target, self.option, self.span)

    def barrier(self, fight: Fight) -> str:
        """Why it cannot be made at all; empty if nothing is in the way."""
        attacker, target, option, mount = self.attacker, self.target, self.option, self.mount
        if any((grip.held, grip.weapon) == (attacker.id, option.name) for grip in fight.grips):
            return f"{attacker.label} must first win the struggle for the {option.name}."
        if option.reach is Reach.MENTAL and not target.track.is_person:
            advice = " Aim at someone inside." if self.hull else ""
            return f"{target.label} has no mind to attack.{advice}"
        if mount and self.same_vehicle:
            return f"{option.name} cannot be turned on {mount.owner.label} or those aboard."
        if mount and (why := mount.track.hindrance(fight, mount.owner, attacker, option)):
            return why
        if option.reach is Reach.MENTAL:
            return ""
        if self.around_target is Shelter.SEALED:
            return f"{target.label} is shut inside a vehicle. Attack the vehicle instead."
        if not mount and self.around_attacker is Shelter.SEALED:
            return f"{attacker.label} is shut inside a vehicle, and can only use its weapons."
        return ""


def limitation_on(power: Power, target: Combatant) -> str:
    """Why a power's limitation rules a target out; empty if it does not (P9)."""
    clause = target.exclusion_by(power.limits)
    return clause and f"{power.name} {clause}, which rules out {target.label}."


def obstacle(fight: Fight, attacker: Combatant, target: Combatant, option: AttackOption) -> str:
    """Why an attack cannot be made without the GM's leave; empty if it can."""
    engagement = Engagement.of(fight, attacker, target, option)
    return engagement.barrier(fight) or engagement.shortfall

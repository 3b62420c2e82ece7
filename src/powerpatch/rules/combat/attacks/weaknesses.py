"""Rolling against a vulnerability, and the tags that call for it (Vulnerabilities, P8)."""

from dataclasses import replace

from powerpatch.base.limits import MAX_NAME_LENGTH
from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.traits import Vulnerability
from powerpatch.rules.characters.traits import VulnerabilityKind as Kind
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.attacks.planning import plan_damage
from powerpatch.rules.combat.events import Happened, Happening
from powerpatch.rules.combat.state.body import health_lost
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.ratings import trait_pool
from powerpatch.rules.powers.effects import OVERCOME, ActiveEffect, Effect, Lasts
from powerpatch.rules.powers.tags import Tags

EXPOSURE = "the exposure"  # to a substance that has no name, or whose name is a secret
EXPOSURE_TO = "exposure to "
RESISTED_WITH = {  # the first, unless the GM says otherwise
    Kind.PHOBIA: (Attribute.PSYCHE,),
    Kind.AFFLICTION: (Attribute.PSYCHE,),
    Kind.ADDICTION: (Attribute.PSYCHE, Attribute.HEALTH),
    Kind.ILLNESS: (Attribute.HEALTH,),
    Kind.SUBSTANCE: (Attribute.HEALTH, *(a for a in Attribute if a is not Attribute.HEALTH)),
}


def contestable(combatant: Combatant) -> list[Vulnerability]:
    """The vulnerabilities that have a PL to fight against, less any illness that was cured."""
    rated = (v for v in combatant.sheet.vulnerabilities if v.level is not None)
    return [v for v in rated if v.kind in RESISTED_WITH and v.title not in combatant.status.cured]


def illnesses_of(combatant: Combatant) -> list[Vulnerability]:
    return [weakness for weakness in contestable(combatant) if weakness.kind is Kind.ILLNESS]


def fight_illness(fight: Fight, who: str, illness: Vulnerability, table: Table) -> Fight:
    """Health against the illness, which is a stage worse for each loss."""
    fight, degree = _contest(fight, fight[who], Attribute.HEALTH, illness, table)
    if degree >= Degree.TIE:
        table.note(Happened(Happening.ILLNESS_HELD, who, thing=illness.title))
        return fight
    table.note(Happened(Happening.ILLNESS_WORSE, who, thing=illness.title))
    stages = fight[who].status.illness_stages
    stages = {**stages, illness.title: stages.get(illness.title, 0) + 1}
    return fight.with_combatants(fight[who].with_status(illness_stages=stages))


def exposure_to(bane: Vulnerability) -> str:
    return EXPOSURE_TO + bane.name if bane.name else EXPOSURE


def plan_exposure(
    fight: Fight, victim: Combatant, bane: Vulnerability, using: Attribute = Attribute.HEALTH
) -> Attack:
    """A substance is lethal damage at its own PL, which cannot be dodged."""
    attack = plan_damage(fight, victim, _threat(bane), lethal=True)
    return replace(attack, protection=_resistance(victim, using))


def banes_among(fight: Fight, victim: Combatant, tags: Tags) -> list[Vulnerability]:
    """The substances that these tags would expose someone to now: each once a turn."""
    if not tags or victim.is_immune_to(tags):
        return []
    banes = [v for v in contestable(victim) if v.kind is Kind.SUBSTANCE and v.is_set_off_by(tags)]
    slot = fight.slots.get(victim.id) if banes else None
    return [bane for bane in banes if not (slot and bane.title in slot.exposed)]


def expose(fight: Fight, who: str, tags: Tags, table: Table) -> Fight:
    for bane in banes_among(fight, fight[who], tags):
        if slot := fight.slots.get(who):
            fight = fight.with_slot(who, exposed=(*slot.exposed, bane.title))
        fight = inflict(
            fight, who, exposure_to(bane), plan_exposure(fight, fight[who], bane), table
        )
    return fight


def face_phobias(fight: Fight, table: Table) -> Fight:
    """Each is faced once a fight, when its bearer first shares a zone with its tag."""
    for bearer in fight.those(_unfaced):
        sights = fight.those(lambda one: one.sheet.tags and one.is_present and not one.hidden)
        near = [c for c in sights if c.zone == bearer.zone and c.id != bearer.id]
        tags = [*fight.zone_now(bearer.zone).tags, *(tag for c in near for tag in c.sheet.tags)]
        for phobia in (phobia for phobia in _unfaced(bearer) if phobia.is_set_off_by(tags)):
            facing = fight[bearer.id]
            facing = replace(facing, has_faced=(*facing.has_faced, phobia.title))
            fight = resist(fight.with_combatants(facing), facing, Attribute.PSYCHE, phobia, table)
    return fight


def _unfaced(bearer: Combatant) -> list[Vulnerability]:
    if not (bearer.sheet.vulnerabilities and bearer.is_fighting):
        return []
    return [
        v for v in contestable(bearer) if v.kind is Kind.PHOBIA and v.title not in bearer.has_faced
    ]


def resist(
    fight: Fight, victim: Combatant, using: Attribute, weakness: Vulnerability, table: Table
) -> Fight:
    """A phobia must win to take over; an affliction or addiction must be beaten (B3)."""
    fight, degree = _contest(fight, victim, using, weakness, table)
    label = Effect(f"Ruled by {weakness.title}"[:MAX_NAME_LENGTH], lasts=Lasts.UNTIL_REMOVED)
    victim = fight[victim.id]
    if weakness.kind is Kind.PHOBIA:
        news = Happening.FEAR_MASTERED if degree >= Degree.TIE else Happening.OVERCOME
    else:
        news = Happening.HELD_OFF if degree.won else Happening.NOT_HELD_OFF
    table.note(Happened(news, victim.id, thing=weakness.title))
    if degree.won:
        return fight.with_combatants(victim.without_effects(lambda active: active.effect == label))
    if news is Happening.FEAR_MASTERED:
        return fight
    ruling = ActiveEffect(label, _threat(weakness).rating, public_name=OVERCOME)
    return fight.with_combatants(victim.with_effect(ruling))


def _contest(
    fight: Fight, victim: Combatant, using: Attribute, weakness: Vulnerability, table: Table
) -> tuple[Fight, Degree]:
    ours = Contender(victim.id, Purpose.RESIST, _resistance(victim, using))
    return contend(fight, ours, Contender("", Purpose.ATTACK, _threat(weakness)), table)


def _resistance(victim: Combatant, using: Attribute) -> Pool:
    return trait_pool(victim, using).modified(*health_lost(victim, using))


def _threat(weakness: Vulnerability) -> Pool:
    return Pool(Rating(weakness.level or 0), "vulnerability")

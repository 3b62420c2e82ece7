"""A power changing a zone, and what that does as each turn ends (P14)."""

from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.attacks.aftermath import end_terrain
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.planning import plan_harm
from powerpatch.rules.combat.attacks.platforms import shelter_of, vehicles_last
from powerpatch.rules.combat.attacks.reach import overruled_or_refused, zone_out_of_reach
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.duration import roll_duration
from powerpatch.rules.powers.events import TerrainLaid
from powerpatch.rules.powers.terrain import ActiveTerrain, hazard_level


def plan_terrain(
    fight: Fight, user: Combatant, power: Power, zone: str = "", anyway: bool = False
) -> ActiveTerrain:
    """As it would lie, in a zone or by default its user's, before its clock is rolled."""
    assert power.terrain is not None
    if not fight.is_under_way:
        raise Refusal(f"What {power.name} does to a place lasts only for a fight: use it in one.")
    zone = fight.map.spelled(zone) or user.zone
    overruled_or_refused(zone_out_of_reach(fight, user, power, zone), anyway)
    level, tags = rating_of(user, power).level, (*power.tags, *power.terrain.tags)
    laid = ActiveTerrain(power.name, zone, power.terrain, user.id, level, power.lethal, tags)
    return replace(laid, kept_up=power.limits.kept_up)


def lay_terrain(fight: Fight, laid: ActiveTerrain, turns: int | None, table: Table) -> Fight:
    """A user who lays it on the same zone again renews its own (P3)."""
    if turns is None and not laid.kept_up:
        turns = roll_duration(laid.level, laid.source, "duration", table)
    if turns is not None:
        laid = replace(laid, last_turn=fight.open_turn + turns)
    table.note(TerrainLaid(laid.source, laid.name, laid.zone, laid.terrain, turns))
    same = (laid.name, laid.source, laid.zone)
    others = (other for other in fight.terrain if (other.name, other.source, other.zone) != same)
    return fight.with_fields(terrain=(*others, laid))


def caught_in(fight: Fight, laid: ActiveTerrain) -> list[Combatant]:
    """Those whom its hazard would reach as this turn ends."""
    standing = fight.those(stands_in, laid.zone) if laid.terrain.hazard else []
    return [one for one in standing if shelter_of(fight, one) is not Shelter.SEALED]


def plan_hazard(fight: Fight, laid: ActiveTerrain, victim: Combatant) -> Attack:
    damage = Pool(Rating(hazard_level(laid.level)), laid.name)
    return plan_harm(fight, victim, damage, laid.lethal, laid.tags)


def suffer_terrain(fight: Fight, table: Table) -> Fight:
    """Of several hazards with one name in a zone, only the strongest counts (P3)."""
    hazards = sorted((a for a in fight.terrain if a.terrain.hazard), key=lambda a: a.level)
    for laid in {(laid.name, laid.zone): laid for laid in hazards}.values():
        for who in vehicles_last(fight, [one.id for one in caught_in(fight, laid)]):
            fight = inflict(fight, who, laid.name, plan_hazard(fight, laid, fight[who]), table)
    return fight


def age_terrain(fight: Fight, table: Table) -> Fight:
    return end_terrain(
        fight, lambda a: a.last_turn is not None and a.last_turn <= fight.turn, table
    )


def stands_in(combatant: Combatant, zone: str) -> bool:
    return combatant.zone == zone and not combatant.aloft and combatant.is_present

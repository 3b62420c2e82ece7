"""What follows by itself from whatever has just happened."""

from dataclasses import replace

from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.attacks.aftermath import drop_power, lose_copies, release_the_fallen
from powerpatch.rules.combat.attacks.blows import suffer
from powerpatch.rules.combat.attacks.planning import plan_damage
from powerpatch.rules.combat.attacks.reach import swoop
from powerpatch.rules.combat.attacks.weaknesses import face_phobias
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import place
from powerpatch.rules.combat.turns.loot import keep_loot_with_holders
from powerpatch.rules.combat.turns.objectives import review_objectives
from powerpatch.rules.combat.turns.sight import look_around
from powerpatch.rules.combat.turns.summoning import send_back
from powerpatch.rules.powers.tags import share_a_tag

_FALL_FROM_ALOFT = 2  # a distance PL (Z4)


def settle(fight: Fight, table: Table) -> Fight:
    """Bonds end, summons leave and fliers fall, until nothing more does; then goals are judged.

    Settling again would change nothing.
    """
    if fight.ended:
        return fight
    if not fight.is_under_way:
        return release_the_fallen(fight, table)
    while (after := _take_stock(_come_to_rest(fight, table), table)) is not fight:
        fight = after
    return fight


def _come_to_rest(fight: Fight, table: Table) -> Fight:
    before = None
    while fight is not before:
        before = fight
        for step in (
            _suit_surroundings,
            release_the_fallen,
            send_back,
            lose_copies,
            _bring_down,
            keep_loot_with_holders,
        ):
            fight = step(fight, table)
    return fight


def _take_stock(fight: Fight, table: Table) -> Fight:
    return review_objectives(face_phobias(look_around(fight, table), table), table)


def fall(fight: Fight, who: str, distance: int, table: Table) -> Fight:
    """A lethal attack whose attack and damage PL are both the distance PL (A6)."""
    attack = replace(plan_damage(fight, fight[who], Pool(Rating(distance), "fall")), lethal=True)
    return suffer(fight, "", who, "the fall", attack, table)[0]


def _suit_surroundings(fight: Fight, table: Table) -> Fight:
    """A power that needs a tag works only in a zone with it. Without zones, it is the GM's call."""
    for user in fight.those(_choosy_powers):
        tags = fight.zone_now(user.zone).tags
        choosy = _choosy_powers(user) if user.zone else []
        off = [power for power in choosy if not share_a_tag(power.limits.only_where, tags)]
        if (names := tuple(power.name for power in off)) != user.status.access.out_of_place:
            fight = fight.with_combatants(fight[user.id].with_access(out_of_place=names))
            for power in off:
                fight = drop_power(fight, user.id, power, table)
    return fight


def _bring_down(fight: Fight, table: Table) -> Fight:
    """A flier that goes down, is held or loses the power falls (Z4). The GM crashes a vehicle."""
    for who in [flier.id for flier in fight.those(lambda one: one.aloft)]:
        flier, ride = fight[who], fight.ride_of(fight[who])
        if (ride and ride.owner.id != who) or flier.standing is Standing.FLED or flier.held_by:
            continue
        able = flier.can_fly and not flier.is_helpless and not fight.hold_on(flier)
        if able and not fight.map[flier.zone].low:
            continue
        fight = place(fight, who, flier.zone)
        table.note(Did(Deed.LANDED if able else Deed.FELL, who))
        if not able and not ride and flier.is_present:
            fight = fall(fight, who, _FALL_FROM_ALOFT, table)
        if grip := fight.holding(who):
            fight = swoop(fight, grip.holder, who, table)
    return fight


def _choosy_powers(combatant: Combatant) -> list[Power]:
    return [power for power in combatant.all_powers if power.limits.only_where]

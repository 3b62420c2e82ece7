"""Hitting things with a whole body: falls, collisions, charges, tosses and throws."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import COSMIC_LEVEL, Modifier, Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.aftermath import provoked
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.engagement import Engagement
from powerpatch.rules.combat.attacks.options import UNARMED
from powerpatch.rules.combat.attacks.planning import check_target, plan_damage
from powerpatch.rules.combat.attacks.reach import carries, mover, overruled_or_refused, span_between
from powerpatch.rules.combat.attacks.strikes import knockback_distance
from powerpatch.rules.combat.events import Deed, Did, Hurled
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.placing import in_other_hands, place
from powerpatch.rules.combat.state.ratings import find_trait, rating_of
from powerpatch.rules.combat.state.structures import check_on_the_roster, is_loot, zones_of
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.combat.turns.loot import let_go
from powerpatch.rules.combat.turns.settling import fall
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Grant, Lasts
from powerpatch.rules.scenes.openings import Passage

_AFTER_A_THROW = ActiveEffect(
    Effect(
        "Superior position",
        grants=(Grant.SUPERIOR_POSITION,),
        lasts=Lasts.TURNS,
        spent_by=(Purpose.ATTACK,),
    ),
    turns_left=1,
)


_LARGER = Modifier("the larger party", -1)


def collide(
    fight: Fight, parties: list[str], speed: int, table: Table, size: int | None = None
) -> Fight:
    """Each party rolls Protection against the speed. `size` is that of an obstacle."""
    for who in parties:
        check_target(fight[who])
    for who in parties:  # each is planned afresh, since its own vehicle may have hurt it
        impact = plan_impacts(fight, parties, speed, size)[who]
        fight = inflict(fight, who, "the impact", impact, table)
    return fight


def plan_impacts(
    fight: Fight, parties: list[str], speed: int, size: int | None = None
) -> dict[str, Attack]:
    """Lethal for vehicles, non-lethal for people (A8), and 1 PL less for the larger (Crashes)."""
    smallest = min([fight[who].sheet.size for who in parties] + ([] if size is None else [size]))
    impacts = {}
    for party in (fight[who] for who in parties):
        damage = Pool(Rating(speed), "impact", (_LARGER,) if party.sheet.size > smallest else ())
        impacts[party.id] = plan_damage(fight, party, damage, lethal=not party.track.is_person)
    return impacts


def speed_of(fight: Fight, combatant: Combatant) -> int:
    """A vehicle that is not under way adds no speed to a collision."""
    track = combatant.track
    at_rest = isinstance(track, Carrier) and track.pilot(fight, combatant) is None
    return 0 if at_rest else rating_of(combatant, Attribute.SPEED).level


def tossing_distance(thrower: Combatant, thrown: Combatant) -> int:
    """As for knockback, plus one (Tossing)."""
    return min(knockback_distance(thrower, thrown, UNARMED) + 1, COSMIC_LEVEL)


def _check_unhindered(action: Action, fight: Fight, actor: Combatant, targets: list[str]) -> None:
    """Whatever would stop a punch also stops a charge or a toss."""
    action.check_free_to_attack(fight, actor, UNARMED.reach)
    for who in targets:
        if why := Engagement.of(fight, actor, fight[who], UNARMED).barrier(fight):
            raise Refusal(why)


@dataclass(frozen=True, kw_only=True)
class Fall(FightCommand):
    """A lethal attack whose attack and damage PL are both the distance PL (A6)."""

    who: Someone
    distance: int

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_target(fight[self.who])
        return fall(fight, fight[self.who].id, self.distance, table)


@dataclass(frozen=True, kw_only=True)
class Collide(FightCommand):
    """Hit someone, or with no `other` something solid. After knockback, `speed` is its distance."""

    who: Someone
    other: Someone = ""
    speed: int | None = None  # by default, the higher Speed PL of the two
    size: int | None = None  # of the solid thing; by default, too big to give way

    def apply(self, fight: Fight, table: Table) -> Fight:
        return collide(fight, *self._terms(fight), table, self.size)

    def plans(self, fight: Fight) -> dict[str, Attack]:
        """Each party's damage roll, for showing its odds."""
        return plan_impacts(fight, *self._terms(fight), self.size)

    def _terms(self, fight: Fight) -> tuple[list[str], int]:
        Rating(self.size or 0)
        parties = fight.chosen(filter(None, (self.who, self.other)), "Choose who collides.")
        # Whoever crashes was moving, even if its engine has just died.
        ours = rating_of(fight[parties[0]], Attribute.SPEED).level
        fastest = max([ours, *(speed_of(fight, fight[who]) for who in parties[1:])])
        return parties, fastest if self.speed is None else self.speed


@dataclass(frozen=True, kw_only=True)
class Charge(Action):
    """Run into someone, at Speed or with a movement power; both take the collision."""

    target: Someone
    using: str = ""

    is_attack = True

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return (self.using,)

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        target = fight[self.target]
        if target is actor:
            raise Refusal(f"{actor.label} needs someone else to charge.")
        _check_unhindered(self, fight, actor, [target.id])
        fight = self.lay_hands_on(fight, actor, target.id, table)
        ours = rating_of(actor, find_trait(actor, self.using) if self.using else Attribute.SPEED)
        speed = max(ours.level, speed_of(fight, target))
        table.note(Did(Deed.CHARGED, actor.id, target.id))
        fight = collide(fight, [target.id, actor.id], speed, table)
        return provoked(fight, actor.id, target.id, table)


@dataclass(frozen=True, kw_only=True)
class Toss(Action):
    """Toss someone willing, or throw a foe who has been held since an earlier turn (Tossing)."""

    thrown: Someone
    at: Someone = ""  # someone to hit; both take the collision
    into_something: bool = False

    is_attack = True

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        thrown = fight[self.thrown]
        parties = fight.ids_of(filter(None, (self.at, self.thrown)))
        distance = tossing_distance(actor, thrown)
        if actor.id in parties:
            raise Refusal(f"{actor.label} can only toss someone else, at someone else.")
        check_on_the_roster(thrown)
        if why := in_other_hands(thrown, actor):
            raise Refusal(why)
        _check_unhindered(self, fight, actor, parties)
        fight = self.lay_hands_on(fight, actor, thrown.id, table)
        actor = fight[actor.id]
        if distance < 0:
            raise Refusal(f"{thrown.label} is too heavy for {actor.label} to toss.")
        if self.at:
            self._check_within_a_throw(fight, actor, fight[self.at], distance)
        inert = not (thrown.takes_turns or speed_of(fight, thrown) or fight.hold_on(thrown))
        resisting = actor.opposes(thrown) and not thrown.is_helpless and not inert
        if resisting:
            fight = self._out_of_a_hold(fight, actor, thrown)
        if is_loot(thrown):  # which then counts as brought by this side (S4)
            claimed = replace(thrown, claimed_by=actor.side)
            fight = let_go(fight.with_combatants(claimed), thrown.id)
        table.note(Hurled(thrown.id, distance, by=actor.id))
        if resisting or self.at or self.into_something:
            fight = collide(fight, parties, distance, table)
            for who in parties:
                fight = provoked(fight, actor.id, who, table)
        if self.at and thrown.zone not in zones_of(fight[self.at]):
            fight = place(fight, mover(fight, thrown.id).id, fight[self.at].zone)
        return fight

    def _check_within_a_throw(
        self, fight: Fight, actor: Combatant, target: Combatant, distance: int
    ) -> None:
        span = span_between(fight, actor, target)
        if span.passage is not Passage.EVERYTHING:
            overruled_or_refused(f"{target.label} is behind a wall or a window.", self.anyway)
        if span.apart and not carries(distance, span.distance):
            why = f"{target.label} is at distance {span.distance}, out of reach of that toss."
            overruled_or_refused(why, self.anyway)

    def _out_of_a_hold(self, fight: Fight, actor: Combatant, thrown: Combatant) -> Fight:
        grips = (g for g in fight.grips if (g.holder, g.held) == (actor.id, thrown.id))
        grip = next((grip for grip in grips if not grip.weapon), None)
        if grip is None:
            raise Refusal(f"{thrown.label} is unwilling: grapple first, and throw next turn.")
        if grip.turn == fight.turn and not self.free:
            raise Refusal(f"{thrown.label} was only just grabbed: the throw comes next turn.")
        return fight.without_grip(grip).with_combatants(actor.with_effect(_AFTER_A_THROW))

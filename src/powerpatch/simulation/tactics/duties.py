"""What a fighter does without weighing it: what it must, and what its orders or its nerve say."""

from collections.abc import Iterator, Sequence

from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.options import attack_options
from powerpatch.rules.combat.commands.grappling import BreakFree
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.commands.roster import SetStanding
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.combat.turns.naming import called
from powerpatch.rules.combat.turns.travel import passes_walls
from powerpatch.rules.powers.effects import Grant
from powerpatch.rules.scenes.orders import Flees
from powerpatch.rules.scenes.zones import Map
from powerpatch.simulation.tactics.choices import BoardView, Choice, Duty
from powerpatch.simulation.tactics.errands import Errand, Fetch
from powerpatch.simulation.tactics.field import Battlefield
from powerpatch.simulation.tactics.matchups import breaks_free
from powerpatch.simulation.tactics.options import Breaking, Morale, Tactics
from powerpatch.simulation.tactics.orders import WAIT, Give, Instruction
from powerpatch.simulation.tactics.sketches import sketch_in
from powerpatch.simulation.tactics.ways import ways_of

FLEE = Instruction(Give(SetStanding(who="", standing=Standing.FLED), "who"))
SURRENDER = Instruction(Give(SetStanding(who="", standing=Standing.SURRENDERED), "who"))
BREAK_FREE, _GO_ON = Instruction(Give(BreakFree())), Instruction(Give(Move()))


def necessity(fight: Fight, actor: Combatant, leaders: Sequence[str]) -> Choice | None:
    """What its own state leaves it no choice about."""
    ride, ritual = fight.ride_of(actor), actor.status.access.ritual
    if ride and ride.track.shelter is Shelter.SEALED and not ride.owner.is_up:
        return Choice(SURRENDER, why=Duty.TRAPPED)
    if fight.hold_on(actor):
        return None if _fights_on_while_held(fight, actor) else Choice(BREAK_FREE)
    if (why := _reason_to_flee(fight, actor, leaders)) and _has_a_way_out(fight.map, actor):
        return Choice(FLEE, why=why)
    if (ritual and ritual.turns_left is not None) or Grant.EVADING in actor.grants:
        return Choice(Instruction(WAIT))
    return Choice(_GO_ON) if actor.trip and not actor.own_side else None


def duties(view: BoardView, errands: list[Errand]) -> Iterator[Choice]:
    """Making off with the loot, and going back to the zone that it guards."""
    orders, figures = view.me.orders, view.figures
    ways = ways_of(view.footing._replace(stays=False)) if orders.guards or orders.flees else {}
    if orders.flees is Flees.LOOT and (
        loot := {id for id in figures if figures[id].held_by == view.who}
    ):
        wanted = (e.to for e in errands if isinstance(e, Fetch) and loot.intersection(e.left))
        exits = [*wanted] or _outdoors(view.ground.map) or [view.me.zone]
        if way := next((way for way in ways.values() if way.zone in exits), None):
            yield Choice(FLEE, way, why=Duty.HAS_THE_LOOT)
    if (way := ways.get(orders.guards)) and way.step:
        yield Choice(way.step, way, why=Duty.GUARDS)


def leaders_of(fight: Fight, follower: Combatant) -> tuple[str, ...]:
    """Those whose fall sends it running, if its orders say so."""
    orders = follower.orders
    if not (orders and orders.flees is Flees.LEADERLESS):
        return ()
    if orders.leader:
        return tuple(one.id for one in called(fight, orders.leader))
    members = (one for one in fight.everyone if _is_member_of(one, follower.true_side))
    return tuple(one.id for one in members if one.sheet.role.is_major)


class Nerve:
    """Whether a side has broken, by a `morale` that is not steady."""

    def __init__(self, fight: Fight, side: str, tactics: Tactics) -> None:
        self._side, self._morale = side, tactics.morale
        members = [one for one in fight.everyone if _is_member_of(one, side)]
        self._leader = next(
            (c.id for c in sorted(members, key=lambda c: not c.sheet.role.is_major)), ""
        )
        self.breaking = Choice(
            FLEE if tactics.breaking is Breaking.FLEE else SURRENDER, why=Duty.HAS_BROKEN
        )

    def has_failed(self, field: Battlefield, who: str) -> bool:
        members = field.those(_is_member_of, self._side)
        standing = field.those(_stands_for, self._side)
        if who not in standing:  # the summoned and the controlled have no say
            return False
        if self._morale is Morale.HALF:
            return 2 * len(standing) <= len(members)
        return self._leader in members and self._leader not in standing


def _fights_on_while_held(fight: Fight, actor: Combatant) -> bool:
    """A mind needs no hands, and a weak body could struggle for ever."""
    has_a_mind = any(option.reach is Reach.MENTAL for option in attack_options(actor))
    return has_a_mind and breaks_free(sketch_in(fight, actor.id)) < 0.5


def _reason_to_flee(fight: Fight, actor: Combatant, leaders: Sequence[str]) -> Duty | None:
    flees = actor.orders.flees if actor.orders and not actor.own_side else None
    if flees is Flees.HURT:
        track = actor.track
        is_hurt = actor.wounded or track.is_dazed or (isinstance(track, Body) and track.lost > 0)
        return Duty.IS_HURT if is_hurt else None
    if flees is Flees.LEADERLESS and (others := [who for who in leaders if who != actor.id]):
        is_awaited = any(one.id in others for one in fight.expected)
        there = (fight[who] for who in others if who in fight)
        if not (is_awaited or any(one.is_fighting and not one.is_won_over for one in there)):
            return Duty.IS_LEADERLESS
    return None


def _has_a_way_out(map: Map, actor: Combatant) -> bool:
    exits = _outdoors(map)
    if not exits or actor.zone in exits or passes_walls(actor):
        return True
    return any(map.way(actor.zone, zone) for zone in exits)


def _outdoors(map: Map) -> list[str]:
    return [zone.name for zone in map.zones if not zone.is_room]


def _is_member_of(combatant: Combatant, side: str) -> bool:
    return combatant.true_side == side and combatant.takes_turns and not combatant.summoner


def _stands_for(combatant: Combatant, side: str) -> bool:
    return _is_member_of(combatant, side) and combatant.is_fighting and not combatant.own_side

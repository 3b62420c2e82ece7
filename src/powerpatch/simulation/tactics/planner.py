"""What one fighter should do, best first: its orders, its part in the plan, and then the fight."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.commands.loot import Take
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.turns.naming import called
from powerpatch.rules.scenes.orders import Flees
from powerpatch.simulation.tactics.attacking import Style
from powerpatch.simulation.tactics.board import BoardFigure, Ground, Position
from powerpatch.simulation.tactics.candidates import powers_of
from powerpatch.simulation.tactics.choices import BoardView, Choice, Duty
from powerpatch.simulation.tactics.duties import duties
from powerpatch.simulation.tactics.errands import (
    Errand,
    Fetch,
    HoldOut,
    Hunt,
    contested_loot,
    errand_for,
    hunt_for,
    tending,
)
from powerpatch.simulation.tactics.options import Skill, Tactics
from powerpatch.simulation.tactics.orders import WAIT, Attempt, Give, Instruction
from powerpatch.simulation.tactics.plans import aims_of, plan_of
from powerpatch.simulation.tactics.scales import Scales
from powerpatch.simulation.tactics.sketches import sketch_alone
from powerpatch.simulation.tactics.ways import Footing, Way, approach, peril, ways_of
from powerpatch.simulation.tactics.weighing import weigh

_MOST_POSITIONS, _MOST_ATTACKS = 40_000, 8192
_MARGIN, _SPARE_TURNS = 1.3, 1  # on the time that an errand should take


class Planner:
    """One side's, for one fight."""

    def __init__(self, fight: Fight, side: str, tactics: Tactics) -> None:
        self.tactics, self.plan = tactics, plan_of(fight, side, tactics)
        self._side, self._settings = side, fight.settings
        self._is_simple = tactics.skill is Skill.SIMPLE
        self._aims = () if self._is_simple else aims_of(fight, side)
        self._is_loot_wanted = any(active.goal.brought for active in fight.goals)
        members = (one for one in fight.everyone if one.true_side == side)
        self._knows_secrets = not any(one.sheet.role is Role.PC for one in members)
        targets = {one.orders.target for one in fight.everyone if one.orders}
        self._called = {
            name: tuple(one.id for one in called(fight, name)) for name in targets if name
        }
        self._has_loot = any(is_loot(one) for one in fight.everyone)
        self.gangs_up = tactics.is_expert or tactics.team_attacks
        self.best = lru_cache(_MOST_POSITIONS)(self._best)
        self.attack = lru_cache(_MOST_ATTACKS)(self._attack)

    def has_anything_to_weigh(self, fighter: Combatant) -> bool:
        """With no orders, no power to use and no aim, it fights as a simple fighter does."""
        orders = fighter.orders
        if orders and (orders.guards or orders.target or orders.flees is Flees.LOOT):
            return True
        if self._is_simple:
            return False
        if self._aims or self.tactics.is_expert or (self._has_loot and self._is_loot_wanted):
            return True
        return _is_subtle(fighter) or bool(powers_of(sketch_alone(fighter, self._settings)))

    def style_of(self, fighter: Combatant) -> Style:
        is_expert = self.tactics.is_expert
        is_shrewd = is_expert or (not self._is_simple and _is_subtle(fighter))
        return Style(two_weapons=self.tactics.two_weapons or is_expert, shrewd=is_shrewd)

    def choices(self, position: Position) -> Iterator[Choice]:
        view = BoardView(position, self._knows_secrets)
        errands = [errand for aim in self._aims if (errand := errand_for(view, aim))]
        yield from duties(view, errands)
        yield from self._snatching(view)
        for rescue in (errand for errand in errands if isinstance(errand, Fetch)):
            yield from rescue.life_saving()
        turns = self._turns_left(view)
        errand = hunt_for(view, Duty.HAS_A_TARGET, self._called.get(view.me.orders.target, ()))
        if errand is None:
            errand = self._part_in_the_plan(view, errands, turns)
            if errand:
                yield from errand.choices()
            errand = self._chase(view) or errand
        yield from self._fighting(view, errand, turns)
        for other in sorted(errands, key=lambda other: _urgency(other, view.who)):
            if isinstance(other, Hunt):
                yield from self._fighting(view, other, turns)
            yield from other.choices()
        if not (view.foes or self._is_simple):
            yield from tending(view)
        if not (view.foes or view.stays):
            yield from self._lifts(view)
            yield from self._to_safety(view)
        if view.stays:
            yield Choice(Instruction(WAIT))
        elif errands and not (view.foes or view.me.combatant.snare):
            ways = ways_of(view.footing)
            for zone in (zone.name for zone in view.ground.map.zones if zone.name not in ways):
                yield Choice(Instruction(WAIT), Way(zone), why=Duty.IS_SHUT_OUT)

    def _best(self, position: Position) -> Choice | None:
        return next(self.choices(position), None)

    def _attack(
        self,
        ground: Ground,
        me: BoardFigure,
        has_free_move: bool,
        whom: str,
        foe: BoardFigure,
        gap: int | None,
        gangs_up: bool,
    ) -> Choice | None:
        style, tactics = self.style_of(me.sketch.combatant), self.tactics
        footing = Footing(ground, me, has_free_move, bool(me.orders.guards))
        own = style._replace(ganging_up=True) if gangs_up else style
        if not (foe.is_fighting and (best := approach(footing, foe, own, gap))):
            return None
        order = best.order(tactics.area_catches, tactics.is_expert)
        return Choice(Instruction(order, whom), best.way)

    def _fighting(self, view: BoardView, errand: Errand | None, turns: float) -> list[Choice]:
        errand = errand if isinstance(errand, Hunt | HoldOut) else None
        if not (view.foes or isinstance(errand, Hunt)):
            return []
        style = self.style_of(view.me.sketch.combatant)
        return weigh(Scales(view, errand, turns), self.tactics, style)

    def _part_in_the_plan(
        self, view: BoardView, errands: list[Errand], turns: float
    ) -> Errand | None:
        """Each errand takes its crew from those whom the ones before it left."""
        free = [who for who in view.friends if not view.figures[who].orders.target]
        by_aim = {errand.why: errand for errand in errands}
        chosen = [by_aim[aim] for aim in self.plan.aims if aim in by_aim]
        if not (view.foes or any(aim.decides for aim in self.plan.aims)):
            chosen = sorted(errands, key=lambda errand: _urgency(errand, view.who))
        elif not self.plan.aims and turns < inf:
            chosen = _pressing(errands, free, turns)
        for errand in chosen:
            crew = errand.crew(free, few=self.plan.splits and errand.why == self.plan.aims[0])
            if view.who in crew:
                return errand
            if isinstance(errand, Fetch) and view.who in errand.named:
                view.stays = view.stays or view.me.zone == errand.to
            free = [who for who in free if who not in crew]
        return None

    def _chase(self, view: BoardView) -> Hunt | None:
        """Whatever the plan, anyone who can goes for an enemy who has the loot."""
        if self._is_simple or not self._has_loot:
            return None
        holders = (loot.held_by for loot in contested_loot(view).values())
        prey = [who for who in dict.fromkeys(holders) if who in view.foes]
        return Hunt(view, Duty.CHASES_THE_LOOT, prey) if prey else None

    def _snatching(self, view: BoardView) -> Iterator[Choice]:
        """Loot that an enemy has let fall is picked up, which is free."""
        if self._is_simple or not self._has_loot:
            return
        for id, loot in contested_loot(view).items():
            is_dropped = loot.claimed_by and not loot.held_by
            if is_dropped and loot.zone == view.me.zone and view.foes:
                yield Choice(Instruction(Give(Take(loot=id))))

    def _lifts(self, view: BoardView) -> Iterator[Choice]:
        """With nothing of its own to do, it brings a slower friend along that friend's way."""
        ways = ways_of(view.footing)
        for friend in view.friends:
            if friend == view.who or view.figures[friend].zone != view.me.zone:
                continue
            theirs = BoardView(
                view.position._replace(who=friend, has_free_move=True), view.knows_secrets
            )
            errands = (errand for aim in self._aims if (errand := errand_for(theirs, aim)))
            wanted = next((choice.way for errand in errands for choice in errand.choices()), None)
            if not (wanted and wanted.via and (way := ways.get(wanted.via))):
                continue
            if way.via == way.zone and way.actions + 1 < ways_of(theirs.footing)[way.zone].actions:
                lift = Instruction(Attempt(Move(to=way.zone), "bringing"), friend)
                yield Choice(lift, why=Duty.GIVES_A_LIFT)

    def _to_safety(self, view: BoardView) -> Iterator[Choice]:
        """With nothing to do, nobody waits in a hazard, or where a blast is known to be due."""
        doomed = {a.countdown.zone for a in view.clocks if a.countdown.damage is not None}
        for way in ways_of(view.footing).values():
            if way.zone not in doomed and not peril(view.ground, view.me.sketch.unhurt, way.zone):
                if way.step:
                    yield Choice(way.step, way, why=Duty.IS_IN_HARMS_WAY)
                return

    def _turns_left(self, view: BoardView) -> float:
        """Before it loses by the clock."""
        fight, side = view.scene.fight, self._side
        left = [
            fight.turns_left(active)
            for active in view.clocks
            if active.countdown.loses == side or active.countdown.wins not in ("", side)
        ]
        theirs = (a.goal for a in fight.goals if a.goal.side != side and not a.goal.secret)
        left += [goal.hold_out - fight.turn + 1 for goal in theirs if goal.hold_out and goal.wins]
        return min((turns for turns in left if turns > 0), default=inf)


def _pressing(errands: list[Errand], free: list[str], turns: float) -> list[Errand]:
    """The quickest that would decide the scene, once there is only just time for it."""
    crews = {e: crew for e in errands if e.decides and (crew := e.crew(free))}
    times = {errand: errand.turns(crew) for errand, crew in crews.items()}
    quickest = min(times, key=times.__getitem__, default=None)
    if quickest and turns <= times[quickest] * _MARGIN + _SPARE_TURNS < inf:
        return [quickest]
    return []


def _urgency(errand: Errand, who: str) -> tuple[bool, bool, float]:
    """What decides the scene comes first, and then what nobody else could do."""
    others = (friend for friend in errand.view.friends if friend != who)
    return not errand.decides, any(errand.cost(other) < inf for other in others), errand.cost(who)


def _is_subtle(fighter: Combatant) -> bool:
    """Whether it can fly, or has an attack that someone may be vulnerable to."""
    return fighter.can_fly or any(power.attack and power.tags for power in fighter.powers)

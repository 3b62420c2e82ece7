"""A plan's aims as they stand: whom to go for, what to fetch, where to work, and who does it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, inf

from powerpatch.rules.combat.commands.loot import Take
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.commands.work import Job, WorkOn, jobs_for
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.turns.objectives import has_done_its_part, is_past_its_part
from powerpatch.rules.combat.turns.sight import zones_in_view
from powerpatch.rules.combat.turns.travel import can_be_carried, places_of
from powerpatch.rules.scenes.countdowns import ActiveCountdown
from powerpatch.rules.scenes.goals import ActiveGoal
from powerpatch.simulation.tactics.board import BoardFigure, Scene
from powerpatch.simulation.tactics.candidates import TENDING, CandidateAction, On, powers_of
from powerpatch.simulation.tactics.choices import BoardView, Choice, Duty
from powerpatch.simulation.tactics.matchups import SHREWD, knack, prospects
from powerpatch.simulation.tactics.orders import Attempt, Give, Instruction
from powerpatch.simulation.tactics.plans import Means, PlanAim
from powerpatch.simulation.tactics.sketches import Sketch
from powerpatch.simulation.tactics.ways import (
    Footing,
    Way,
    approach,
    can_send,
    peril,
    vantage,
    ways_from,
    ways_of,
)

_SOMEONE_ELSES = 1.5  # actions that it is worth, to leave a friend what is beside it
_WORTH_A_PERIL = 0.1


class Errand(ABC):
    """What is left to do for one aim. Costs are in actions, and infinite if it cannot be done."""

    def __init__(self, view: BoardView, why: PlanAim | Duty) -> None:
        self.view, self.why = view, why

    @property
    def decides(self) -> bool:
        return isinstance(self.why, PlanAim) and self.why.decides

    @abstractmethod
    def cost(self, who: str) -> float:
        """For this friend, of its next share of the work."""

    @abstractmethod
    def turns(self, crew: list[str]) -> float:
        """That it would take these."""

    def crew(self, free: list[str], few: bool = False) -> list[str]:
        """Who should go. Of equals, the lighter ones go and the heavier stay to fight."""
        costs = {who: self.cost(who) for who in free}
        able = (who for who in free if costs[who] < inf)
        ranked = sorted(able, key=lambda who: (round(costs[who], 1), _heft(self.view.figures[who])))
        crew = self._enough(ranked, costs) if ranked else []
        return crew[: ceil(len(free) / 2)] if few else crew

    def choices(self) -> Iterator[Choice]:
        """For whoever is acting, the best first. Attacks are left to be weighed."""
        return iter(())

    def _enough(self, ranked: list[str], costs: dict[str, float]) -> list[str]:
        return ranked


class Hunt(Errand):
    def __init__(self, view: BoardView, why: PlanAim | Duty, prey: list[str]) -> None:
        super().__init__(view, why)
        self.prey = prey

    def cost(self, who: str) -> float:
        footing, figures = self.view.footing_of(who), self.view.figures
        found = (approach(footing, figures[whom], SHREWD, None) for whom in self.prey)
        return min((1 / best.worth for best in found if best and best.worth), default=inf)

    def crew(self, free: list[str], few: bool = False) -> list[str]:
        """Even one who cannot hurt the prey may have a power that helps."""
        return super().crew(free, few) if few else free

    def turns(self, crew: list[str]) -> float:
        pace = sum(1 / self.cost(who) for who in crew)
        return len(self.prey) / pace if pace else inf


class Search(Errand):
    """For what a goal names, when the fight as a player sees it does not show where (Z9)."""

    def cost(self, who: str) -> float:
        return inf  # there is no telling, so it is left until there is nothing better to do

    def turns(self, crew: list[str]) -> float:
        return inf

    def choices(self) -> Iterator[Choice]:
        view = self.view
        if not view.foes:
            seen = zones_in_view(view.ground.map, {view.figures[who].zone for who in view.friends})
            unseen = (way for way in ways_of(view.footing).values() if way.zone not in seen)
            yield from (Choice(way.step, way, why=Duty.SEARCHES) for way in unseen)


class HoldOut(Errand):
    def __init__(self, view: BoardView, aim: PlanAim, left: int) -> None:
        super().__init__(view, aim)
        self.left = left

    def cost(self, who: str) -> float:
        return self.left

    def turns(self, crew: list[str]) -> float:
        return inf  # there is no hurrying it


class Work(Errand):
    def __init__(self, view: BoardView, aim: PlanAim, job: Job) -> None:
        super().__init__(view, aim)
        self._job, self._left = job, job.task.successes - job.done

    def cost(self, who: str) -> float:
        way, chance = self._way(self.view.footing_of(who)), self._knack(who)
        return way.actions + self._left / chance if way and chance else inf

    def turns(self, crew: list[str]) -> float:
        ways = (self._way(self.view.footing_of(who)) for who in crew)
        going = min(way.actions for way in ways if way)
        return going + self._left / sum(map(self._knack, crew))

    def choices(self) -> Iterator[Choice]:
        job, way = self._job, self._way(self.view.footing)
        if way and self._knack(self.view.who):
            is_a_clock = isinstance(job.serves, ActiveCountdown)
            work = WorkOn(countdown=job.name) if is_a_clock else WorkOn(task=job.name)
            yield Choice(Instruction(Attempt(work, power=job.task.using)), way, why=self.why)

    def _enough(self, ranked: list[str], costs: dict[str, float]) -> list[str]:
        """With an enemy about, those who would add little have better things to do."""
        most = 2 * costs[ranked[0]] + 1 if self.view.foes else inf
        return [who for who in ranked if costs[who] <= most]

    def _way(self, footing: Footing) -> Way | None:
        zones = self._job.zones or (footing.figure.zone,)
        return next((way for way in ways_of(footing).values() if way.zone in zones), None)

    def _knack(self, who: str) -> float:
        """None at all, where the place would put it out many times over before it succeeded."""
        sketch, ground = self.view.figures[who].sketch, self.view.ground
        chance = knack(sketch, self._job.task)
        danger = min((peril(ground, sketch.unhurt, zone) for zone in self._job.zones), default=0)
        return chance if chance >= _WORTH_A_PERIL * danger else 0


class Fetch(Errand):
    """People or loot to bring to a zone. Fighters who are named go there by themselves."""

    def __init__(self, view: BoardView, aim: PlanAim, active: ActiveGoal) -> None:
        super().__init__(view, aim)
        goal, figures = active.goal, view.figures
        named = {id: figures[id] for id in active.subjects if id in figures}
        on_the_way = {id for who in view.friends for id in figures[who].carrying if id in named}
        done = {id for id, one in named.items() if has_done_its_part(goal, one.combatant)}
        self.to, self.named = goal.to, named
        self.left = [
            id
            for id, one in named.items()
            if not (id in done or id in on_the_way or is_past_its_part(goal, one.combatant))
        ]
        self._is_missing = not (self.left or on_the_way)  # in a fight as a player sees it (Z9)
        living = sum(not is_past_its_part(goal, one.combatant) for one in named.values())
        self._can_spare_one = 0 < (goal.at_least or 0) < living
        self._needed = (goal.at_least or len(named)) - len(done | on_the_way)

    def cost(self, who: str) -> float:
        if self.view.figures[who].carrying or (who in self.named and who not in self.left):
            return inf
        return min(self._loads(who, self.view.footing_of(who)).values(), default=inf)

    def crew(self, free: list[str], few: bool = False) -> list[str]:
        """Whoever is named, or has the loot in hand, goes whatever the others do."""
        holders = {self.named[id].held_by for id in self.left}
        bound = [who for who in free if who in self.left or who in holders]
        others = super().crew([who for who in free if who not in bound], few)
        return [who for who in bound if self.cost(who) < inf] + others

    def turns(self, crew: list[str]) -> float:
        trips = ceil(self._needed / sum(map(self._places, crew)))
        return trips * max(self.cost(who) for who in crew[: self._needed] or crew)

    def choices(self) -> Iterator[Choice]:
        view = self.view
        loads = self._loads(view.who, view.footing)
        attended = self._attended()
        loads = {id: cost + (_SOMEONE_ELSES if id in attended else 0) for id, cost in loads.items()}
        loads = dict(sorted(loads.items(), key=lambda load: load[1]))
        for id in loads:
            load = self.named[id]
            if sending := self._sending(view.footing, load):
                party = self._party(loads, load, 1 + sending.power.carries if sending.power else 1)
                use = sending.with_action(zone=self.to, targets=party).action
                yield Choice(Instruction(Attempt(use, power=sending.attempt.power)), why=self.why)
            if way := ways_of(view.footing).get(load.zone):
                yield Choice(self._setting_off(id, loads), way, why=self.why)
        if self._is_missing:
            yield from Search(view, self.why).choices()

    def life_saving(self) -> Iterator[Choice]:
        """Tending one who has been brought out dying, and whose death would fail the goal."""
        if self.view.foes or self._can_spare_one or self.view.me.zone != self.to:
            return
        dying = {
            id
            for id, one in self.named.items()
            if one.zone == self.to and one.combatant.condition is Condition.DYING
        }
        for choice in tending(self.view) if dying else ():
            if choice.deed and choice.deed.target in dying:
                yield choice._replace(why=self.why)

    def _attended(self) -> set[str]:
        """Those that a friend is standing beside, with a place to spare."""
        view, places, attended = self.view, Counter[str](), set()
        for who in view.friends:
            if who != view.who and not view.figures[who].carrying:
                places[view.figures[who].zone] += self._places(who)
        for id in self.left:
            load = self.named[id]
            if places[load.zone] and not (load.stands or is_loot(load.combatant)):
                places[load.zone] -= 1
                attended.add(id)
        return attended

    def _setting_off(self, id: str, loads: dict[str, float]) -> Instruction | None:
        """From where the load is."""
        view, load = self.view, self.named[id]
        if is_loot(load.combatant) and load.held_by != view.who:
            return Instruction(Give(Take(loot=id)))
        is_here = load.zone == view.me.zone
        way = self._way_on(view.footing, load.zone, is_here and view.position.has_free_move)
        if way is None or not way.via or load.held_by:
            return way.step if way else None
        party = self._party(loads, load, self._places(view.who))
        return Instruction(
            Give(Move(to=self.to if way.via == self.to else way.via, bringing=party))
        )

    def _party(self, loads: dict[str, float], first: BoardFigure, places: int) -> tuple[str, ...]:
        beside = (id for id in loads if self.named[id].zone == first.zone and id != self.view.who)
        return tuple(id for id in beside if not self.named[id].held_by)[:places]

    def _enough(self, ranked: list[str], costs: dict[str, float]) -> list[str]:
        """Nobody sets out for what the quicker ones would have brought before it was back."""
        crew = ranked[:1] if self._needed > 0 else []
        for who in ranked[1:] if crew else ():
            trips = ceil(self._needed / sum(map(self._places, crew)))
            if trips > 1 and costs[who] < trips * max(costs[crew[-1]], 1):
                crew.append(who)
        return crew

    def _loads(self, who: str, footing: Footing) -> dict[str, float]:
        """What it could bring, each with the cost of going for it and getting it there."""
        loads, by_zone = {}, dict[str, float]()
        for id in self.left:
            load = self.named[id]
            if load.held_by not in ("", who) or not (id == who or self._can_bring(load)):
                continue
            if load.zone not in by_zone:
                by_zone[load.zone] = self._carrying(footing, load)
            cost = 1 if id != who and self._sending(footing, load) else by_zone[load.zone]
            is_quicker_alone = load.stands and id != who and self._alone(id) <= cost + 1
            if cost < inf and not is_quicker_alone:
                loads[id] = cost
        in_hand = {id: loads[id] for id in loads if id == who or self.named[id].held_by}
        if not in_hand:
            return loads
        beside = (id for id in loads if self.named[id].zone == footing.figure.zone)
        return {
            id: loads[id]
            for id in beside
            if id not in in_hand and is_loot(self.named[id].combatant)
        } | in_hand

    def _can_bring(self, load: BoardFigure) -> bool:
        one = load.combatant
        is_ours = one.track.is_person and load.side == self.view.side
        return is_loot(one) or ((is_ours or can_be_carried(one)) and not one.snare)

    def _alone(self, id: str) -> float:
        return self._carrying(self.view.footing_of(id), self.named[id])

    def _carrying(self, footing: Footing, load: BoardFigure) -> float:
        there = ways_of(footing).get(load.zone)
        back = there and self._way_on(footing, load.zone, not there.step)
        return there.actions + back.actions if there and back else inf

    def _way_on(self, footing: Footing, start: str, has_free_move: bool) -> Way | None:
        if footing.stays and start != self.to:
            return None
        ways = ways_from(footing.ground, footing.figure.sketch.unhurt, start, has_free_move)
        return ways.get(self.to)

    def _sending(self, footing: Footing, load: BoardFigure) -> CandidateAction | None:
        """A power that would move it there from where its user stands, if that is quicker (P13)."""
        user = footing.figure
        for candidate in powers_of(user.sketch):
            if not (candidate.moves and candidate.power) or candidate.power.used_effect.self_only:
                continue
            if candidate.power.rider or load.held_by or self._carrying(footing, load) <= 1:
                continue
            reaches = vantage(footing._replace(stays=True), candidate.reach, load.zone, False, None)
            if reaches and can_send(footing.ground, user, candidate, load.zone, self.to):
                return candidate
        return None

    def _places(self, who: str) -> int:
        return places_of(self.view.figures[who].combatant)


def errand_for(view: BoardView, aim: PlanAim) -> Errand | None:
    """`None` once it is done or has failed, or while there is nobody there to do it to."""
    fight = view.scene.fight
    match _state_of(view.scene, aim), aim.means:
        case ActiveCountdown(objects=ids), Means.BREAK:
            return hunt_for(view, aim, ids)
        case ActiveGoal(subjects=ids), Means.DEFEAT:
            # If all who are known of are beaten and the goal is still open, there must be more.
            are_all_here = all(id in view.figures for id in ids)
            return hunt_for(view, aim, ids) or (Search(view, aim) if are_all_here else None)
        case ActiveGoal(goal=goal), Means.HOLD_OUT if goal.hold_out:
            return HoldOut(view, aim, max(goal.hold_out - fight.turn + 1, 1))
        case ActiveGoal() as active, Means.RESCUE | Means.BRING:
            return Fetch(view, aim, active)
        case ActiveGoal() | ActiveCountdown() as active, _:
            return Work(
                view, aim, next(j for j in jobs_for(fight, view.side) if j.serves is active)
            )
    return None


@lru_cache(maxsize=4096)
def _state_of(scene: Scene, aim: PlanAim) -> ActiveCountdown | ActiveGoal | None:
    clocks = (c for c in scene.fight.countdowns if c.is_running and c.countdown == aim.serves)
    goals = (g for g in scene.fight.goals if g.is_open and g.goal == aim.serves)
    return next(clocks, None) or next(goals, None)


def hunt_for(view: BoardView, why: PlanAim | Duty, ids: tuple[str, ...]) -> Hunt | None:
    there = ((id, view.figures[id]) for id in ids if id in view.figures)
    prey = [id for id, one in there if one.is_fighting and one.side != view.side]
    return Hunt(view, why, prey) if prey else None


def contested_loot(view: BoardView) -> dict[str, BoardFigure]:
    """What any side is known to be after."""
    goals = (a for a in view.scene.fight.goals if a.is_open and a.goal.brought and a.goal.wins)
    known = (
        a for a in goals if not a.goal.secret or (view.knows_secrets and a.goal.side == view.side)
    )
    named = (id for active in known for id in active.subjects if id in view.figures)
    return {id: view.figures[id] for id in named if is_loot(view.figures[id].combatant)}


def tending(view: BoardView) -> Iterator[Choice]:
    """With no enemy left: waking, healing and giving first aid to friends and bystanders."""
    me, found = view.me.sketch.bare, []
    healing = (candidate for candidate in powers_of(me) if On.THE_HURT in candidate.on)
    for candidate, (id, one) in product((*healing, *TENDING), view.figures.items()):
        patient = one.sketch.plain
        if patient.combatant.is_up or not (one.side == view.side or patient.combatant.bystander):
            continue
        place = vantage(view.footing, candidate.reach, one.zone, False, None)
        ends = prospects(candidate, me, patient, True).items()
        helps = sum(
            chance for end, chance in ends if end.target and _is_better(end.target, patient)
        )
        if place and helps:
            found.append(
                (helps * place.pace, Choice(Instruction(candidate.attempt, id), place.way))
            )
    return (choice for _, choice in sorted(found, key=lambda option: -option[0]))


def _is_better(after: Sketch, before: Sketch) -> bool:
    return after.combatant.condition is not before.combatant.condition


def _heft(figure: BoardFigure) -> int:
    sheet = figure.sketch.combatant.sheet
    return sum(r.level for r in sheet.attributes.values()) + sum(p.level for p in sheet.powers)

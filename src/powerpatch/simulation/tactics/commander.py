"""Who does what next: the one way in which simulated fighters get their orders."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from statistics import fmean

from powerpatch.base.values import evolve
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.scenes.orders import Orders
from powerpatch.rules.vehicles.commands.chasing import RunChase
from powerpatch.simulation.tactics.attacking import Style
from powerpatch.simulation.tactics.board import (
    BoardFigure,
    Position,
    Scene,
    Surroundings,
    look_closely,
    read_figures,
)
from powerpatch.simulation.tactics.choices import Choice
from powerpatch.simulation.tactics.duties import BREAK_FREE, Nerve, leaders_of, necessity
from powerpatch.simulation.tactics.extras import Extras, as_it_really_is
from powerpatch.simulation.tactics.field import Battlefield
from powerpatch.simulation.tactics.matchups import swings
from powerpatch.simulation.tactics.options import Morale, Tactics, Target
from powerpatch.simulation.tactics.orders import WAIT, Instruction, Strike, is_enemy_of
from powerpatch.simulation.tactics.planner import Planner
from powerpatch.simulation.tactics.sketches import Sketch, sketch_in

_YARDSTICKS = 8  # how many opponents someone is measured against, to rank targets
_MOST_INTENTS = 8192
_FAR = 3  # actions; someone further off is left until there is nobody nearer
_WAITING, _BREAKING_FREE = Choice(Instruction(WAIT)), Choice(BREAK_FREE)
_NOBODY = frozenset[str]()


@dataclass(frozen=True, eq=False)
class Intent:
    """What a fighter's own state says about its next action."""

    side: str
    must: Choice | None = None
    figure: BoardFigure | None = None
    weighs: bool = False
    has_free_move: bool = False
    is_held: bool = False


Taker = Callable[[Choice, Intent], bool]  # says whether it has taken the choice


class Memory:
    """All that fighters remember from one action to the next."""

    def __init__(self) -> None:
        self.closing_on: dict[str, str] = {}
        self.first_attackers: dict[str, tuple[str, str]] = {}  # side and id, by target; this turn
        self.have_acted: set[str] = set()  # this turn

    def set_upon(self, who: str, side: str) -> frozenset[str]:
        """It is a team attack if an ally was the first to go for that target this turn."""
        firsts = self.first_attackers.items()
        return frozenset(whom for whom, first in firsts if first[0] == side and first[1] != who)


class Commander:
    def __init__(self, fight: Fight, tactics: Mapping[str, Tactics]) -> None:
        self.memory, self.settings = Memory(), fight.settings
        self.planners = {side: Planner(fight, side, own) for side, own in tactics.items()}
        self.extras = Extras(fight)
        self.nerves = {
            side: Nerve(fight, side, own)
            for side, own in tactics.items()
            if own.morale is not Morale.STEADY
        }
        self.ranks = {
            side: ranking(fight, side, own.target)
            for side, own in tactics.items()
            if own.target is not Target.SPREAD
        }
        self._leaders: dict[tuple[str, Orders | None], tuple[str, ...]] = {
            (one.true_side, one.orders): leaders_of(fight, one)
            for one in fight.everyone
            if one.orders
        }
        self._intent = lru_cache(_MOST_INTENTS)(Intent)

    def begin_fight(self) -> None:
        self.memory.closing_on.clear()
        self.begin_turn()

    def begin_turn(self) -> None:
        self.memory.first_attackers.clear()
        self.memory.have_acted.clear()

    def intent_of(self, fight: Fight, who: str) -> Intent:
        actor = fight[who]
        if actor.side not in self.planners:
            return self._intent("", _WAITING)
        leaders = self._leaders.get((actor.true_side, actor.orders), ())
        return self._intent(
            actor.side,
            necessity(fight, actor, leaders),
            look_closely(fight, who),
            self.planners[actor.side].has_anything_to_weigh(actor),
            not fight.slots[who].moved,
            bool(fight.hold_on(actor)),
        )


class Routine:
    """One fighter, as it goes through its choices. Without `takes`, it carries them out."""

    def __init__(
        self, commander: Commander, field: Battlefield, who: str, takes: Taker | None = None
    ) -> None:
        self._commander, self._memory, self._field = commander, commander.memory, field
        self._who, self._takes = who, takes or self._carry_out
        self._look = partial(field.ask, look_closely)

    def act(self, intent: Intent, around: Surroundings) -> bool:
        """Offer its choices, best first, until one is taken. The rest are never worked out."""
        self._memory.have_acted.add(self._who)
        nerve, takes = self._commander.nerves.get(intent.side), self._takes
        if nerve and nerve.has_failed(self._field, self._who) and takes(nerve.breaking, intent):
            return True
        if intent.must and takes(intent.must, intent):
            return True
        if intent.side:
            if intent.weighs and self._offer_weighed(intent, around):
                return True
            enemies = self._field.those(is_enemy_of, intent.side)
            if self._offer_attacks(enemies, self._look, intent, around.scene):
                return True
        return (intent.is_held and takes(_BREAKING_FREE, intent)) or takes(_WAITING, intent)

    def _offer_weighed(self, intent: Intent, around: Surroundings) -> bool:
        planner, memory, who = self._commander.planners[intent.side], self._memory, self._who
        position = Position(
            who,
            *read_figures(self._field, self._commander.settings, around.tangled),
            around.scene,
            intent.has_free_move,
            memory.set_upon(who, intent.side) if planner.gangs_up else _NOBODY,
            frozenset(memory.have_acted) if planner.tactics.is_expert else _NOBODY,
        )
        arranged, real = self._commander.extras.arranged(position)

        def is_taken(choice: Choice) -> bool:
            choice = as_it_really_is(choice, real) if real else choice
            if choice.among:
                return self._offer_attacks(choice.among, position.figure, intent, around.scene)
            return bool(choice.step) and self._takes(choice, intent)

        if not (best := planner.best(arranged)):
            return False
        return is_taken(best) or any(map(is_taken, islice(planner.choices(arranged), 1, None)))

    def _offer_attacks(
        self,
        enemies: Sequence[str],
        look: Callable[[str], BoardFigure],
        intent: Intent,
        scene: Scene,
    ) -> bool:
        """At random or by rank. Whoever has moved toward a target keeps to it."""
        who, planner, last_resorts = self._who, self._commander.planners[intent.side], []
        me, whom = intent.figure, self._memory.closing_on.get(who, "")
        assert me
        while enemies:
            if whom not in enemies:
                if ranks := self._commander.ranks.get(intent.side):
                    whom = min(enemies, key=ranks.__getitem__)
                else:
                    whom = enemies[self._field.pick(len(enemies))]
            foe = look(whom)
            gap = scene.gap(who, me, whom, foe)
            gangs_up = planner.gangs_up and whom in self._memory.set_upon(who, intent.side)
            if choice := planner.attack(
                scene.ground, me, intent.has_free_move, whom, foe, gap, gangs_up
            ):
                if choice.way.actions > _FAR or (foe.on_loan and foe.own_side == intent.side):
                    last_resorts.append(choice)
                elif self._takes(choice, intent):
                    return True
            enemies = [other for other in enemies if other != whom]
        last_resorts.sort(key=lambda choice: choice.way.actions)
        return any(self._takes(choice, intent) for choice in last_resorts)

    def _carry_out(self, choice: Choice, intent: Intent) -> bool:
        who, deed, going = self._who, choice.deed, choice.way.step
        step = going or deed
        assert step
        order, target = step
        field, memory = self._field, self._memory
        if not (field.attempt(order, who, target) if target else field.attempt(order, who)):
            return False
        memory.closing_on.pop(who, None)
        if deed and type(deed.order) is Strike:
            if going:
                memory.closing_on[who] = deed.target
            else:
                memory.first_attackers.setdefault(target, (intent.side, who))
        return True


def chase_due(fight: Fight) -> FightCommand | None:
    """The GM's part: each chase has its contest as a turn begins."""
    due = (chase for chase in fight.running_chases if chase.turn != fight.turn)
    return next((RunChase(pursuer=chase.pursuer) for chase in due), None)


def out_of_hiding(fight: Fight, who: str) -> Fight:
    """The GM's part: nobody goes for someone hidden, until it acts and so is seen."""
    if not fight[who].hidden:
        return fight
    party = {who, mover(fight, who).id}
    return fight.with_combatants(*(evolve(fight[one], hidden=False) for one in party))


def ranking(fight: Fight, side: str, target: Target) -> Mapping[str, float]:
    """Lowest first, the order in which a side goes for others, judged as the fight stands."""
    together = fight.with_fields(combatants=tuple(fight.everyone), arrivals=())
    fighting = [one for one in together.combatants if one.is_fighting]
    friends = [sketch_in(together, one.id) for one in fighting if one.side == side][:_YARDSTICKS]

    def danger(actor: Sketch, victim: Sketch) -> float:
        return max((rated.promise.drops for rated in swings(actor, victim, Style())), default=0)

    def priority(enemy: Sketch) -> float:
        if target is Target.THREAT:
            return fmean(danger(enemy, friend) for friend in friends)
        return fmean(danger(friend, enemy) for friend in friends)

    enemies = (one.id for one in fighting if one.side != side and friends)
    return defaultdict(float, {id: -priority(sketch_in(together, id)) for id in enemies})

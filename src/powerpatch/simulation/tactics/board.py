"""A fight as a fighter reads it: who is where, what lies between them, and what is at stake."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import lru_cache, partial
from typing import NamedTuple

from powerpatch.base.values import derived, evolve
from powerpatch.dice.rating import Rating
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.attacks.weaknesses import banes_among
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Chase, Fight, is_a_vehicle
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.powers.effects import Effect, Grant, Lasts
from powerpatch.rules.powers.terrain import ActiveTerrain, hazard_level
from powerpatch.rules.scenes.chases import distance_at
from powerpatch.rules.scenes.countdowns import ActiveCountdown
from powerpatch.rules.scenes.goals import ActiveGoal
from powerpatch.rules.scenes.orders import Orders
from powerpatch.rules.scenes.zones import Map
from powerpatch.rules.settings import Settings
from powerpatch.simulation.tactics.field import Battlefield
from powerpatch.simulation.tactics.orders import is_worth_attacking
from powerpatch.simulation.tactics.sketches import Borne, Sketch, key_of, sketch_alone, sketch_in

_MOST_FIGURES, _MOST_SCENES = 16_384, 2048
_NO_ORDERS = Orders()


@dataclass(frozen=True, eq=False)
class BoardFigure:
    """A sketch in its place. Copies in one state mostly share one."""

    sketch: Sketch
    side: str
    zone: str
    is_fighting: bool
    stands: bool  # it keeps the fight going
    hidden: bool
    keepers: tuple[str, ...]  # who keep anything up on it
    master: str
    own_side: str  # while it is controlled
    on_loan: bool  # that control is brief
    held_by: str  # of loot
    claimed_by: str
    carrying: tuple[str, ...]  # on a trip
    orders: Orders
    vehicle: str = ""  # that it is aboard, or that it is

    @derived
    def combatant(self) -> Combatant:
        """Enough of one for the rules of reach and of goals."""
        return evolve(
            self.sketch.combatant, side=self.side, zone=self.zone, claimed_by=self.claimed_by
        )

    @derived
    def rank(self) -> tuple[bool, str, bool]:
        """Among copies."""
        return not self.stands, self.zone, not self.sketch.is_bare

    @property
    def aloft(self) -> bool:
        return self.sketch.outline.aloft

    def moved_to(self, zone: str) -> "BoardFigure":
        return _figure(*(zone if f.name == "zone" else getattr(self, f.name) for f in fields(self)))


_figure = lru_cache(_MOST_FIGURES)(BoardFigure)


class Ground:
    """A map with its terrain. Equal ones mostly share one, so caches go by its address."""

    def __init__(self, map: Map, terrain: tuple[ActiveTerrain, ...]) -> None:
        self.map, self.terrain = map, terrain
        self.fight = Fight("", turn=1, map=map, terrain=terrain)

    def harms_in(self, zone: str, sketch: Sketch) -> list[Borne]:
        """What standing in a zone would do to someone, as effects that it would bear there."""
        place = self.fight.zone_now(zone)
        laid = [t for t in self.terrain if t.zone == zone and t.terrain.hazard]
        hazards = [(hazard_level(t.level), t.lethal, t.tags) for t in laid]
        if place.hazard is not None:
            hazards.append((place.hazard, True, place.tags))
        if sketch.outline.aloft:
            hazards.clear()
        banes = banes_among(self.fight, sketch.combatant, place.tags)
        hazards += [(bane.level or 1, True, ()) for bane in banes]
        # Where there is anywhere else to go, nobody stays in it for long.
        lasts = Lasts.TURNS if len(self.map.zones) > 1 else Lasts.UNTIL_REMOVED
        return [
            (
                key_of(Effect("Hazard", harms=True, lethal=lethal, tags=tags, lasts=lasts)),
                Rating(pl),
            )
            for pl, lethal, tags in hazards
        ]


ground_of = lru_cache(_MOST_SCENES)(Ground)


@lru_cache(_MOST_FIGURES)
def standing_on(ground: Ground, zone: str, sketch: Sketch) -> Sketch:
    """With the terrain that powers have laid there, as effects."""
    laid, own = [t for t in ground.terrain if t.zone == zone], ground.map[zone]
    if not laid:
        return sketch
    effects = ground.harms_in(zone, sketch)
    for active in laid:
        adds = {
            Grant.UNSEEN: active.terrain.dark and not own.dark,
            Grant.HARD_COVER: active.terrain.cover and not own.cover,
        }
        if grants := tuple(filter(adds.get, adds)):
            lasts = Lasts.KEPT_UP if active.kept_up else Lasts.DURATION
            effect = Effect(f"In {active.name}", grants=grants, lasts=lasts)
            effects.append((key_of(effect), Rating(active.level)))
    return sketch.under(effects)


class Scene:
    """All of a fight but its people. It too is compared by address."""

    def __init__(
        self,
        ground: Ground,
        goals: tuple[ActiveGoal, ...],
        countdowns: tuple[ActiveCountdown, ...],
        chases: tuple[Chase, ...],
        turn: int,
    ) -> None:
        self.ground = ground
        self.fight = replace(ground.fight, goals=goals, countdowns=countdowns, turn=turn)
        self.gaps = {frozenset((c.pursuer, c.quarry)): distance_at(c.gap) for c in chases}

    def gap(self, who: str, me: BoardFigure, whom: str, other: BoardFigure) -> int | None:
        """The distance between the parties to a chase, which takes the place of zones (Z6)."""
        if not self.gaps:
            return None
        return self.gaps.get(frozenset((me.vehicle or who, other.vehicle or whom)))


_scene = lru_cache(_MOST_SCENES)(Scene)


class Position(NamedTuple):
    """All that one fighter's choice depends on."""

    who: str
    ids: tuple[str, ...]
    figures: tuple[BoardFigure | None, ...]  # none for someone who has fled
    scene: Scene
    has_free_move: bool
    set_upon: frozenset[str] = frozenset()  # an ally was the first to go for these, this turn
    have_acted: frozenset[str] = frozenset()  # this turn

    def figure(self, who: str) -> BoardFigure:
        found = self.figures[self.ids.index(who)]
        assert found
        return found


class Surroundings(NamedTuple):
    scene: Scene
    tangled: tuple[str, ...]  # those whom nobody can size up alone: the held, vehicles and crews


def read_figures(
    field: Battlefield, settings: Settings, tangled: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[BoardFigure | None, ...]]:
    """Everyone's id and figure, more quickly than by looking closely at each."""
    ids, figures = field.each(_looking(settings))
    if tangled:
        figures = tuple(
            field.ask(look_closely, id) if figure and id in tangled else figure
            for id, figure in zip(ids, figures, strict=True)
        )
    return ids, figures


@lru_cache(maxsize=64)
def _looking(settings: Settings) -> Callable[[Combatant], BoardFigure | None]:
    return partial(_look_at, settings)


def _look_at(settings: Settings, one: Combatant) -> BoardFigure | None:
    if one.standing is Standing.FLED:
        return None
    return _figure_of(one, sketch_alone(one, settings), one.is_fighting)


def look_closely(fight: Fight, who: str) -> BoardFigure:
    one, vehicle = fight[who], mover(fight, who).id if fight.ride_of(fight[who]) else ""
    return _figure_of(one, sketch_in(fight, who), is_worth_attacking(fight, one), vehicle)


def _figure_of(one: Combatant, sketch: Sketch, is_fighting: bool, vehicle: str = "") -> BoardFigure:
    return _figure(
        sketch,
        one.side,
        one.zone,
        is_fighting,
        one.is_belligerent,
        one.hidden,
        one.keepers,
        one.master,
        one.own_side,
        bool(one.own_side) and not one.is_won_over,
        one.held_by,
        one.claimed_by,
        one.trip.bringing if one.trip else (),
        _NO_ORDERS if one.own_side else one.orders or _NO_ORDERS,
        vehicle,
    )


def surroundings_of(fight: Fight) -> Surroundings:
    tangled = [grip.held for grip in fight.grips]
    for vehicle in fight.those(is_a_vehicle):
        assert isinstance(vehicle.track, Carrier)
        tangled += [vehicle.id, *(seat.who for seat in vehicle.track.seats)]
    terrain = tuple(replace(laid, last_turn=None) for laid in fight.terrain)
    chases = tuple(replace(chase, turn=0) for chase in fight.running_chases)
    is_timed = any(clock.is_running for clock in fight.countdowns) or any(
        active.goal.hold_out for active in fight.goals
    )
    turn = fight.open_turn if is_timed else 1
    ground = ground_of(fight.map, terrain)
    return Surroundings(_scene(ground, fight.goals, fight.countdowns, chases, turn), tuple(tangled))

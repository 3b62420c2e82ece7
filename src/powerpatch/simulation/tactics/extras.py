"""Copies who could change places unnoticed. In a set order, a crowd makes far fewer positions."""

from collections.abc import Mapping

from powerpatch.base.values import OnDemand
from powerpatch.rules.combat.state.fight import Fight, is_a_vehicle
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.simulation.tactics.board import BoardFigure, Position
from powerpatch.simulation.tactics.choices import Choice


class Extras:
    """Those whom nothing can name: no goal, order or chase, no loot or seat, and no power."""

    def __init__(self, fight: Fight) -> None:
        everyone = fight.everyone
        named = {who for active in fight.goals for who in active.subjects}
        named.update(who for chase in fight.chases for who in (chase.pursuer, chase.quarry))
        can_be_named = any(
            is_loot(one) or is_a_vehicle(one) or (one.orders and one.orders.target)
            for one in everyone
        )
        self._groups = {
            one.id: one.group
            for one in everyone
            if one.group and one.takes_turns and not (one.all_powers or one.id in named)
            if not can_be_named
        }
        self._places = OnDemand(self._places_among)

    def arranged(self, position: Position) -> tuple[Position, Mapping[str, str]]:
        """With who really stands in each place that has changed."""
        who, ids, figures, scene, has_free_move, set_upon, have_acted = position
        moved: dict[int, int] = {}
        for places in self._places[ids]:
            in_order = sorted(places, key=lambda place: _rank(figures[place]))
            if in_order != places:
                moved.update(zip(places, in_order, strict=True))
        if not moved:
            return position, {}
        real = {ids[to]: ids[place] for to, place in moved.items()}
        now = {id: place for place, id in real.items()}
        return Position(
            now.get(who, who),
            ids,
            tuple([figures[moved.get(place, place)] for place in range(len(ids))]),
            scene,
            has_free_move,
            frozenset([now.get(id, id) for id in set_upon]),
            frozenset([now.get(id, id) for id in have_acted]),
        ), real

    def _places_among(self, ids: tuple[str, ...]) -> list[list[int]]:
        places: dict[str, list[int]] = {}
        for place, id in enumerate(ids):
            if id in self._groups:
                places.setdefault(self._groups[id], []).append(place)
        return [group for group in places.values() if len(group) > 1]


def as_it_really_is(choice: Choice, real: Mapping[str, str]) -> Choice:
    deed = choice.deed
    if deed and deed.target in real:
        choice = choice._replace(deed=deed._replace(target=real[deed.target]))
    if choice.among:
        choice = choice._replace(among=tuple([real.get(id, id) for id in choice.among]))
    return choice


def _rank(figure: BoardFigure | None) -> tuple[object, ...]:
    return figure.rank if figure else ()

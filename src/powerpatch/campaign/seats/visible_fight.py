"""The fight as it looks from a seat. It is built afresh: what is not named here is withheld."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from powerpatch.base.names import told_apart
from powerpatch.base.values import derived
from powerpatch.campaign.seats.visible_combatants import (
    Acquaintance,
    familiar,
    is_open_book,
    stranger,
    thrall,
)
from powerpatch.campaign.seats.visible_scene import SceneSecrets, scene_seen, shown_map
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Chase, Fight, Slot
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.results import Result
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.combat.turns.sight import players_view, zones_in_view
from powerpatch.rules.powers.effects import ActiveEffect, Effect
from powerpatch.rules.powers.terrain import ActiveTerrain
from powerpatch.rules.scenes.zones import Map
from powerpatch.rules.vehicles.hull import Hull, hull_of

_HELD_BY_THE_UNSEEN = ActiveEffect(Effect("Held", holds=True))
_UNSEEN_SIDE = "Someone unseen"


class SeenFight(Fight):
    @property
    def result(self) -> Result | None:
        """It is told, since who has won cannot be worked out from those in sight."""
        return self.decided

    @derived
    def still_to_act(self) -> list[Combatant]:
        """Every screen that shares this view asks."""
        return super().still_to_act


def fight_seen_by(own: Collection[str], fight: Fight, thralls: Collection[str] = ()) -> Fight:
    return seen_and_withheld(own, fight, thralls)[0]


def seen_and_withheld(
    own: Collection[str], fight: Fight, thralls: Collection[str]
) -> tuple[Fight, SceneSecrets]:
    """`own` holds the ids of the seat's characters. While someone hidden acts, nobody does."""
    occupied = {fight[who].zone for who in own if who in fight}
    view = players_view(fight) | zones_in_view(fight.map, occupied)
    map = shown_map(fight.map, view)
    there = {c.id: c for c in _told_apart(_in_sight(own, thralls, fight, view, map))}
    (secrets, countdowns, goals), result = scene_seen(fight, there, map), fight.result

    def is_ours(who: str) -> bool:
        return who in there and (who in own or who in thralls or is_open_book(fight[who]))

    seen = {"", *view}
    in_sight = fight.queue and fight.queue[0] in there
    visible = SeenFight(
        fight.name,
        fight.settings,
        combatants=tuple(there.values()),
        turn=fight.turn,
        order=tuple(c.id for c in fight.lineup if c.id in there),
        queue=tuple(who for who in fight.queue if who in there) if in_sight else (),
        slots={who: _unexposed(slot) for who, slot in fight.slots.items() if who in there},
        grips=tuple(
            replace(grip, damage=None)
            for grip in fight.grips
            if grip.holder in there and grip.held in there
        ),
        chases=tuple(
            Chase(chase.pursuer, chase.quarry, chase.gap, chase.turn)
            for chase in fight.running_chases
            if chase.pursuer in there and chase.quarry in there
        ),
        ended=fight.ended,
        decided=result and secrets.result(result),
        map=map,
        countdowns=countdowns,
        goals=goals,
        turn_closed=fight.turn_closed,
        terrain=tuple(
            _terrain(laid, is_ours(laid.source)) for laid in fight.terrain if laid.zone in seen
        ),
        loose=tuple(
            weapon if weapon.zone in seen else replace(weapon, zone="out of sight")
            for weapon in fight.loose
            if any(weapon.name in one.dropped for one in there.values())
        ),
    )
    return visible, secrets


def _terrain(laid: ActiveTerrain, is_known: bool) -> ActiveTerrain:
    """Its PL and its clock would give away a stranger's rating."""
    return laid if is_known else ActiveTerrain(laid.name, laid.zone, laid.terrain)


def _unexposed(slot: Slot) -> Slot:
    return replace(slot, exposed=()) if slot.exposed else slot


def _in_sight(
    own: Collection[str], thralls: Collection[str], fight: Fight, view: Collection[str], map: Map
) -> Iterator[Combatant]:
    def is_seen(one: Combatant) -> bool:
        if one.held_by in fight and not is_seen(fight[one.held_by]):
            return False
        return one.id in own or not (one.hidden or (one.out_of_sight and one.zone not in view))

    there = {c.id: c for c in fight.combatants if is_seen(c)}
    known = frozenset(id for id, c in there.items() if id in own or is_open_book(c))
    acquaintance = Acquaintance(frozenset(there), known, frozenset(z.name for z in map.zones))
    caught = {g.held for g in fight.grips if g.holder not in there and not g.weapon}
    sides = {c.true_side for c in there.values()}
    for id, real in there.items():
        look = familiar if id in known else thrall if id in thralls else stranger
        seen = look(real, acquaintance)
        if id in caught and look is not stranger:
            seen = seen.with_status(effects=(*seen.status.effects, _HELD_BY_THE_UNSEEN))
        if seen.side not in sides:  # it has been turned by a side that nobody has met
            seen = replace(seen, side=_UNSEEN_SIDE)
        yield _manned(seen, fight, there, known)


def _manned(
    seen: Combatant, fight: Fight, there: Collection[str], known: Collection[str]
) -> Combatant:
    """The heroes know the workings of their own vehicle, but not of one that carries them off."""
    hull, real = seen.track, fight[seen.id]
    if not isinstance(hull, Hull):
        return seen
    hull = replace(hull, seats=tuple(seat for seat in hull.seats if seat.who in there))
    heroes = (seat for seat in hull.seats if seat.who in known)
    if any(s.post is not Post.PASSENGER or fight[s.who].side == real.side for s in heroes):
        hull = replace(hull, vehicle=replace(hull_of(real).vehicle, name="vehicle", description=""))
        seen = seen.with_status(rounds_fired=real.status.rounds_fired)
        seen = replace(seen, corrections={Attribute.SPEED: rating_of(real, Attribute.SPEED)})
    return seen.with_track(hull)


def _told_apart(combatants: Iterator[Combatant]) -> Iterator[Combatant]:
    """Aliases may repeat, but labels must not."""
    taken: set[str] = set()
    for combatant in combatants:
        label = told_apart(combatant.label, taken)
        yield combatant if label == combatant.label else replace(combatant, label=label)

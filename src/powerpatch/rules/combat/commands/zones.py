"""The GM's changes to zones, doors, walls and the scene's text, in the middle of a fight."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.names import check_text
from powerpatch.base.references import ZoneName, renamed
from powerpatch.base.values import swapped
from powerpatch.dice.table import Table
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.combat.attacks.aftermath import end_terrain
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.structures import with_state
from powerpatch.rules.combat.turns.staging import check_barrier_names, check_barriers_kept
from powerpatch.rules.scenes.events import DoorSet, SceneEdited
from powerpatch.rules.scenes.openings import Opening, OpeningKind, OpeningState
from powerpatch.rules.scenes.zones import Distance, Map, Zone
from powerpatch.rules.tables.lookup import range_level


@dataclass(frozen=True, kw_only=True)
class SetZone(FightCommand):
    """Add a zone, or with `replaces` change or rename one. Everyone starts in a fight's first."""

    zone: Zone
    replaces: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        new, old = self.zone, fight.map.spelled(self.replaces)
        if old and fight.map[old] == new:
            raise Refusal(f"That changes nothing about {old}.")
        was_a_room = old and fight.map[old].is_room
        if old or not fight.map.zones:
            fight = _rehomed(fight, old, new.name)
        zones = swapped(fight.map.zones, fight.map[new.name] if old else None, new)
        openings = fight.map.openings
        if was_a_room and not new.is_room:
            rooms = {zone.name for zone in zones if zone.is_room}
            made = (o for o in openings if o.kind is OpeningKind.WALL)
            gone = [wall for wall in made if rooms.isdisjoint(wall.between)]
            openings = tuple(opening for opening in openings if opening not in gone)
        table.note(SceneEdited(f"The zone {new.name} is {'changed' if old else 'added'}."))
        return replace(fight, map=Map(zones, fight.map.distances, openings))


@dataclass(frozen=True, kw_only=True)
class RemoveZone(FightCommand):
    """Whoever is in it goes `to` another: by default, the first that is left."""

    zone: str
    to: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        if not self.zone:
            raise Refusal("Choose a zone to remove.")
        gone = fight.map.spelled(self.zone)
        _check_unneeded(fight, gone)
        left = fight.map.only(zone for zone in fight.map.zones if zone.name != gone)
        check_barriers_kept(fight, left)
        to = left.spelled(self.to) or left.first
        moved = (
            f" Those in it are now in {to}."
            if to and any(c.zone == gone for c in fight.everyone)
            else ""
        )
        table.note(SceneEdited(f"The zone {gone} is removed.{moved}"))
        fight = end_terrain(fight, lambda laid: laid.zone == gone, table)
        return _rehomed(replace(fight, map=left), gone, to)


@dataclass(frozen=True, kw_only=True)
class RevealZone(FightCommand):
    """Show the players a zone and whoever is in it, or with `revealed=false` stop doing so (Z9)."""

    zone: str
    revealed: bool = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        if not self.zone:
            raise Refusal("Choose a zone.")
        old = fight.map[self.zone]
        if old.revealed == self.revealed or not (old.is_room or old.secret):
            raise Refusal(f"That changes nothing about what the players see of {old.name}.")
        new = replace(old, revealed=self.revealed, found=old.secret)
        shown = "shown" if self.revealed else "no longer shown"
        table.note(SceneEdited(f"{old.name} is {shown} to the players."))
        return replace(fight, map=fight.map.only(swapped(fight.map.zones, old, new)))


@dataclass(frozen=True, kw_only=True)
class SetDistance(FightCommand):
    """Give two zones a distance of their own, as a PL or a measure. With none, the usual one."""

    between: tuple[str, ...]
    distance: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        pair = Distance(
            tuple(map(fight.map.spelled, self.between)), range_level(self.distance or "0")
        )
        ends = set(pair.between)
        others = [d for d in fight.map.distances if set(map(fight.map.spelled, d.between)) != ends]
        if self.distance:
            others.append(pair)
        changed = replace(fight.map, distances=tuple(others))
        one, other = pair.between
        table.note(
            SceneEdited(f"{one} and {other} are at distance {changed.distance(one, other)}.")
        )
        return replace(fight, map=changed)


@dataclass(frozen=True, kw_only=True)
class SetSceneText(FightCommand):
    """What the GM has written about the scene. Players never see it."""

    text: str = ""
    seen: str = ""  # the fingerprint of the text that this is an edit of

    is_aside = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_text(self.text, "scene's text")
        if self.seen not in ("", fingerprint(fight.text)):
            raise Refusal(
                "The scene’s text has changed since you opened this. Copy what you wrote, then "
                "open it again."
            )
        table.note(SceneEdited("The scene’s text is changed."))
        return replace(fight, text=self.text)


def _check_unneeded(fight: Fight, zone: str) -> None:
    for countdown in (active.countdown for active in fight.countdowns if active.is_running):
        if zone in (countdown.zone, countdown.stopped_by and countdown.stopped_by.zone):
            raise Refusal(f"The countdown {countdown.name} needs {zone}: change that first.")
    for goal in (active.goal for active in fight.goals if active.goal.to == zone):
        raise Refusal(f"{goal.brought} must be brought to {zone}: change that goal first.")
    for goal in (a.goal for a in fight.goals if a.goal.task and a.goal.task.zone == zone):
        raise Refusal(f"{goal.task_name} is done in {zone}: change that goal first.")


def _rehomed(fight: Fight, old: str, new: str) -> Fight:
    """With every mention of one zone turned into another. With no `old`, all are put in it."""

    def settled(one: Combatant) -> Combatant:
        trip = one.trip if one.trip and one.trip.to != one.zone else None
        return replace(one, zone=one.zone if old else new, trip=trip)

    if not old:
        fight = replace(fight, terrain=tuple(replace(laid, zone=new) for laid in fight.terrain))
    return renamed(fight, ZoneName, {old: new}, but_in=(Sheet,)).map_combatants(settled)


@dataclass(frozen=True, kw_only=True)
class SetOpening(FightCommand):
    """Add a doorway, a window or a locked door, or with `replaces` change one."""

    opening: Opening
    replaces: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        old = fight.map.opening(self.replaces) if self.replaces else None
        if old == self.opening:
            raise Refusal(f"That changes nothing about {self.opening.label}.")
        table.note(SceneEdited(f"{self.opening.label} is {'changed' if old else 'added'}."))
        return _remapped(fight, fight.map.with_opening(old, self.opening))


@dataclass(frozen=True, kw_only=True)
class RemoveOpening(FightCommand):
    """Wall one up."""

    opening: str

    def apply(self, fight: Fight, table: Table) -> Fight:
        gone = fight.map.opening(self.opening)
        if gone not in fight.map.openings:
            raise Refusal(f"{gone.label} is whole. To be rid of it, break it or add an opening.")
        table.note(SceneEdited(f"{gone.label} is walled up."))
        return _remapped(fight, fight.map.with_opening(gone, None))


@dataclass(frozen=True, kw_only=True)
class SetDoor(FightCommand):
    """Open any door, window or wall, or with `open=false` lock or mend it."""

    opening: str
    open: bool = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        map, old = fight.map, fight.map.opening(self.opening)
        if old.is_open == self.open:
            raise Refusal(f"{old.label} is already {'open' if self.open else 'shut'}.")
        if old.kind is OpeningKind.OPEN:
            locked = replace(old, kind=OpeningKind.LOCKED, state=OpeningState.UNLOCKED)
            map, old = map.with_opening(old, locked), locked
        opened = OpeningState.BROKEN if old.kind is OpeningKind.WALL else OpeningState.UNLOCKED
        table.note(DoorSet(old.label, self.open))
        return _remapped(fight, with_state(map, old, opened if self.open else OpeningState.INTACT))


def _remapped(fight: Fight, map: Map) -> Fight:
    check_barriers_kept(fight, map)
    fight = replace(fight, map=map)
    check_barrier_names(fight)
    return fight

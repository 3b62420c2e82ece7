"""A combatant as a fighter sizes it up: no place, side, dazes or clocks, so that few differ."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from powerpatch.base.cache_keys import cache_by_identity
from powerpatch.base.values import derived, evolve
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.combat.attacks.holds import grip_strength
from powerpatch.rules.combat.state.access import Access
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Copy, Habits, Status
from powerpatch.rules.combat.state.fight import Fight, Grip, Slot
from powerpatch.rules.combat.state.track import Carrier, Track
from powerpatch.rules.duration import DAY
from powerpatch.rules.healing import Recovery
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Lasts
from powerpatch.rules.scenes.orders import Punches
from powerpatch.rules.settings import Settings

T = TypeVar("T")

ACTOR, TARGET = "actor", "target"  # their ids on a stage, and their sides
MOST_SKETCHES = 8192  # with all that is worked out from them, about 300 MB
_A_FEW_TURNS = 3
_BRIEF = (Lasts.TURNS, Lasts.UNTIL_NEXT_ACTION)
_HELD = {harms: Effect("Held", holds=True, harms=harms) for harms in (False, True)}


class Key(str, Generic[T]):
    """Stands in a cache's key for a value that is slow to hash, or has a dict in it."""

    value: T


def _key_of(value: T) -> Key[T]:
    key = Key[T](repr(value))
    key.value = value
    return key


key_of = cache_by_identity(_key_of)

Borne = tuple[Key[Effect], Rating]
_UNHURT = _key_of(Body())


class Outline(NamedTuple):
    """All that sets one sketch apart from another."""

    settings: Key[Settings]
    sheet: Key[Sheet]
    track: Key[Any]
    effects: tuple[Borne, ...]  # sorted
    access: Access
    copied: Key[Power] | None
    aloft: bool
    habits: Key[Habits]
    rounds_fired: Key[dict[str, int]]
    others: Key[dict[str, Any]]  # the combatant's other fields that bear on a blow
    id: str = ""  # only aboard a vehicle, whose seats go by ids
    company: tuple["Outline", ...] = ()  # that vehicle, and the others aboard


class Sketch:
    """Equal outlines mostly share one, so caches go by its address."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    @derived
    def combatant(self) -> Combatant:
        return _cast(self.outline, ACTOR)

    @derived
    def _as_target(self) -> Combatant:
        return _cast(self.outline, TARGET)

    @derived
    def plain(self) -> "Sketch":
        """With its wounds, but no effects and nothing made ready."""
        access = evolve(self.outline.access, chanted=False, prepared=())
        return self.but(effects=(), access=access)

    @derived
    def unhurt(self) -> "Sketch":
        one = self.combatant
        return self.but(track=_UNHURT) if type(one.track) is Body and one.is_up else self

    @derived
    def bare(self) -> "Sketch":
        return self.plain.unhurt

    @derived
    def is_bare(self) -> bool:
        return self.bare.outline == self.outline

    @derived
    def released(self) -> "Sketch":
        """Without what is kept up on it."""
        effects = self.outline.effects
        return self.but(effects=tuple(b for b in effects if b[0].value.lasts is not Lasts.KEPT_UP))

    @derived
    def effect_names(self) -> frozenset[str]:
        return frozenset(effect.value.name for effect, _ in self.outline.effects)

    def but(self, **changes: Any) -> "Sketch":
        return _sketch(self.outline._replace(**changes))

    def under(self, effects: Iterable[Borne]) -> "Sketch":
        return self.but(effects=tuple(sorted({*self.outline.effects, *effects})))

    def stage(self, target: "Sketch | None" = None) -> tuple[Fight, str, str]:
        """A fight with only these in it, face to face, and their ids. By default it is alone."""
        actor = other = self.combatant
        people = {one.id: _cast(one, ACTOR) for one in self.outline.company}
        if target:
            other = target._as_target
            people = {one.id: _cast(one, TARGET) for one in target.outline.company} | people
            if other.aloft and actor.can_fly and not (actor.aloft or actor.snare):
                actor = evolve(actor, aloft=True)
        people |= {other.id: other, actor.id: actor}
        fight = Fight(
            "",
            self.outline.settings.value,
            combatants=tuple(people.values()),
            turn=1,
            order=tuple(people),
            queue=(actor.id,),
            slots=dict.fromkeys(people, Slot()),
        )
        return fight, actor.id, other.id


_sketch = lru_cache(MOST_SKETCHES)(Sketch)


def are_too_many() -> bool:
    return _sketch.cache_info().currsize >= MOST_SKETCHES


def forget_them_all() -> None:
    """Each of the tactics' caches keeps sketches alive, so memory is freed only if all let go."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{__package__}."):
            for value in vars(module).values():
                if isinstance(value, type(_sketch)):
                    value.cache_clear()


def sketch_in(fight: Fight, who: str, passing: bool = False) -> Sketch:
    """With `passing`, it keeps the rules' own brief states, such as evading."""

    def outline(one: Combatant) -> Outline:
        drawn = _outline(one, fight.settings, passing, _hold_of(fight, fight.holding(one.id)))
        return drawn._replace(id=one.id) if ride else drawn

    ride = fight.ride_of(fight[who])
    party = [ride.owner, *ride.track.seated(fight)] if ride else []
    company = tuple(outline(one) for one in party if one.id != who)
    return _sketch(outline(fight[who])._replace(company=company))


def sketch_alone(combatant: Combatant, settings: Settings) -> Sketch:
    """Of someone who is neither in a grip nor aboard anything."""
    return _sketch(_outline(combatant, settings))


def _hold_of(fight: Fight, grip: Grip | None) -> tuple[Borne, ...]:
    if grip is None:
        return ()
    strength = grip_strength(fight[grip.holder], grip, Purpose.STRUGGLE).effective
    return ((key_of(_HELD[grip.strangling]), strength),)


def _outline(
    one: Combatant, settings: Settings, passing: bool = False, hold: tuple[Borne, ...] = ()
) -> Outline:
    status, punches = one.status, one.orders and one.orders.punches
    pulls = punches is Punches.PULLED if punches else one.habits.pulls_punches
    lasting = (a for a in status.effects if passing or a.source or a.effect.lasts not in _BRIEF)
    effects = {(key_of(a.effect), a.level) for a in lasting if not a.effect.binds}
    others = {
        "always_uses": one.always_uses,
        "corrections": one.corrections,
        "dropped": one.dropped,
        "seized": one.seized,
        "bystander": one.bystander,
        "has_summoned": one.has_summoned,
        "has_used": _used_up(one),
    }
    return Outline(
        key_of(settings),
        key_of(one.sheet),
        key_of(_timeless(one.track)),
        tuple(sorted((*effects, *hold))),
        status.access,
        key_of(one.copy.power) if one.copy else None,
        one.aloft,
        _key_of(Habits(pulls_punches=pulls, stand_ins=one.habits.stand_ins)),
        _key_of(status.rounds_fired if isinstance(one.track, Carrier) else {}),
        _key_of(others),
    )


def _used_up(one: Combatant) -> tuple[str, ...]:
    """How many uses are left matters only once none are."""
    if not one.has_used:
        return ()
    spent = {power.origin for power in one.powers if one.uses_left(power) == 0}
    return tuple(sorted(name for name in one.has_used if name in spent))


@cache_by_identity
def _timeless(track: Track) -> Track:
    if not isinstance(track, Body):
        return track
    recovery = Recovery(
        tended=track.recovery.tended,
        turns_left=track.recovery.turns_left and DAY,
        rolled_with=track.recovery.rolled_with,
    )
    timer = None if track.turns_left is None else _A_FEW_TURNS
    return evolve(track, dazes=0, turns_left=timer, recovery=recovery)


def _cast(outline: Outline, role: str) -> Combatant:
    sheet = outline.sheet.value
    status = Status(
        outline.track.value,
        effects=tuple(ActiveEffect(effect.value, level) for effect, level in outline.effects),
        rounds_fired=outline.rounds_fired.value,
        access=outline.access,
    )
    return Combatant(
        outline.id or role,
        sheet.name,
        role,
        sheet,
        status,
        outline.habits.value,
        aloft=outline.aloft,
        copy=Copy(outline.copied.value, "", "") if outline.copied else None,
        **outline.others.value,
    )

"""What the attack form offers one combatant: its attacks and powers, and whom each can reach."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from powerpatch.narration.units import signed
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.attacks.engagement import Engagement
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.planning import escapes_areas
from powerpatch.rules.combat.attacks.reach import (
    out_of_reach,
    range_penalty,
    span_between,
    zone_out_of_reach,
)
from powerpatch.rules.combat.commands.attacking import ready_group
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.structures import Structure, is_barrier, is_loot, zones_of
from powerpatch.rules.scenes.openings import OpeningKind
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.web.fight.choices import (
    ChoiceUse,
    OfferedAttack,
    choices_of,
    likeliest,
    patients_of,
    would_tell,
)


class TargetRemark(NamedTuple):
    """What stands between one choice and one target."""

    text: str
    rules_out: bool = True


class TargetCard(NamedTuple):
    """All that the form shows of someone."""

    id: str
    label: str
    zone: str
    is_elsewhere: bool
    remarks: tuple[tuple[int, TargetRemark], ...]  # by the choice's place


class OfferedPlace(NamedTuple):
    zone: str
    remark: str
    is_suggested: bool


_BARRED = TargetRemark("cannot be hit")
_TOO_FAR = TargetRemark("out of reach")
_WALLED = TargetRemark("behind a wall")
_LIMITED = TargetRemark("ruled out")
_IMMUNE = TargetRemark("immune")


class AttackForm:
    """A `seated` player does not know strangers' tags, so no limitation is judged by them."""

    def __init__(
        self, fight: Fight, actor: Combatant, free: bool = False, seated: bool = False
    ) -> None:
        self.fight, self.actor, self.free = fight, actor, free
        self.choices = choices_of(fight, actor, free)
        self.patients = patients_of(fight, actor)
        self.remarks: dict[str, dict[int, TargetRemark]] = {}  # by target, then by choice's place
        everyone = []
        for other in (*reachable(fight, actor), *_barriers_in_reach(fight, actor)):
            found = [_remark(fight, actor, other, choice, seated) for choice in self.choices]
            if any(remark is not _BARRED for remark in found):
                everyone.append(other)
                self.remarks[other.id] = {at: remark for at, remark in enumerate(found) if remark}
        self._enemies, things = _worth_attacking(fight, actor, everyone)
        self.foes = self._enemies + things
        if fight.map.has_rooms:
            self.foes.sort(key=lambda foe: not span_between(fight, actor, foe).passage)
        listed = {foe.id for foe in self.foes}
        self.others = [one for one in everyone if one.id not in listed]
        self.usual = likeliest(fight, actor, self.choices, self._enemies or self.foes)

    @cached_property
    def first_target(self) -> Combatant | None:
        if self.usual and self.usual.is_hostile:
            for foe in self.foes:
                is_passed_over = self._enemies and is_barrier(foe)
                if not is_passed_over and would_tell(self.fight, self.actor, self.usual, foe):
                    return foe
        return next(iter(self.foes), None)

    @cached_property
    def has_other_work(self) -> bool:
        """And a hold to break or no enemy to hand, so that an attack is not the likeliest thing."""
        fight, actor, enemies = self.fight, self.actor, self._enemies
        has_work = not actor.is_neutral and bool(fight.goals or fight.countdowns or enemies)
        is_cut_off = not any(span_between(fight, actor, enemy).passage for enemy in enemies)
        is_kept_back = is_cut_off or fight.hold_on(actor) is not None
        return ((has_work and is_kept_back) or self._must_close_in) and not fight.is_over

    @property
    def _must_close_in(self) -> bool:
        """Whether it would attack, but has nothing that reaches any enemy."""
        hostile = [place for place, choice in enumerate(self.choices) if choice.is_hostile]
        remarks = (self.remarks[enemy.id].get(at) for enemy in self._enemies for at in hostile)
        would_attack = bool(self._enemies and self.usual and self.usual.is_hostile)
        return would_attack and all(remark in (_TOO_FAR, _WALLED) for remark in remarks)

    @cached_property
    def group_size(self) -> int:
        return 0 if self.free else len(ready_group(self.fight, self.actor))

    @cached_property
    def their_powers(self) -> list[str]:
        return sorted({power.name for one in (*self.foes, *self.others) for power in one.powers})

    @property
    def places(self) -> dict[int, list[OfferedPlace]]:
        """By the place of each choice that takes a zone."""
        return {
            place: _places_for(self.fight, self.actor, choice.option.power)
            for place, choice in enumerate(self.choices)
            if choice.takes_a_zone and choice.option.power and self.fight.map.zones
        }

    @property
    def can_fall_short(self) -> bool:
        return can_fall_short(self.fight, self.actor)

    @property
    def can_copy(self) -> bool:
        return any("copy" in choice.parts for choice in self.choices)

    @cached_property
    def options(self) -> list[AttackOption]:
        return [choice.option for choice in self.choices if choice.aim is ChoiceUse.ATTACK]

    @property
    def may_be_intercepted(self) -> bool:
        tracks = (one.track for one in (*self.foes, *self.others) if not one.track.is_person)
        return any(isinstance(track, Hull) and track.active_defense for track in tracks)

    @cached_property
    def movers(self) -> list[Combatant]:
        """Those who might outrun an area, and do not do so of themselves."""
        awake = (one for one in (*self.foes, *self.others) if not one.is_helpless)
        swift = (one for one in awake if any(power.moves for power in one.powers))
        return [one for one in swift if not escapes_areas(one)]

    @cached_property
    def zones(self) -> list[str]:
        """Those in which an area would catch a foe."""
        people = (one for one in self.foes or self.others if not is_barrier(one))
        return list(dict.fromkeys(one.zone for one in people if one.zone))

    def targets(self, combatants: Iterable[Combatant]) -> tuple[TargetCard, ...]:
        return tuple(
            TargetCard(
                one.id,
                one.label,
                "" if is_barrier(one) else one.zone,
                not (self.actor.zone in zones_of(one) or is_barrier(one)),
                tuple(self.remarks.get(one.id, {}).items()),
            )
            for one in combatants
        )

    @property
    def is_of_use(self) -> bool:
        alone = not all(choice.is_hostile for choice in self.choices)
        return bool(self.foes or self.others or alone)


def reachable(fight: Fight, actor: Combatant) -> list[Combatant]:
    """Everyone else who is still there to be acted on, standing and nearby foes first."""
    there = (c for c in fight.combatants if c.is_present and c.id != actor.id)
    return sorted(
        there, key=lambda c: (not c.is_fighting, not actor.opposes(c), c.zone != actor.zone)
    )


def _worth_attacking(
    fight: Fight, actor: Combatant, everyone: list[Combatant]
) -> tuple[list[Combatant], list[Combatant]]:
    """Its enemies in sight; and then the objects, doors and windows that are still whole."""
    # A disabled vehicle is still the way to get at those who are shut inside it.
    standing = {c.id for c in fight.combatants if c.is_fighting and not c.bystander}
    standing |= {ride.owner.id for who in standing if (ride := fight.ride_of(fight[who]))}
    there = [c for c in everyone if c.id in standing and not c.hidden]
    opposed = (c for c in there if actor.opposes(c) and not isinstance(c.track, Structure))
    enemies = [c for c in opposed if c.true_side != actor.side]  # and no friend under control
    things = [c for c in there if isinstance(c.track, Structure) and not is_loot(c)]
    doors = [c for c in everyone if is_barrier(c) and not _is_a_wall(fight, c)]
    return enemies, [c for c in things if c.side != actor.side] + doors


def _is_a_wall(fight: Fight, barrier: Combatant) -> bool:
    return fight.map.opening(barrier.id).kind is OpeningKind.WALL


def _barriers_in_reach(fight: Fight, actor: Combatant) -> list[Combatant]:
    """The doors, windows and walls of its own zone, and the doors and windows that it can see."""
    return [
        one
        for one in fight.barriers.values()
        if one.is_up
        and span_between(fight, actor, one).passage
        and (actor.zone in zones_of(one) or not _is_a_wall(fight, one))
    ]


def can_fall_short(fight: Fight, actor: Combatant) -> bool:
    """Whether reach or a limitation could refuse anything here, for the GM to overrule."""
    choosy = any(power.limits.only_on or power.limits.never_on for power in actor.sheet.powers)
    aloft = any(combatant.aloft for combatant in fight.combatants)
    return bool(fight.map.zones or fight.chases or aloft or choosy)


def _remark(
    fight: Fight, actor: Combatant, target: Combatant, choice: OfferedAttack, seated: bool
) -> TargetRemark | None:
    if choice.aim in (ChoiceUse.SUMMON, ChoiceUse.PLACE):
        return _BARRED
    option = choice.option
    engagement = Engagement.of(fight, actor, target, option)
    if choice.is_hostile and engagement.barrier(fight):
        return _BARRED
    if out_of_reach(actor, target, option, engagement.span):
        return _TOO_FAR if engagement.span.passage else _WALLED
    if engagement.shortfall and not seated:
        return _LIMITED
    if choice.is_hostile and engagement.is_futile:
        return _IMMUNE
    penalties = range_penalty(actor, option, engagement.span)
    return next(
        (TargetRemark(f"{signed(p.levels)} PL at this range", False) for p in penalties), None
    )


def _places_for(fight: Fight, user: Combatant, power: Power) -> list[OfferedPlace]:
    """A hazard is suggested where it catches most foes, and other terrain where its user is."""
    zones = [zone.name for zone in fight.map.zones]
    in_reach = [zone for zone in zones if not zone_out_of_reach(fight, user, power, zone)]
    suggested = user.zone if power.terrain else ""
    if power.terrain and power.terrain.hazard and in_reach:
        suggested = max(in_reach, key=lambda zone: _foes_less_friends(fight, user, zone))
    remarks = dict.fromkeys(zones, "out of reach") | dict.fromkeys(in_reach, "")
    return [
        OfferedPlace(z, "here" if z == user.zone else remarks[z], z == suggested) for z in zones
    ]


def _foes_less_friends(fight: Fight, user: Combatant, zone: str) -> int:
    there = (c for c in fight.combatants if c.zone == zone and c.is_fighting)
    return sum(1 if user.opposes(one) and not one.bystander else -1 for one in there)

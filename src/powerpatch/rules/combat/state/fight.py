"""The state of a fight."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.base.references import CombatantId, CountdownName, PersonName, TraitName, ZoneName
from powerpatch.base.values import derived, evolve
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.results import Result, judge
from powerpatch.rules.combat.state.structures import barriers_of, check_on_the_roster
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.command import Command
from powerpatch.rules.powers.terrain import ActiveTerrain
from powerpatch.rules.scenes.countdowns import ActiveCountdown
from powerpatch.rules.scenes.goals import ActiveGoal
from powerpatch.rules.scenes.zones import Map, Zone
from powerpatch.rules.settings import Settings

FIGHT = "fight"


@dataclass(frozen=True)
class Slot:
    """A combatant's share of the current turn."""

    total: int = 0
    actions: int = 1  # still to take
    begun: bool = False
    attacked: bool = False
    moved: bool = False  # its free move is spent (Z3)
    exposed: tuple[str, ...] = ()  # to these substances, which hurt once a turn (P8)

    @derived
    def is_spent(self) -> bool:
        return self.actions <= 0


@dataclass(frozen=True)
class Grip:
    """A hold on someone, or with `weapon`, a struggle for what is in their hand."""

    holder: CombatantId
    held: CombatantId
    turn: int
    strangling: bool = False
    garrote: bool = False
    damage: int | None = None  # a PL below the holder's Strength, to squeeze gently
    weapon: PersonName = ""  # a weapon's name, or the label of loot


@dataclass(frozen=True)
class LooseWeapon:
    """Where a weapon fell, when it was knocked from a hand."""

    name: TraitName
    zone: ZoneName


@dataclass(frozen=True)
class Chase:
    """One combatant after another, some steps behind (V5)."""

    pursuer: CombatantId
    quarry: CombatantId
    gap: int
    turn: int = 0  # when its last contest was rolled
    pursuer_uses: str = ""  # a movement power
    quarry_uses: str = ""


@dataclass(frozen=True)
class Arrival:
    """Those who join together, as a turn starts or once a countdown has run out (S1, S3)."""

    combatants: tuple[Combatant, ...]
    turn: int | None = None
    countdown: CountdownName = ""


class Ride(NamedTuple):
    owner: Combatant
    track: Carrier


@dataclass(frozen=True)
class Fight:
    """At turn 0 it is a scene between fights: no order, and every action is free."""

    name: str
    settings: Settings = Settings()
    house_rules: dict[str, str] = field(default_factory=dict)  # where it differs from the campaign
    combatants: tuple[Combatant, ...] = ()
    turn: int = 0
    order: tuple[CombatantId, ...] = ()
    queue: tuple[CombatantId, ...] = ()  # who is still to act this turn; the first is acting
    slots: dict[CombatantId, Slot] = field(default_factory=dict)
    grips: tuple[Grip, ...] = ()
    joined: int = 0  # never falls, so that no id is given twice
    numbered: dict[str, int] = field(default_factory=dict)  # the last copy of each name
    ended: bool = False
    chases: tuple[Chase, ...] = ()
    decided: Result | None = None  # kept, since the losers may wake afterwards
    map: Map = Map()
    arrivals: tuple[Arrival, ...] = ()
    countdowns: tuple[ActiveCountdown, ...] = ()
    goals: tuple[ActiveGoal, ...] = ()
    awaited: int = 0  # as `joined`, for arrivals, whose number no other id must give away
    text: str = ""  # the scene's, for the GM alone
    turn_closed: bool = False  # the fight was decided as this turn ended, and no other has begun
    terrain: tuple[ActiveTerrain, ...] = ()  # what powers have laid over the map (P14)
    one_sided: bool = False  # no two sides have had fighters yet (S7)
    last_result: Result | None = None  # it stands at the end, unless the fighting starts again
    loose: tuple[LooseWeapon, ...] = ()

    @derived
    def _by_id(self) -> dict[str, Combatant]:
        return {combatant.id: combatant for combatant in self.combatants}

    @derived
    def _rides(self) -> dict[str, Ride]:
        rides = [Ride(c, c.track) for c in self.those(is_a_vehicle) if isinstance(c.track, Carrier)]
        present = (ride for ride in rides if ride.owner.standing is not Standing.FLED)
        seated = {seat.who: ride for ride in present for seat in ride.track.seats}
        return seated | {ride.owner.id: ride for ride in rides}

    @derived
    def barriers(self) -> dict[str, Combatant]:
        """The map's doors, windows and walls. They can be attacked, but are on no roster (Z8)."""
        return barriers_of(self.map) if self.map.has_rooms else {}

    def ride_of(self, combatant: Combatant) -> Ride | None:
        """The vehicle that a combatant is aboard, or that it is."""
        return self._rides.get(combatant.id)

    def __contains__(self, who: str) -> bool:
        return who in self._by_id or who in self.barriers

    def __getitem__(self, who: str) -> Combatant:
        """A combatant by id, or failing that by label."""
        if not who:
            raise Refusal("Choose a combatant.")
        return self._by_id.get(who) or self.barriers.get(who) or self.labelled(who)

    def ids_of(self, people: Iterable[str]) -> list[str]:
        """Each once, however often and however it was named."""
        return list(dict.fromkeys(self[who].id for who in people))

    def chosen(self, people: Iterable[str], if_nobody: str = "Choose a target.") -> list[str]:
        """As `ids_of`, where someone must be named."""
        if ids := self.ids_of(people):
            return ids
        raise Refusal(if_nobody)

    def those(self, qualifies: Callable[..., object], *given: Hashable) -> list[Combatant]:
        """Everyone of whom `qualifies(combatant, *given)` is true."""
        return [combatant for combatant in self.combatants if qualifies(combatant, *given)]

    def distinct(self, names: Callable[[Combatant], tuple[str, ...]]) -> list[str]:
        """All that anyone `names`, each once."""
        return list(dict.fromkeys(name for one in self.combatants for name in names(one)))

    @property
    def is_under_way(self) -> bool:
        """Whether it goes by turns, as a scene between fights does not."""
        return bool(self.turn)

    @property
    def expected(self) -> list[Combatant]:
        """Those who are still to arrive."""
        return [combatant for arrival in self.arrivals for combatant in arrival.combatants]

    @property
    def everyone(self) -> list[Combatant]:
        return [*self.combatants, *self.expected]

    @property
    def headcount(self) -> int:
        return len(self.combatants) + len(self.expected)

    def map_combatants(self, change: Callable[[Combatant], Combatant]) -> "Fight":
        """With one change made to everyone, those still to arrive included."""
        fight = self.with_combatants(*map(change, self.combatants))
        arrivals = (replace(a, combatants=tuple(map(change, a.combatants))) for a in self.arrivals)
        return replace(fight, arrivals=tuple(arrivals)) if self.arrivals else fight

    def turns_left(self, active: ActiveCountdown) -> int:
        """How many more turns end before it runs out, counting the one that is being played."""
        return active.last_turn - self.open_turn + 1

    @property
    def open_turn(self) -> int:
        """The turn that is being played, or the next if none is."""
        return self.turn + (self.turn_closed or not self.turn)

    def zone_now(self, name: str) -> Zone:
        """A zone with the darkness, cover and tags that powers have given it (P14)."""
        zone = self.map[name]
        for laid in (active.terrain for active in self.terrain if active.zone == name):
            tags = tuple(dict.fromkeys((*zone.tags, *laid.tags)))
            zone = replace(
                zone, dark=zone.dark or laid.dark, cover=zone.cover or laid.cover, tags=tags
            )
        return zone

    def leader_of(self, combatant: Combatant) -> Combatant:
        """Whoever summoned or controls it, at the top of any chain; or else itself (P4, P5)."""
        while combatant.master and combatant.master in self:
            combatant = self[combatant.master]
        return combatant

    def labelled(self, label: str) -> Combatant:
        known = (*self.combatants, *self.barriers.values())
        return find_named(known, lambda c: c.label, label, "combatant called")

    @property
    def active(self) -> Combatant | None:
        return self[self.queue[0]] if self.queue else None

    def has_action(self, combatant: Combatant) -> bool:
        """Whether someone in the queue can act, and has an action left this turn."""
        return combatant.can_act and not self.slots[combatant.id].is_spent

    def is_acting(self, combatant: Combatant) -> bool:
        return combatant is self.active and self.has_action(combatant)

    @property
    def still_to_act(self) -> list[Combatant]:
        """Those with an action coming this turn, after whoever is acting."""
        return [self[who] for who in self.queue[1:] if self.has_action(self[who])]

    @property
    def up_next(self) -> Combatant | None:
        return next(iter(self.still_to_act), None)

    @property
    def lineup(self) -> list[Combatant]:
        """Everyone in this turn's order, which delaying can make differ from `order`."""
        waiting = set(self.queue)
        done = [who for who in self.order if who not in waiting]
        return [self[who] for who in (*done, *self.queue)]

    @property
    def belligerents(self) -> list[Combatant]:
        """Those who keep the fight going."""
        return self.those(lambda one: one.is_belligerent)

    @property
    def sides_standing(self) -> list[str]:
        return self.distinct(lambda one: one.sides_upheld)

    @property
    def result(self) -> Result | None:
        """How it stands, if it is decided. The GM may play on."""
        return self.decided or judge(self)

    @property
    def winner(self) -> str | None:
        """The side that has won, if one has."""
        result = self.result
        return result.winner or None if result else None

    def has_achieved(self, active: ActiveGoal) -> bool:
        """Holding out is never `met`: it decides the fight as a turn ends."""
        result = self.decided
        return active.met or bool(result and result.winner and result.goal == active.goal)

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def running_chases(self) -> list[Chase]:
        """Those in which neither party has left the fight, died or been destroyed."""

        def is_there(who: str) -> bool:
            return who in self and self[who].is_present

        return [c for c in self.chases if is_there(c.pursuer) and is_there(c.quarry)]

    def spares(self, combatant: Combatant) -> bool:
        return self.settings.death == "heroic" and combatant.sheet.role.is_major

    def runs_out(self, turns_left: int, elapsed: int) -> bool:
        """Timers count whole turns after the current one; between fights there is none."""
        return turns_left + self.is_under_way <= elapsed

    def holding(self, who: str) -> Grip | None:
        return next((grip for grip in self.grips if grip.held == who and not grip.weapon), None)

    def hold_on(self, combatant: Combatant) -> Rating | Grip | None:
        """What holds a combatant: someone's grip, or the PL of an effect."""
        snare = combatant.snare
        return self.holding(combatant.id) or (snare.level if snare else None)

    def is_at_large(self, one: Combatant) -> bool:
        """Whether it is fighting, and free to run or to carry something."""
        return one.is_fighting and not one.is_helpless and not self.hold_on(one)

    def with_fields(self, **fields: Any) -> "Fight":
        return evolve(self, **fields)

    def with_combatants(self, *changed: Combatant) -> "Fight":
        new = {c.id: c for c in changed if c is not self[c.id]}
        if not new:
            return self
        for who in new.keys() & self.barriers.keys():
            check_on_the_roster(new[who])
        return self.with_fields(combatants=tuple(new.get(c.id, c) for c in self.combatants))

    def undecided(self) -> "Fight":
        """Joining or resuming decides the result afresh (S5)."""
        return replace(self, decided=None, last_result=None)

    def less_an_action(self, who: str) -> "Fight":
        return self.with_slot(who, actions=self.slots[who].actions - 1)

    def with_slot(self, who: str, **changes: Any) -> "Fight":
        if who not in self.slots:
            return self
        return self.with_fields(slots={**self.slots, who: evolve(self.slots[who], **changes)})

    def with_followers(self, leader: str, followers: Sequence[Combatant]) -> "Fight":
        """With newcomers who stand after someone in the order, and act from the next turn."""
        ids, place = tuple(c.id for c in followers), self.order.index(leader) + 1
        return replace(
            self,
            combatants=(*self.combatants, *followers),
            order=(*self.order[:place], *ids, *self.order[place:]),
            slots=self.slots | dict.fromkeys(ids, Slot(self.slots[leader].total, actions=0)),
        )

    def without(self, gone: Collection[str]) -> "Fight":
        """With these off the roster. Nobody else's turn is skipped or repeated."""
        return replace(
            self,
            combatants=tuple(c for c in self.combatants if c.id not in gone),
            order=tuple(who for who in self.order if who not in gone),
            queue=tuple(who for who in self.queue if who not in gone),
            slots={who: slot for who, slot in self.slots.items() if who not in gone},
        )

    def without_grip(self, grip: Grip) -> "Fight":
        return self.with_fields(grips=tuple(other for other in self.grips if other != grip))


def is_a_vehicle(combatant: Combatant) -> bool:
    return isinstance(combatant.track, Carrier)


class FightCommand(Command, abstract=True):
    """Give one by `carry_out`, which also lets whatever follows from it happen."""

    @property
    def scope(self) -> str:
        return FIGHT

    @abstractmethod
    def apply(self, fight: Fight, table: Table) -> Fight: ...

    def take(self, fight: Fight, table: Table) -> Fight:
        """The command itself, without moving on to whoever is next."""
        return self.apply(fight, table)

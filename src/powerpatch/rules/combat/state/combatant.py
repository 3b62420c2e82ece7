"""Someone in a fight: a sheet, what has happened to it, and how it likes to play."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.base.references import CombatantId, CombatantIds, TraitName, ZoneName
from powerpatch.base.values import derived, evolve, field_values
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role, Weapon
from powerpatch.rules.combat.state.access import Access
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.track import Carrier, Track
from powerpatch.rules.epoints import Ask, Purse
from powerpatch.rules.powers.effects import ActiveEffect, Grant, Lasts
from powerpatch.rules.powers.limits import Limits
from powerpatch.rules.powers.stunts import Stunt
from powerpatch.rules.powers.tags import Tags, share_a_tag
from powerpatch.rules.scenes.orders import Orders

NEUTRAL = "Neutral"


def is_neutral(side: str) -> bool:
    return folded(side) in ("neutral", "neutrals")


class Standing(StrEnum):
    FIGHTING = "fighting"
    SURRENDERED = "surrendered"
    FLED = "fled"
    CAPTURED = "captured"


@dataclass(frozen=True)
class Status:
    """What a character carries from one fight to the next."""

    track: Track = Body()
    e_points: int = 0
    boosts: tuple[Purpose, ...] = ()  # its next rolls that get an E-point's extra PL
    effects: tuple[ActiveEffect, ...] = ()
    rounds_fired: dict[TraitName, int] = field(default_factory=dict)
    access: Access = Access()
    illness_stages: dict[str, int] = field(default_factory=dict)  # rolls lost against each
    cured: tuple[str, ...] = ()  # illnesses that the sheet still lists
    turns_fought: int = 0  # since the campaign clock was last moved

    @classmethod
    def starting(cls, role: Role) -> "Status":
        """PCs and major NPCs begin with one E-point (Experience Points)."""
        return cls(e_points=int(role.is_major))


@dataclass(frozen=True)
class Habits:
    """Choices that are remembered for a character, so that nobody is asked twice."""

    real_dice: bool = False
    ask: Ask = Ask.BEFORE_HARM
    pulls_punches: bool = False
    last_attack: TraitName = ""
    stand_ins: dict[str, TraitName] = field(default_factory=dict)  # by attribute or kind of roll
    orders: Orders | None = None  # for any scene that gives it no others

    @classmethod
    def starting(cls, role: Role) -> "Habits":
        return cls(pulls_punches=role is Role.PC)

    def after_using(self, attack: str) -> "Habits":
        return self if attack == self.last_attack else evolve(self, last_attack=attack)


@dataclass(frozen=True)
class Trip:
    """A move that takes several actions. The traveller counts as where it set out (Z3)."""

    to: ZoneName
    spent: int  # actions
    bringing: CombatantIds = ()


@dataclass(frozen=True)
class Copy:
    """A power that is its user's while someone else bears the effect that took it (P15)."""

    power: Power
    bearer: CombatantId
    effect: str


@dataclass(frozen=True)
class TriedStunt:
    """A stunt that was made up at the table, and can still be kept on the sheet (P17)."""

    power: TraitName
    stunt: Stunt
    turn: int


@dataclass(frozen=True)
class Combatant:
    id: CombatantId
    label: str
    side: str
    sheet: Sheet
    status: Status = Status()
    habits: Habits = Habits()
    standing: Standing = Standing.FIGHTING
    member: str = ""  # the campaign's record, which keeps `status` and `habits`
    own_sheet: bool = False  # rather than following that record's
    group: str = ""  # shared by copies that joined together
    shares_initiative: bool = False
    always_uses: TraitName = ""  # an attack's name
    hidden: bool = False
    alias: str = ""
    corrections: dict[Attribute, Rating] = field(default_factory=dict)  # for this fight only
    dropped: tuple[TraitName, ...] = ()  # weapons knocked or taken from its hands
    seized: tuple[Weapon, ...] = ()
    zone: ZoneName = ""
    aloft: bool = False
    trip: Trip | None = None
    bystander: bool = False
    escaped: bool = False  # it last fled by winning a chase
    own_side: str = ""  # while it fights for another (P4)
    summoner: CombatantId = ""
    has_summoned: tuple[TraitName, ...] = ()  # with these powers, which do so once a fight (P5)
    has_faced: tuple[str, ...] = ()  # these phobias (P8)
    has_used: tuple[TraitName, ...] = ()  # powers with limited uses, named once for each use (P16)
    copy: Copy | None = None
    tried: TriedStunt | None = None  # its latest
    held_by: CombatantId = ""  # of loot (S8)
    claimed_by: str = ""  # the side that last held or moved it
    out_of_sight: bool = False  # of the players, in a room or a secret zone (Z9)
    orders: Orders | None = None
    played: bool = False  # from a seat, so that the players see what it sees (Z9)
    copy_of: str = ""  # the campaign's record whose name it follows, if it is not that `member`

    @derived
    def track(self) -> Track:
        return self.status.track

    @property
    def condition(self) -> Condition:
        return self.track.condition

    @property
    def wounded(self) -> bool:
        return isinstance(self.track, Body) and self.track.wounded

    @property
    def e_points(self) -> int:
        return self.status.e_points

    @derived
    def is_up(self) -> bool:
        return self.track.condition is Condition.UP

    @derived
    def is_fighting(self) -> bool:
        return self.is_up and self.standing is Standing.FIGHTING

    @property
    def is_present(self) -> bool:
        """Whether it is still there to be acted on: neither dead nor fled."""
        return self.track.condition is not Condition.DEAD and self.standing is not Standing.FLED

    @property
    def true_side(self) -> str:
        """Its side when nobody controls it."""
        return self.own_side or self.side

    @derived
    def is_neutral(self) -> bool:
        return is_neutral(self.side)

    @derived
    def is_helpless(self) -> bool:
        return not self.is_up or self.standing is Standing.CAPTURED or Grant.HELPLESS in self.grants

    @property
    def takes_turns(self) -> bool:
        return self.track.acts and not self.bystander

    @derived
    def is_belligerent(self) -> bool:
        """Whether it keeps a fight going (T4)."""
        return self.is_fighting and self.takes_turns and not self.is_neutral

    @derived
    def is_won_over(self) -> bool:
        """Whether it fights for another side under control that lasts, which defeats it (P4)."""
        controls = (active for active in self.status.effects if active.effect.controls)
        return bool(self.own_side) and any(not active.is_brief for active in controls)

    @derived
    def sides_upheld(self) -> tuple[str, ...]:
        """Those that it keeps in the fight: under brief control, its own as well (T4, P4)."""
        if not (self.is_fighting and self.takes_turns):
            return ()
        on_loan = self.own_side and self.controllers and not self.is_won_over
        sides = (self.side, self.own_side) if on_loan else (self.side,)
        return tuple(side for side in sides if not is_neutral(side))

    @derived
    def controllers(self) -> tuple[str, ...]:
        """The latest, whose control wins, is last (P4)."""
        return tuple(a.source for a in self.status.effects if a.effect.controls and a.source)

    @derived
    def keepers(self) -> tuple[str, ...]:
        """Those who keep up an effect on it."""
        kept = (active for active in self.status.effects if active.effect.lasts is Lasts.KEPT_UP)
        return tuple(active.source for active in kept if active.source)

    @property
    def binders(self) -> tuple[str, ...]:
        """Those who control it, or keep it summoned."""
        return tuple(a.source for a in self.status.effects if a.effect.binds and a.source)

    @property
    def master(self) -> str:
        """Whose side it takes, and whose player runs it; empty if it is its own."""
        return self.controllers[-1] if self.controllers else self.summoner

    @derived
    def can_fly(self) -> bool:
        if isinstance(self.track, Carrier):
            return self.track.flies
        return any(power.flies for power in self.powers)

    @derived
    def immunities(self) -> Tags:
        effects = (active.effect for active in self.status.effects)
        lent = (tag for effect in effects for tag in effect.immune)
        return (*(tag for power in self.powers for tag in power.immune), *lent)

    def is_immune_to(self, tags: Collection[str]) -> bool:
        return share_a_tag(self.immunities, tags)

    def exclusion_by(self, limits: Limits) -> str:
        """How a power's limitation excludes it, as a clause; empty if it does not (P9)."""
        return limits.rule_out(self.sheet.tags)

    def power_named(self, name: str, among: Iterable[Power], what: str = "power") -> Power:
        return find_named(among, lambda power: power.name, name, f"{what} of {self.label}’s called")

    def power_to_copy(self, name: str) -> Power:
        """One of its own working powers; with no name, the strongest that can be copied (P15)."""
        if name:
            power = self.power_named(name, self.own_powers)
            if not power.can_be_copied:
                raise Refusal(f"{power.name} copies or summons, so it cannot be copied.")
            return power
        if open_to_it := [power for power in self.own_powers if power.can_be_copied]:
            return max(open_to_it, key=lambda power: (power.level, bool(power.attack)))
        raise Refusal(f"{self.label} has no power that can be copied.")

    def owes_to_its_copy(self, active: ActiveEffect) -> bool:
        """Whether it wears this by a power that it has only borrowed (P15)."""
        name = active.effect.name
        if not (self.copy and active.source == self.id):
            return False
        is_its_own = any(power.used_effect.name == name for power in self.sheet.powers)
        return name == self.copy.power.used_effect.name and not is_its_own

    @derived
    def can_act(self) -> bool:
        ready = self.is_fighting and not self.bystander and self.status.access.suiting_up is None
        return ready and not self.grants & {Grant.HELPLESS, Grant.SURPRISED}

    @derived
    def grants(self) -> frozenset[Grant]:
        granted = [active.effect.grants for active in self.status.effects]
        return frozenset().union(*granted, *(power.grants for power in self.powers))

    @derived
    def effects_in_force(self) -> tuple[ActiveEffect, ...]:
        """Of several with one name only the strongest counts, and of equals the latest (P3)."""
        effects = self.status.effects
        strongest = {a.effect.name: a for a in sorted(effects, key=lambda active: active.level)}
        return tuple(active for active in effects if strongest[active.effect.name] is active)

    @derived
    def snare(self) -> ActiveEffect | None:
        """The strongest of the effects that hold it."""
        holding = (active for active in self.status.effects if active.effect.holds)
        return max(holding, key=lambda active: active.level, default=None)

    @derived
    def purse(self) -> Purse:
        """Empty while it is controlled (P4)."""
        if self.controllers:
            return Purse()
        return Purse(self.status.e_points, self.habits.ask, frozenset(self.status.boosts))

    @derived
    def own_powers(self) -> tuple[Power, ...]:
        """Those on its sheet that work now."""
        return self.status.access.working(self.sheet)

    @derived
    def powers(self) -> tuple[Power, ...]:
        """All that it can use now: its own, the one that it has copied, and their stunts."""
        powers = self.own_powers
        if self.copy and self.status.access.can_use(self.sheet, self.copy.power):
            powers = (*powers, self.copy.power)
        return (*powers, *(stunt for power in powers for stunt in power.stunt_powers))

    @property
    def all_powers(self) -> tuple[Power, ...]:
        """Its sheet's and the one that it has copied, working or not."""
        return (*self.sheet.powers, self.copy.power) if self.copy else self.sheet.powers

    @property
    def counted_uses(self) -> dict[str, int]:
        """Those that are left of each power which has only so many (P16)."""
        return {p.name: self.uses_left(p) or 0 for p in self.all_powers if p.limits.uses}

    def uses_left(self, power: Power) -> int | None:
        """In this fight, if they are counted. A power summons once (P5, P16)."""
        if power.summons:
            return int(power.name not in self.has_summoned)
        uses = power.limits.uses
        return None if uses is None else max(uses - self.has_used.count(power.origin), 0)

    @derived
    def worked_out(self) -> dict[Hashable, Any]:
        """Where its pools and its attacks are kept, which one attack asks for many times."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """For the lab's workers. What has been worked out cannot all be pickled."""
        return field_values(self)

    def check_has_e_point(self) -> None:
        if not self.purse.points:
            raise Refusal(f"{self.label} has no E-point to spend.")

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side and not self.is_neutral and not other.is_neutral

    def with_status(self, **changes: Any) -> "Combatant":
        return evolve(self, status=evolve(self.status, **changes))

    def with_access(self, **changes: Any) -> "Combatant":
        return self.with_status(access=evolve(self.status.access, **changes))

    def with_track(self, track: Track) -> "Combatant":
        return self if track is self.track else self.with_status(track=track)

    def with_boost(self, purpose: Purpose) -> "Combatant":
        """Set to spend an E-point on its next such roll (B7)."""
        return self.with_status(boosts=(*self.status.boosts, purpose))

    def with_purse(self, purse: Purse) -> "Combatant":
        if purse == self.purse:
            return self
        boosts = tuple(p for p in self.status.boosts if p in purse.boosts and purse.points)
        return self.with_status(e_points=purse.points, boosts=boosts)

    def with_effect(self, active: ActiveEffect) -> "Combatant":
        """A source that uses an effect again renews its own, and leaves any other's (P3)."""
        others = self.without_effects(
            lambda old: (old.effect.name, old.source) == (active.effect.name, active.source)
        )
        return self.with_status(effects=(*others.status.effects, active))

    def without_effects(self, ends: Callable[[ActiveEffect], bool]) -> "Combatant":
        kept = tuple(active for active in self.status.effects if not ends(active))
        return self if kept == self.status.effects else self.with_status(effects=kept)

    def after_rolling(self, purse: Purse, *purposes: Purpose) -> "Combatant":
        """Less the E-points that it spent, and the effects that were only for such a roll."""
        spent = self.with_purse(purse)
        if not spent.status.effects:
            return spent
        return spent.without_effects(
            lambda active: any(purpose in active.effect.spent_by for purpose in purposes)
        )

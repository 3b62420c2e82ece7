"""A fight that has not started: who is on which side, where, and to what end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.base.names import check_name, check_text
from powerpatch.base.references import CountdownName, TraitName, ZoneName
from powerpatch.rules.characters.character import Character
from powerpatch.rules.combat.state.track import Carrier, Post, Track
from powerpatch.rules.scenes.chases import Pursuit
from powerpatch.rules.scenes.countdowns import Countdown, check_turns
from powerpatch.rules.scenes.goals import Goal
from powerpatch.rules.scenes.openings import Opening
from powerpatch.rules.scenes.orders import Orders
from powerpatch.rules.scenes.zones import Distance, Map, Zone
from powerpatch.rules.settings import Settings


@dataclass(frozen=True)
class Entry:
    """One character on one side; a count above 1 gives numbered copies.

    A vehicle or an object is an entry with a `track` of its own. Each copy of a vehicle gets the
    `occupants`.
    """

    character: Character
    side: str
    count: int = 1
    attack: TraitName = ""  # the attack that it always uses
    surprised: bool = False
    hidden: bool = False  # from players
    alias: str = ""  # the name that players see
    as_group: bool = False  # the copies share one initiative roll
    member: str = ""  # the campaign's record of this character, which keeps its wounds
    mob: bool | int = 0  # the piles of damage that the copies share (Y1); true is one
    force: int = 0  # each copy is a unit of this many (Y4)
    track: Track | None = None
    occupants: tuple["Entry", ...] = ()
    post: Post | None = None  # an occupant's; by default, the first that is vacant
    zone: ZoneName = ""  # by default, the first
    aloft: bool = False
    bystander: bool = False  # takes no turns (S2)
    arrives: int | None = None  # as this turn starts (S1)
    arrives_with: CountdownName = ""  # or once this countdown has run out
    own_ratings: tuple[TraitName, ...] = ()  # traits that the lab has set, whatever `member` has
    orders: Orders | None = None

    def __post_init__(self) -> None:
        check_name(self.side, "side's name")
        if self.alias:
            check_name(self.alias, "alias")
        if self.count < 1:
            raise Refusal(f"The count for {self.character.name} must be at least 1.")
        if self.occupants and not isinstance(self.track, Carrier):
            raise Refusal(f"{self.character.name} is not a vehicle, so can have no occupants.")
        if self.track and (self.mob or self.force):
            raise Refusal(f"{self.character.name} is not a person, so cannot be a mob or a force.")
        if any(occupant.track for occupant in self.occupants):
            raise Refusal("A vehicle cannot be an occupant of another.")
        for post in (Post.DRIVER, Post.COMMANDER):
            if sum(occupant.count for occupant in self.occupants if occupant.post is post) > 1:
                raise Refusal(f"{self.character.name} can have only one {post}.")
        self._check_arrival()
        check_headcount(self.headcount)
        object.__setattr__(self, "mob", int(self.mob))

    @property
    def goes_by_name(self) -> bool:
        """Whether, with no `member`, it is whoever in the cast has its name."""
        return self.count == 1 and self.character.role.is_major

    @property
    def follows_member(self) -> bool:
        """Whether the cast's sheet, as it is on the day, takes the place of `character`."""
        return not self.own_ratings

    def _check_arrival(self) -> None:
        name = self.character.name
        if self.arrives is not None:
            check_turns(self.arrives, f"{name}’s arrival")
            if self.arrives_with:
                raise Refusal(f"{name} arrives on a turn or with a countdown, not both.")
        if any(o.zone or o.aloft or o.arrives or o.arrives_with for o in self.occupants):
            raise Refusal(f"Those aboard {name} are where it is, and arrive when it does.")

    @property
    def headcount(self) -> int:
        return self.count * (1 + sum(occupant.count for occupant in self.occupants))


@dataclass(frozen=True)
class Encounter:
    name: str
    entries: tuple[Entry, ...]
    settings: dict[str, str] = field(default_factory=dict)  # where it differs from the campaign
    zones: tuple[Zone, ...] = ()
    distances: tuple[Distance, ...] = ()
    countdowns: tuple[Countdown, ...] = ()
    goals: tuple[Goal, ...] = ()
    chases: tuple[Pursuit, ...] = ()
    text: str = ""  # for the GM alone
    openings: tuple[Opening, ...] = ()

    def __post_init__(self) -> None:
        check_name(self.name, "encounter's name")
        check_headcount(sum(entry.headcount for entry in self.entries))
        Settings().overridden(self.settings)
        check_text(self.text, "scene's text")
        zones = self.map
        for entry in self.entries:
            zones.spelled(entry.zone)

    @property
    def map(self) -> Map:
        return Map(self.zones, self.distances, self.openings)


def with_occupants(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from entry.occupants


def check_headcount(combatants: int) -> None:
    if combatants > MAX_COMBATANTS:
        raise Refusal(f"That makes {combatants:,} combatants; the limit is {MAX_COMBATANTS}.")

"""A fight that has not started: who is on which side."""

from dataclasses import dataclass, field

from powerpatch.errors import Refusal
from powerpatch.limits import MAX_COMBATANTS
from powerpatch.names import check_name
from powerpatch.rules.characters.character import Character
from powerpatch.rules.settings import Settings


@dataclass(frozen=True)
class Entry:
    """One character on one side; a count above 1 gives numbered copies."""

    character: Character
    side: str
    count: int = 1
    attack: str = ""  # the attack that it always uses
    surprised: bool = False
    hidden: bool = False  # from players
    alias: str = ""  # the name that players see
    as_group: bool = False  # the copies share one initiative roll
    member: str = ""  # the campaign's record of this character, which keeps its wounds
    mob: bool | int = 0  # the piles of damage that the copies share (Y1); true is one
    force: int = 0  # each copy is a unit of this many (Y4)

    def __post_init__(self) -> None:
        check_name(self.side, "side's name")
        if self.alias:
            check_name(self.alias, "alias")
        if self.count < 1:
            raise Refusal(f"The count for {self.character.name} must be at least 1.")
        check_headcount(self.count)
        object.__setattr__(self, "mob", int(self.mob))


@dataclass(frozen=True)
class Encounter:
    name: str
    entries: tuple[Entry, ...]
    settings: dict[str, str] = field(default_factory=dict)  # where it differs from the campaign

    def __post_init__(self) -> None:
        check_name(self.name, "encounter's name")
        check_headcount(sum(entry.count for entry in self.entries))
        Settings().overridden(self.settings)


def check_headcount(combatants: int) -> None:
    if combatants > MAX_COMBATANTS:
        raise Refusal(f"That makes {combatants:,} combatants; the limit is {MAX_COMBATANTS}.")

"""The set-up form's fields, and the encounter that they describe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from powerpatch.base.names import find_named
from powerpatch.campaign.cast.members import Member
from powerpatch.campaign.play.fights import cast_entry
from powerpatch.campaign.store.records import Records
from powerpatch.dice.rating import Rating
from powerpatch.narration.roster import Chip, trouble_chips
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.stock import BYSTANDER, stock_npc
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import NEUTRAL
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import Entry
from powerpatch.rules.scenes.objects import SceneObject
from powerpatch.rules.sides import VILLAINS

QUICK_NAME = "Robber"  # shown in a quick NPC's empty field, and used if that is left


@dataclass(frozen=True, kw_only=True)
class Placing:
    """How someone enters the fight: the fields that a row shares with `Entry`."""

    side: str = VILLAINS
    count: int = 1
    surprised: bool = False
    hidden: bool = False
    alias: str = ""
    as_group: bool = False
    mob: int = 0
    force: int = 0
    zone: str = ""
    aloft: bool = False
    bystander: bool = False
    arrives: int | None = None
    arrives_with: str = ""

    def placed(self, entry: Entry) -> Entry:
        return replace(entry, **{each.name: getattr(self, each.name) for each in fields(Placing)})


@dataclass(frozen=True, kw_only=True)
class CastPick(Placing):
    member: str = ""
    chosen: bool = False


@dataclass(frozen=True, kw_only=True)
class QuickNpc(Placing):
    """What is typed lies over the `stock` NPC, if one is chosen."""

    stock: str = ""
    name: str = ""
    attributes: dict[Attribute, Rating] = field(default_factory=dict)
    weapon: str = ""

    def entry(self) -> Entry:
        base = stock_npc(self.stock) if self.stock else Character(QUICK_NAME, role=Role.NPC)
        weapons = (
            [find_named(WEAPONS, lambda w: w.name, self.weapon, "weapon")] if self.weapon else []
        )
        character = replace(
            base,
            name=self.name.strip() or base.name,
            attributes=base.attributes | self.attributes,
            attacks=tuple(dict.fromkeys((*weapons, *base.attacks))),
        )
        return self.placed(Entry(character, self.side))


@dataclass(frozen=True, kw_only=True)
class Onlookers(Placing):
    name: str = ""
    side: str = NEUTRAL
    bystander: bool = True

    def entry(self) -> Entry:
        character = replace(BYSTANDER, name=self.name.strip() or BYSTANDER.name)
        return self.placed(Entry(character, self.side))


@dataclass(frozen=True, kw_only=True)
class QuickObject(Placing):
    name: str = ""
    side: str = NEUTRAL
    protection: Rating = Rating(1)
    size: int = 1

    def entry(self) -> Entry:
        thing = SceneObject(self.name.strip(), self.protection, self.size)
        return self.placed(thing.entry(self.side))


@dataclass(frozen=True)
class Setup:
    name: str = "Fight"
    picks: tuple[CastPick, ...] = ()
    npcs: tuple[QuickNpc, ...] = ()
    bystanders: Onlookers | None = None
    thing: QuickObject | None = None
    foes: str = VILLAINS  # the side that the form showed for quick NPCs

    def entries(self, records: Records) -> tuple[Entry, ...]:
        picked = [p.placed(cast_entry(records, p.member, p.side)) for p in self.picks if p.chosen]
        typed = [npc.entry() for npc in self.npcs if npc != QuickNpc(side=self.foes)]
        return (*picked, *typed, *(row.entry() for row in (self.bystanders, self.thing) if row))


def states(members: Mapping[str, Member], fight: Fight | None = None) -> dict[str, list[Chip]]:
    """What a picker says of each: whatever is amiss, and whether it is in `fight` already."""
    return {
        id: ([Chip("In the fight", "info")] if fight and id in fight else [])
        + trouble_chips(member.as_combatant(id))
        for id, member in members.items()
    }

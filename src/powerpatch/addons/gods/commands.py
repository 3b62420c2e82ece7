"""What heroes do that the gods notice, and the GM's changes to the pantheon and its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum

from powerpatch.addons.checks import check_range, new_name, spelling
from powerpatch.addons.gods.pantheon import (
    DEEDS,
    USUAL_DIE,
    Cause,
    God,
    Hero,
    JudgedDeed,
    Pantheon,
    check_die,
    tallied,
)
from powerpatch.addons.gods.sacrifice import Offering
from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.names import check_name, find_named, folded
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand

GODS = "gods"
MOST_NAMES = 100  # of heroes, and of gods
MOST_OPPOSING_DICE = 3


@dataclass(frozen=True)
class GodMoved(Event):
    """One deed, and the score with its god that each hero has afterwards."""

    deed: JudgedDeed
    scores: dict[str, str]


@dataclass(frozen=True)
class SacrificeMade(Event):
    hero: str
    god: str
    ability: str
    kept: int
    total: int
    against: int
    won: bool


class LedgerChange(StrEnum):
    NEW_PATRON = "new-patron"
    OATH_SPENT = "oath-spent"
    RESTORED = "restored"
    DICE_SET = "dice-set"
    HERO_REMOVED = "hero-removed"
    GOD_SET = "god-set"
    GODS_REMOVED = "gods-removed"
    RULES_SET = "rules-set"


@dataclass(frozen=True)
class PantheonChanged(Event):
    entry: LedgerChange
    hero: str = ""
    thing: str = ""


class GodsCommand(ToolCommand[Pantheon], abstract=True):
    tool = GODS
    state_type = Pantheon


@dataclass(frozen=True, kw_only=True)
class AddHero(GodsCommand, kind="gods-add-hero"):
    """Add a hero at +2 with its patron and −2 with any `enemy`; if half-divine, +4 and −4."""

    name: str
    patron: str
    enemy: str = ""
    half_divine: bool = False
    name_die: int = USUAL_DIE

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        check_range("The number of heroes", len(state.heroes) + 1, 1, MOST_NAMES)
        name = new_name(self.name, (hero.name for hero in state.heroes), "hero")
        patron = state.god(self.patron).name
        deeds = [JudgedDeed(patron, Cause.DIVINE_PATRON if self.half_divine else Cause.PATRON)]
        if self.enemy:
            enemy = state.god(self.enemy).name
            if enemy == patron:
                raise Refusal(f"{patron} cannot be both the patron and the hostile god.")
            cause = Cause.DIVINE_ENEMY if self.half_divine else Cause.HOSTILE
            deeds.append(JudgedDeed(enemy, cause))
        elif self.half_divine:
            raise Refusal("A half-divine hero must also have a hostile god.")
        state = replace(state, heroes=(*state.heroes, Hero(name, patron, self.name_die)))
        for deed in deeds:
            state = _recorded(state, (state.hero(name),), deed, table)
        return state


@dataclass(frozen=True, kw_only=True)
class RecordDeed(GodsCommand, kind="gods-deed"):
    """Record a quest, refusal, offense or attack, for one hero or else the whole party."""

    deed: Cause
    god: str
    hero: str = ""
    note: str = ""

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        if self.deed not in DEEDS:
            raise unknown("deed", self.deed, DEEDS)
        deed = JudgedDeed(state.god(self.god).name, self.deed, _note(self.note))
        return _recorded(state, state.hero_or_party(self.hero), deed, table)


@dataclass(frozen=True, kw_only=True)
class ChangePatron(GodsCommand, kind="gods-patron"):
    """Proclaim a new patron, at −1 with the old one, for one hero or else the whole party."""

    god: str
    hero: str = ""
    note: str = ""

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        patron = state.god(self.god).name
        converts = [hero for hero in state.hero_or_party(self.hero) if hero.patron != patron]
        if not converts:
            raise Refusal(f"{patron} is already the patron.")
        for hero in converts:
            table.note(PantheonChanged(LedgerChange.NEW_PATRON, hero.name, patron))
            deed = JudgedDeed(hero.patron, Cause.DESERTION, _note(self.note))
            state = _recorded(state, (replace(hero, patron=patron),), deed, table)
        return state


@dataclass(frozen=True, kw_only=True)
class Sacrifice(GodsCommand, kind="gods-sacrifice"):
    """Sacrifice to the current patron, for a god oath or an impairment.

    `die` is the one rolled now. It is remembered as the ability's own, unless that is impaired.
    """

    hero: str
    ability: str
    die: int | None = None
    god: str = ""  # refused unless it is the patron

    def offering(self, state: Pantheon) -> tuple[Hero, str, Offering]:
        """The hero with the ability's die noted, that ability's proper name, and the roll."""
        if not state.sacrifices:
            raise Refusal("Sacrifices are switched off, in the pantheon’s rules.")
        hero = state.hero(self.hero)
        patron = state.god(hero.patron)
        if self.god and state.god(self.god) != patron:
            raise Refusal(f"{hero.name} can sacrifice only to the current patron, {patron.name}.")
        check_name(self.ability, "ability’s name")
        ability = spelling(self.ability, state.abilities)
        if patron.abilities:
            ability = find_named(patron.abilities, str, ability, f"ability of {patron.name}’s")
        if self.die is not None:
            check_die(self.die)
        die = self.die or hero.die_now(ability)
        if not hero.impairments(ability):
            hero = replace(hero, dice=hero.dice | {spelling(ability, hero.dice): die})
        score = hero.score(patron.name).total
        return hero, ability, Offering(hero.name_die, die, score, state.opposition)

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        hero, ability, offering = self.offering(state)
        kept, against = offering.roll(hero.name, hero.patron, table)
        won, total = offering.wins(kept, against), offering.total(kept)
        table.note(SacrificeMade(hero.name, hero.patron, ability, kept, total, against, won))
        if won:
            return state.updated(replace(hero, oaths=tallied(hero.oaths, hero.patron, 1)))
        return state.updated(replace(hero, impaired=tallied(hero.impaired, ability, 1)))


@dataclass(frozen=True, kw_only=True)
class SpendOath(GodsCommand, kind="gods-spend-oath"):
    """Call in one of the oaths that a god owes a hero."""

    hero: str
    god: str

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        hero, god = state.hero(self.hero), state.god(self.god).name
        if god not in hero.oaths:
            raise Refusal(f"{god} owes {hero.name} no oath.")
        table.note(PantheonChanged(LedgerChange.OATH_SPENT, hero.name, god))
        return state.updated(replace(hero, oaths=tallied(hero.oaths, god, -1)))


@dataclass(frozen=True, kw_only=True)
class RestoreAbility(GodsCommand, kind="gods-restore"):
    """Clear one level of impairment."""

    hero: str
    ability: str

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        hero = state.hero(self.hero)
        ability = find_named(hero.impaired, str, self.ability, f"impairment of {hero.name}’s")
        table.note(PantheonChanged(LedgerChange.RESTORED, hero.name, ability))
        return state.updated(replace(hero, impaired=tallied(hero.impaired, ability, -1)))


@dataclass(frozen=True, kw_only=True)
class SetGod(GodsCommand, kind="gods-set-god"):
    """Add a god, or replace the abilities that it favors: `Insight, Lore, Spear`."""

    name: str
    abilities: str = ""

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        check_name(self.name, "god’s name")
        name = spelling(self.name, (god.name for god in state.gods))
        abilities: dict[str, str] = {}
        for typed in filter(str.strip, self.abilities.replace(";", ",").split(",")):
            check_name(typed, "ability’s name")
            abilities.setdefault(folded(typed), spelling(typed, state.abilities))
        check_range("The number of abilities", len(abilities), 0, MOST_NAMES)
        gods = {god.name: god for god in state.gods} | {name: God(name, (*abilities.values(),))}
        check_range("The number of gods", len(gods), 1, MOST_NAMES)
        table.note(PantheonChanged(LedgerChange.GOD_SET, thing=name))
        return replace(state, gods=tuple(sorted(gods.values(), key=lambda god: folded(god.name))))


@dataclass(frozen=True, kw_only=True)
class RemoveGods(GodsCommand, kind="gods-remove-gods"):
    """Remove a god that no hero has had dealings with; with no name, every such god."""

    name: str = ""

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        involved = {god for hero in state.heroes for god in (*hero.scores, *hero.oaths)}
        chosen = (state.god(self.name),) if self.name else state.gods
        gone = [god.name for god in chosen if god.name not in involved]
        if not gone:
            who = chosen[0].name if self.name else "Every god"
            raise Refusal(f"{who} has a history with a hero, and stays.")
        table.note(PantheonChanged(LedgerChange.GODS_REMOVED, thing=", ".join(gone)))
        return replace(state, gods=tuple(god for god in state.gods if god.name not in gone))


@dataclass(frozen=True)
class AbilityDie:
    ability: str
    die: int | None = None  # none forgets it


@dataclass(frozen=True, kw_only=True)
class SetDice(GodsCommand, kind="gods-set-dice"):
    """Set a hero's Name die, and its dice in any abilities."""

    hero: str
    name_die: int | None = None
    abilities: tuple[AbilityDie, ...] = ()

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        hero = state.hero(self.hero)
        dice: dict[str, int | None] = dict(hero.dice)
        for given in self.abilities:
            check_name(given.ability, "ability’s name")
            ability = spelling(given.ability, [*dice, *state.abilities])
            if given.die is None and ability not in state.abilities:
                raise Refusal(f"Choose a die for {ability}.")
            dice[ability] = given.die
        name_die = hero.name_die if self.name_die is None else self.name_die
        kept = {ability: die for ability, die in dice.items() if die is not None}
        table.note(PantheonChanged(LedgerChange.DICE_SET, hero.name))
        return state.updated(replace(hero, name_die=name_die, dice=kept))


@dataclass(frozen=True, kw_only=True)
class RemoveHero(GodsCommand, kind="gods-remove-hero"):
    """Remove a hero and its history."""

    hero: str

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        gone = state.hero(self.hero)
        table.note(PantheonChanged(LedgerChange.HERO_REMOVED, gone.name))
        return replace(state, heroes=tuple(hero for hero in state.heroes if hero is not gone))


@dataclass(frozen=True, kw_only=True)
class SetSacrifices(GodsCommand, kind="gods-rules"):
    """Say whether the game has sacrifices, and the sides of each die that opposes one."""

    sacrifices: bool | None = None
    opposition: tuple[int, ...] | None = None

    def apply(self, state: Pantheon, table: Table) -> Pantheon:
        if self.opposition is not None:
            check_range("The number of opposing dice", len(self.opposition), 1, MOST_OPPOSING_DICE)
            for sides in self.opposition:
                check_die(sides)
            state = replace(state, opposition=self.opposition)
        table.note(PantheonChanged(LedgerChange.RULES_SET))
        return state if self.sacrifices is None else replace(state, sacrifices=self.sacrifices)


def _recorded(
    state: Pantheon, heroes: tuple[Hero, ...], deed: JudgedDeed, table: Table
) -> Pantheon:
    after = [hero.after(deed) for hero in heroes]
    table.note(GodMoved(deed, {hero.name: str(hero.score(deed.god)) for hero in after}))
    return state.updated(*after)


def _note(text: str) -> str:
    if text.strip():
        check_name(text, "note")
    return text.strip()

"""Keeping the pantheon, the heroes' dice and the rules of sacrifice."""

from dataclasses import dataclass, replace

from powerpatch.addons.checks import check_range, spelling
from powerpatch.addons.gods.commands import MOST_NAMES, GodsCommand, LedgerChange, PantheonChanged
from powerpatch.addons.gods.pantheon import God, Pantheon, check_die
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, folded
from powerpatch.dice.table import Table

MOST_OPPOSING_DICE = 3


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

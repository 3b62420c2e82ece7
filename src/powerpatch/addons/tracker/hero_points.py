"""A hero point rerolls a d20: 1 to 10 count as 11 to 20, and the better roll stands."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from powerpatch.addons.d20_numbers import D20
from powerpatch.addons.tracker.battle import TRACKER, Battle, TrackerCommand
from powerpatch.addons.tracker.d20s import LIFT, Die
from powerpatch.addons.tracker.events import HeroPointSpent
from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.dice.exact import explore
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand


def reroll(die: Die, table: Table) -> Die:
    face = table.throw(die.who, f"{die.purpose}, for a hero point", sides=D20)
    lifted = face <= LIFT
    return replace(die, face=face + LIFT if lifted else face, lifted=lifted)


class Offer(NamedTuple):
    die: Die

    @property
    def helps(self) -> Fraction:
        return self._chance(min(mark for mark in self.die.marks if mark > self.die.worth))

    @property
    def succeeds(self) -> Fraction:
        return self._chance(max(self.die.marks))

    def _chance(self, needs: int) -> Fraction:
        return explore(lambda table: reroll(self.die, table).worth >= needs).get(True, Fraction(0))


def offers(battle: Battle) -> list[Offer]:
    """The rolls of the last command that a hero point could still better."""
    dice = battle.retake.dice if battle.retake else ()
    return [Offer(die) for die in dice if not _why_not(battle, die)]


def _why_not(battle: Battle, die: Die) -> str:
    assert battle.retake
    roller, round = battle[die.who], battle.retake.turn.round
    if not roller.hero_points:
        return f"{roller.name} has no hero points."
    if die.improved or (round and roller.rerolled_in == round):
        return f"{roller.name} has already spent a hero point on a reroll this round."
    if not any(die.worth < mark <= die.twenty for mark in die.marks):
        return f"No reroll could better {roller.name}’s result."
    return ""


@dataclass(frozen=True, kw_only=True)
class SpendHeroPoint(ToolCommand[Battle], kind="tracker-reroll"):
    """Reroll one of a fighter's dice, and play the last command again with all the others kept."""

    tool = TRACKER
    state_type = Battle

    fighter: str
    roll: str = ""  # such as Toughness, when the fighter made more than one

    def apply(self, state: Battle, table: Table) -> Battle:
        old, retake = self._die(state), state.retake
        assert retake
        assert isinstance(retake.command, TrackerCommand)
        second = reroll(old, table)
        table.note(HeroPointSpent(old.who, old.purpose, old.face, second.face))
        new = replace(max(old, second, key=lambda die: die.worth), improved=True)
        battle = state.updated(*retake.fighters).at(retake.turn)
        hero = battle[old.who]
        hero = replace(hero, hero_points=hero.hero_points - 1, rerolled_in=battle.round)
        dice = (new if die is old else die for die in retake.dice)
        return retake.command.retakeable(battle.updated(hero), table, dice)

    def _die(self, battle: Battle) -> Die:
        hero = battle[self.fighter]
        dice = [die for die in battle.retake.dice if die.who == hero.name] if battle.retake else []
        if not hero.hero_points:
            raise Refusal(f"{hero.name} has no hero points.")
        if not dice:
            raise Refusal(f"{hero.name} rolled nothing in the last action, so it is too late.")
        if self.roll:
            dice = [find_named(dice, lambda die: die.purpose, self.roll, "roll called")]
        possible = [die for die in dice if not _why_not(battle, die)]
        if not possible:
            raise Refusal(_why_not(battle, dice[-1]))
        if len(possible) > 1:
            raise Refusal(f"Say which roll: {' or '.join(f'“{d.purpose}”' for d in possible)}.")
        return possible[0]

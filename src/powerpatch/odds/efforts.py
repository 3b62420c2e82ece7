"""The exact chances of a task or a maneuver, from the ratings that its own rule would roll."""

from fractions import Fraction
from typing import NamedTuple

from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.odds.contests import contest_odds
from powerpatch.rules.combat.attacks.contests import Contender, readied
from powerpatch.rules.combat.commands.tasks import Effort
from powerpatch.rules.combat.state.fight import Fight


class Matchup(NamedTuple):
    ours: Pool
    theirs: Pool
    chances: dict[Degree, Fraction]


def effort_odds(effort: Effort, fight: Fight) -> Matchup:
    return odds_between(*effort.declared(fight, effort.actor_in(fight)))


def odds_between(fight: Fight, *sides: Contender) -> Matchup:
    """Only extra PLs already declared are spent."""
    ours, theirs = (readied(fight, side)[0] for side in sides)
    return Matchup(ours, theirs, contest_odds(ours, theirs, fight.settings))

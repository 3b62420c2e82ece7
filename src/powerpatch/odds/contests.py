"""The exact chances of a contest."""

from fractions import Fraction

from powerpatch.dice.chances import verdict_chances
from powerpatch.dice.contest import Degree, Terms, Verdict
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.rules.settings import Settings

DEGREES = (Degree.CRITICAL, Degree.SUCCESS, Degree.TIE, Degree.FAILURE, Degree.CRITICAL_FAILURE)
_NEVER = Fraction(0)


def contest_odds(
    actor: Rating | Pool, opponent: Rating | Pool, settings: Settings = Settings()
) -> dict[Degree, Fraction]:
    """The chance of each of the actor's five degrees, with no E-points spent."""
    ours, theirs = (side if isinstance(side, Pool) else Pool(side) for side in (actor, opponent))
    chances = verdict_chances(Terms((ours.dice, theirs.dice), settings.reroll_ties))
    return {degree: chances.get(Verdict(degree), _NEVER) for degree in DEGREES}


def by_key(chances: dict[Degree, Fraction]) -> dict[str, Fraction]:
    """Under the names that JSON and the pages give the degrees."""
    return {degree.key: chance for degree, chance in chances.items()}

"""What happens to characters between fights, and to the campaign itself."""

import re

from powerpatch.narration.roster import Chip
from powerpatch.narration.units import A_FEW, count, listed
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.events import CharacterFate, EPointsAwarded, FateSet, TraitAdvanced
from powerpatch.rules.characters.report import CheckReport
from powerpatch.rules.powers.effects import Lasts
from powerpatch.rules.tables.levels import Scale, meaning

_FATES = {
    CharacterFate.CAPTURED: "is in prison",
    CharacterFate.FLED: "has fled",
    CharacterFate.DEAD: "is dead",
    None: "is alive and free",
}


@say.register
def _(event: EPointsAwarded, voice: Voice) -> str:
    verb = "gains" if event.points > 0 else "gives up"
    points = count(abs(event.points), "E-point")
    return f"{voice.name(event.who)} {verb} {points}, and has {event.total or 'none'}."


@say.register
def _(event: TraitAdvanced, voice: Voice) -> str:
    return f"{voice.name(event.who)}’s {event.trait} is now PL {event.level}."


@say.register
def _(event: FateSet, voice: Voice) -> str:
    return f"{event.name} {_FATES[event.fate]}."


def legality_chip(report: CheckReport) -> Chip:
    if report.by_the_rules:
        return Chip("Legal", "good")
    detail = " ".join(problem.message for problem in report.problems)
    if report.approved:
        return Chip("Approved by the GM", "info", detail)
    return Chip(count(len(report.problems), "problem"), "bad", detail)


def power_in_words(power: Power) -> str:
    """What a power's PL amounts to, by the table that fits what it does."""
    words = []
    if power.raises:
        words.append(meaning(power.raises, power.level))
    if power.attack:
        words.append(f"damage: {_example(Scale.DAMAGE, power.level)}")
    if power.effect and power.effect.lasts is Lasts.DURATION and not power.effect.only_moves:
        words.append(f"lasts: {_example(Scale.DURATION, power.level)}")
    if power.summons and not power.effect and not power.limits.kept_up:
        words.append(f"lasts: {_example(Scale.DURATION, power.level)}")
    for attribute in Attribute:
        if power.effect and attribute in power.effect.becomes:
            words.append(meaning(attribute, power.level))
    if not words and power.moves:
        words.append(meaning(Attribute.SPEED, power.level))
    if not words and not power.superskill:
        words.append(f"range: {_example(Scale.RANGE, power.level)}")
    return "; ".join(words) or meaning(Attribute.WITS, power.level)


def _example(scale: Scale, level: int) -> str:
    first = re.split("[;:]", scale.rows[level])[0]
    return first[0].lower() + first[1:]


@say.register
def _(event: Kept, voice: Voice) -> str:
    return f"{event.verb} {listed(event.names, most=A_FEW)}."

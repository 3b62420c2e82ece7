"""The modifier and damage charts, read off the rules by trying each case on them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Rolled
from powerpatch.dice.rating import Modifier, Rating
from powerpatch.dice.rolling import RandomTable
from powerpatch.narration.events.combat import OUTCOMES
from powerpatch.narration.units import count, sentence_case, signed
from powerpatch.narration.working import degree_name
from powerpatch.odds.attacks import attack_between
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.attacks.attack import roll_damage, roll_to_hit
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.harm import Blow, Harm, Outcome, Person
from powerpatch.rules.settings import Settings

Chart = dict[str, list[str]]  # each row's cells, by its heading

ROLLS = {
    Purpose.ATTACK: "To hit",
    Purpose.DODGE: "Dodge",
    Purpose.DAMAGE: "Damage",
    Purpose.RESIST: "Protection",
}
# Whether each is lethal, and whether it is pulled.
BLOWS = {"Pulled": (False, True), "Non-lethal": (False, False), "Lethal": (True, False)}

_MIDDLING = Rating(3)
_SITUATIONS = {
    "Darkness or smoke": Situation.DARKNESS,
    "Superior position, in melee": Situation.SUPERIOR_POSITION,
    "Two weapons at once": Situation.TWO_WEAPON,
    "Target is surprised": Situation.SURPRISED,
    "Target has hard cover": Situation.HARD_COVER,
    "Target is evading": Situation.EVADING,
    "Team attack": Situation.TEAM_ATTACK,
    "Aiming to spare the vitals": Situation.NON_VITAL,
    "A power spread over an area": Situation.AREA_POWER,
}


def modifier_chart() -> Chart:
    """PLs on each of `ROLLS`."""
    return {
        **{title: _of_an_attack([situation]) for title, situation in _SITUATIONS.items()},
        "Area attack, dodged": _of_an_attack([Situation.AREA], Degree.FAILURE),
        "Area attack, dodged critically": _of_an_attack([Situation.AREA], Degree.CRITICAL_FAILURE),
        "Critical hit": _of_an_attack([], Degree.CRITICAL),
        "Whoever rolls is dazed": _cells(Body(dazes=1).penalties),
        "Whoever rolls is wounded": _cells(Body(wounded=True).penalties),
    }


def damage_chart(settings: Settings) -> Chart:
    """What each degree of a damage roll does to a person, for each of `BLOWS`."""
    degrees = (Degree.FAILURE, Degree.SUCCESS, Degree.CRITICAL, Degree.DOUBLE_CRITICAL)
    return {
        sentence_case(degree_name(degree)): [
            _result(Blow(degree, *kind), settings) for kind in BLOWS.values()
        ]
        for degree in degrees
    }


def _of_an_attack(situations: list[Situation], hit: Degree = Degree.SUCCESS) -> list[str]:
    attack = attack_between(_MIDDLING, _MIDDLING, _MIDDLING, _MIDDLING, situations=situations)
    table = RandomTable(0)
    roll_to_hit(attack, table)
    roll_damage(attack, hit, table)
    pools = {event.purpose: event.pool for event in table.events if isinstance(event, Rolled)}
    return _cells(lambda purpose: pools[purpose].modifiers)


def _cells(modifiers: Callable[[Purpose], Iterable[Modifier]]) -> list[str]:
    totals = (sum(modifier.levels for modifier in modifiers(purpose)) for purpose in ROLLS)
    return [signed(levels) if levels else "" for levels in totals]


def _result(blow: Blow, settings: Settings) -> str:
    person = Person(_MIDDLING.level)
    harm = person.harm(blow)
    if_wounded = replace(person, wounded=True).harm(blow)
    if_a_hero = replace(person, spared=settings.death == "heroic").harm(blow)
    parts = [_in_words(harm)]
    if harm.if_knocked_out:
        parts.append("a knockout roll")
    elif if_wounded.if_knocked_out:
        parts.append("a knockout roll if wounded before")
    if if_a_hero != harm:
        parts.append(f"a hero or major NPC is only {_in_words(if_a_hero)}")
    return sentence_case("; ".join(parts))


def _in_words(harm: Harm) -> str:
    if harm.outcome is Outcome.DAZED:
        return count(harm.dazes, "daze")
    loss = f", Health {signed(-harm.loss)}" if harm.loss else ""
    return OUTCOMES[harm.outcome] + loss + (" for minutes" if harm.for_minutes else "")

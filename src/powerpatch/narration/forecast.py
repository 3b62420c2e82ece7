"""The chances of a command, before it is given."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from powerpatch.dice.events import Event
from powerpatch.narration.events.combat import OUTCOMES
from powerpatch.narration.voice import Voice, say
from powerpatch.odds.actions import event_chances
from powerpatch.rules.combat.events import Collapsed, EffectBegan, Hurled, Struck
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.turns.action import Action

_GRAVITY = {outcome: place for place, outcome in enumerate(Outcome)}


def forecast(command: FightCommand, fight: Fight) -> dict[str, Fraction]:
    """Each uncertain thing that might come of it, in the GM's words."""
    rule = command.take if isinstance(command, Action) else command.apply
    return prospects(event_chances(partial(rule, fight)) or {}, Voice.among(fight.combatants))


def endings(command: FightCommand, fight: Fight) -> dict[str, Fraction]:
    """Each way that it can come out, likeliest first. They add up to 1, unless it is certain."""
    runs, voice = event_chances(partial(command.take, fight)) or {}, Voice.among(fight.combatants)
    uncertain = prospects(runs, voice)
    chances: dict[str, Fraction] = {}
    for events, chance in runs.items() if uncertain else ():
        lines = (_headline(event, voice) for event in _with_the_worst_blows(events))
        ending = ". ".join(dict.fromkeys(line for line in lines if line in uncertain))
        ending = ending or "Nothing comes of it"
        chances[ending] = chances.get(ending, 0) + chance
    return dict(sorted(chances.items(), key=lambda item: (-item[1], item[0])))


def _with_the_worst_blows(events: tuple[Event, ...]) -> Iterator[Event]:
    """Of several blows to one target, only the worst, and no knockback."""
    blows = sorted(
        (e for e in events if isinstance(e, Struck)), key=lambda e: _GRAVITY[e.harm.outcome]
    )
    worst = {blow.target: blow for blow in blows}
    for event in events:
        if not isinstance(event, Struck | Hurled) or event in worst.values():
            yield event


def prospects(runs: Mapping[tuple[Event, ...], Fraction], voice: Voice) -> dict[str, Fraction]:
    """The chance that each uncertain thing happens, likeliest first. They need not be exclusive."""
    chances: dict[str, Fraction] = {}
    for events, chance in runs.items():
        for line in {_headline(event, voice) for event in events} - {""}:
            chances[line] = chances.get(line, 0) + chance
    uncertain = {line: chance for line, chance in chances.items() if chance < 1}
    return dict(sorted(uncertain.items(), key=lambda item: (-item[1], item[0])))


def _headline(event: Event, voice: Voice) -> str:
    match event:
        case Struck(attacker="", damage=None):  # a fall does not miss; it is landed well
            return f"{voice.name(event.target)} is {OUTCOMES[Outcome.UNHARMED]}"
        case Struck():
            return f"{voice.name(event.target)} is {OUTCOMES[event.harm.outcome]}"
        case Collapsed():
            return ""
        case EffectBegan():
            event = replace(event, turns=None)
    return say(event, voice).removesuffix(".")

"""What the table is asking, and what each answer leads to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.dice.foresight import ContestEnding, Stakes
from powerpatch.dice.questions import DiceWanted, Question, RerollOffer
from powerpatch.narration.events.combat import OUTCOMES, cause_of, means_of
from powerpatch.narration.units import listed, percent
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.events import EffectBegan, Struck
from powerpatch.rules.combat.state.harm import Outcome

_FATES = OUTCOMES | {Outcome.DEAD: "killed", Outcome.DYING: "left dying"}
_DAMAGE = {
    Degree.SUCCESS: "takes damage",
    Degree.CRITICAL: "takes critical damage",
    Degree.DOUBLE_CRITICAL: "takes double critical damage",
}
_MARGINS = ("", "", " critically", " by a double critical")


def ask(question: Question, voice: Voice) -> str:
    name = voice.name(question.who) or "GM"
    roll = question.called or question.purpose
    if isinstance(question, DiceWanted):
        again = " (E-point reroll)" if question.reroll else ""
        return f"{name}: roll {question.number}D{question.sides} for {roll}{again}"
    assert isinstance(question, RerollOffer)
    against = "" if question.against is None else f" against {question.against}"
    return (
        f"{name} can spend an E-point to reroll {roll} ({question.total}{against}): "
        f"{percent(question.chance)} to do better"
    )


def remarks_on_dice(waiting: Sequence[str], unused: Sequence[str]) -> tuple[str, ...]:
    """What has become of typed dice that no roll has taken."""
    kinds = {"These dice are kept for the next rolls": waiting, "These dice were not used": unused}
    return tuple(
        f"{what}: {', '.join(roll.strip() or 'blank' for roll in rolls)}."
        for what, rolls in kinds.items()
        if any(map(str.strip, rolls))
    )


class Stake(NamedTuple):
    answer: str
    leads_to: str

    def __str__(self) -> str:
        return f"{self.answer}: {self.leads_to}"


@dataclass(frozen=True)
class Briefing:
    about: str = ""
    stakes: tuple[Stake, ...] = ()

    @property
    def lines(self) -> list[str]:
        return list(filter(None, (self.about, *map(str, self.stakes))))


def briefing(stakes: Stakes, asked: Sequence[str], voice: Voice) -> Briefing:
    """`asked` are those who have the open questions."""
    people = [who for who in (*asked, *stakes.sides) if who in stakes.sides and who]
    # A reroll's chances are those of its owner's dice.
    candidates = people if stakes.kept is None else people[:1]
    subject = next(filter(voice.knows, candidates), None)
    told = tuple(_stakes_for(subject, stakes, voice)) if subject else ()
    return Briefing(_attack_in(stakes.about, voice), told)


def _attack_in(events: Sequence[Event], voice: Voice) -> str:
    blows = [event for event in events if isinstance(event, Struck)]
    if not blows:
        return ""
    attacker, using = blows[0].attacker, blows[0].using
    alike = (blow for blow in blows if (blow.attacker, blow.using) == (attacker, using))
    targets = listed(dict.fromkeys(voice.whom(blow.target) for blow in alike))
    if not attacker:
        return f"{targets} must withstand {cause_of(blows[0])}."
    return f"{voice.name(attacker)} attacks {targets} {means_of(blows[0])}."


def _stakes_for(subject: str, stakes: Stakes, voice: Voice) -> Iterator[Stake]:
    """From the best for `subject` to the worst, with endings that come to the same as one."""
    sign = 1 if subject == stakes.sides[0] else -1
    endings = sorted(stakes.endings, key=lambda ending: -sign * ending.degree)
    name = voice.name(subject)

    def leads_to(ending: ContestEnding) -> str:
        told = _outcome(ending, stakes.purpose, voice)
        return told or f"{name} {_result([sign * ending.degree])}."

    if stakes.kept is None:
        for text, alike in groupby(endings, lambda end: _outcome(end, stakes.purpose, voice)):
            if text:
                yield Stake(f"If {name} {_result([sign * end.degree for end in alike])}", text)
        return
    yield Stake("Keep the roll", leads_to(next(e for e in endings if e.degree is stakes.kept)))
    for text, alike in groupby((ending for ending in endings if ending.chance), leads_to):
        yield Stake(f"Reroll, {percent(min(sum(end.chance for end in alike), 1))}", text)


def _result(margins: Sequence[int]) -> str:
    """Such as `wins or ties`, for a run of degrees that are counted from the subject's side."""
    won, lost = [m for m in margins if m > 0], [-m for m in margins if m < 0]
    words = [f"wins{_MARGINS[min(won)]}"] if won else []
    if 0 in margins:
        words.append("ties")
    words += [f"loses{_MARGINS[min(lost)]}"] if lost else []
    return listed(words, "or")


def _outcome(ending: ContestEnding, purpose: str, voice: Voice) -> str:
    if ending.next_roll:
        hit = "a hit, and " if purpose == Purpose.ATTACK and ending.degree.won else ""
        hit = "a critical hit, and " if hit and ending.degree is Degree.CRITICAL else hit
        return f"{hit}a roll for {ending.next_roll}."
    # A knockout roll has already shown how badly a stranger is hurt.
    told = (_clause(event, voice, purpose == Purpose.KNOCKOUT) for event in ending.outcomes)
    clauses = [clause for clause in dict.fromkeys(told) if clause]
    if len(clauses) < 2:
        return f"{clauses[0]}." if clauses else ""
    subject = clauses[0].partition(" is ")[0]
    return f"{clauses[0]}, or {clauses[1].removeprefix(f'{subject} is ')} after another roll."


def _clause(event: Event, voice: Voice, plain_to_see: bool) -> str:
    if isinstance(event, EffectBegan):
        event = replace(event, turns=None)  # still to be rolled
    if not isinstance(event, Struck):
        return say(event, voice).removesuffix(".")
    target = voice.name(event.target)
    if event.harm.intercepted:
        return f"{target}’s defenses stop it"
    if event.damage is None:
        return f"{target} is {'missed' if event.attacker else 'unharmed'}"
    if voice.knows(event.target) or plain_to_see:
        return f"{target} is {_FATES[event.harm.outcome]}"
    return f"{target} {_DAMAGE.get(event.damage, 'is unharmed')}"

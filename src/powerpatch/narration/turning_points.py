"""A scene or a downtime in a short paragraph: who fell and to whom, and what was won or lost."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from powerpatch.base.names import unnumbered
from powerpatch.dice.contest import Degree, degree_of
from powerpatch.dice.events import Contested, Event, Rolled
from powerpatch.narration.events.combat import cause_of
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.units import A_FEW, capitalized, listed, span
from powerpatch.narration.voice import Voice, stopped_once
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.attacks.attack import DOUBLE_AT
from powerpatch.rules.combat.events import Attempted, Deed, Did, Happened, Happening, Struck
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition, Outcome
from powerpatch.rules.healing import Mended
from powerpatch.rules.scenes.events import Aliased, CountdownNews, GoalNews, Moved, Tick, Worked

# Around the names of those whom a blow puts out.
_FALLS = {
    Outcome.KNOCKED_OUT: (" knocked out ", ""),
    Outcome.WOUNDED_OUT: (" struck down ", ""),
    Outcome.DYING: (" left ", " dying"),
    Outcome.DEAD: (" killed ", ""),
    Outcome.DISABLED: (" disabled ", ""),
    Outcome.DESTROYED: (" destroyed ", ""),
}
_EXITS = {Deed.SURRENDERED: " surrendered", Deed.FLED: " fled", Deed.CAPTURED: " was captured"}
_DEFENSES = (Purpose.DODGE, Purpose.RESIST, Purpose.KNOCKOUT)


class Heard(NamedTuple):
    """As much of one command as the listener knows."""

    events: Sequence[Event]
    voice: Voice


def paragraph_on(heard: Iterable[Heard], fight: Fight) -> str:
    """`fight` is as the listener last saw it, and is empty for a downtime."""
    paragraph = _Paragraph(fight)
    for events, voice in heard:
        paragraph.hear(events, voice)
    return str(paragraph)


def rolls_in(heard: Iterable[Heard]) -> list[str]:
    """A line for each thing that was rolled for, with how everyone did."""
    tasks: dict[str, dict[str, list[str]]] = {}
    for events, voice in heard:
        for event in events:
            if isinstance(event, Attempted) and event.countdown is None:
                how = "tied" if event.degree is Degree.TIE else "failed"
                results = tasks.setdefault(event.task, {"succeeded": [], "tied": [], "failed": []})
                results["succeeded" if event.degree.won else how].append(voice.name(event.who))
    return [
        f"{capitalized(task)}: "
        + "; ".join(f"{in_short(names)} {how}" for how, names in results.items() if names)
        + "."
        for task, results in tasks.items()
    ]


def tallied(names: Iterable[str]) -> dict[str, str]:
    """Three or more copies become one, such as `Porter ×4`. Each leads to its first name."""
    stems = {name: unnumbered(name) for name in names}
    copies = Counter(stems.values())
    found: dict[str, str] = {}
    for name, stem in stems.items():
        found.setdefault(f"{stem} ×{copies[stem]}" if copies[stem] > 2 else name, name)
    return found


def in_short(names: Iterable[str]) -> str:
    return listed(tallied(names), most=A_FEW)


class _Sentence(NamedTuple):
    """Words around a list of names, which later events of the same kind lengthen."""

    before: str
    names: list[str]
    after: str

    def __str__(self) -> str:
        after = re.sub("^ was ", " were ", self.after) if len(self.names) > 1 else self.after
        return stopped_once(f"{self.before}{in_short(self.names)}{after}.")


class _Paragraph:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._sentences: list[_Sentence] = []
        self._latest: dict[tuple[str, str], _Sentence] = {}
        self._loot: dict[str, str] = {}  # who holds each, by id
        self._turns_passed = 0

    def __str__(self) -> str:
        passed = [f"The clock moved on {span(self._turns_passed)}."] if self._turns_passed else []
        return " ".join([*passed, *(str(one) for one in self._sentences if one.names)])

    def hear(self, events: Sequence[Event], voice: Voice) -> None:
        rescued = _rescues(events, DOUBLE_AT[self._fight.settings.double_critical])
        for place, event in enumerate(events):
            if isinstance(event, Struck):
                self._hear_blow(event, voice, place in rescued)
            elif isinstance(event, Did):
                self._hear_deed(event, voice)
            else:
                self._hear_of_aims(event, events, voice)
                self._hear_of_lives(event, events, voice)

    def _add(self, before: str, name: str, after: str = "") -> None:
        """A copy joins its like wherever they were told. Anyone else keeps their place in time."""
        like = self._latest.get((before, after))
        if like and name in like.names:
            return
        if like and (like is self._sentences[-1] or unnumbered(name) != name):
            like.names.append(name)
            return
        self._latest[before, after] = _Sentence(before, [name], after)
        self._sentences.append(self._latest[before, after])

    def _hear_blow(self, blow: Struck, voice: Voice, was_softened: bool) -> None:
        target, outcome = voice.name(blow.target), blow.harm.outcome
        cause = voice.name(blow.attacker) or cause_of(blow)
        if was_softened and outcome is not Outcome.DEAD:
            threat = f"a blow by {cause}" if blow.attacker else cause
            what = threat if outcome.is_harmless else f"the worst of {threat}"
            self._add("An E-point saved ", target, f" from {what}")
        if not outcome.drops:
            return
        if outcome is Outcome.DEAD and self._lives(blow.target):
            outcome = Outcome.WOUNDED_OUT
        is_broken = outcome is Outcome.DISABLED and voice.is_object(blow.target)
        verb, after = (" broke ", "") if is_broken else _FALLS[outcome]
        self._add((cause if blow.attacker else capitalized(cause)) + verb, target, after)

    def _lives(self, who: str) -> bool:
        """The GM may have spared someone whom the dice killed."""
        return who in self._fight and self._fight[who].condition is not Condition.DEAD

    def _hear_deed(self, did: Did, voice: Voice) -> None:
        who, other = voice.name(did.who), voice.name(did.other)
        match did.deed:
            case Deed.FLED if loot := [t for t, holder in self._loot.items() if holder == did.who]:
                self._add(f"{who} got away with ", listed(loot))
            case Deed.SURRENDERED | Deed.FLED | Deed.CAPTURED:
                self._add("", who, _EXITS[did.deed])
            case Deed.REJOINED:
                self._add("", who, " came back into the fight")
            case Deed.ARRIVED:
                self._add("", who, " arrived")
            case Deed.CHANGED_SIDES:
                self._add("", who, f" went over to {did.thing}")
            case Deed.TURNED:
                self._add("", who, f" was turned, and fought for {did.thing}")
            case Deed.RETURNED:
                self._add("", who, f" came back to {did.thing}")
            case Deed.DIED if not self._lives(did.who):
                self._add("", who, " died")
            case Deed.TOOK_LOOT:
                self._loot[other] = did.who
                self._add(f"{who} took ", other)
            case Deed.PUT_DOWN | Deed.DROPPED:
                self._loot.pop(other, "")
                if did.deed is Deed.DROPPED:
                    self._add(f"{who} dropped ", other)

    def _hear_of_aims(self, event: Event, along_with: Sequence[Event], voice: Voice) -> None:
        match event:
            case Moved(actions_left=0, to=to) if to and to in self._destinations:
                for brought in event.bringing:
                    self._add(f"{voice.name(event.who)} brought ", voice.name(brought), f" to {to}")
            case CountdownNews(Tick.STOPPED, name):
                if worker := next((e for e in along_with if isinstance(e, Attempted)), None):
                    self._add(f"{voice.name(worker.who)} stopped ", f"“{name}”", " in time")
                else:
                    self._add("", f"“{name}”", " was stopped in time")
            case CountdownNews(Tick.RAN_OUT, name):
                result = self._fight.result
                if not (result and result.countdown and result.countdown.name == name):
                    self._add("Time ran out: ", name)
            case GoalNews(goal, met=True) if not goal.defeat:  # a fall has been told already
                worker_id = next((e.who for e in along_with if isinstance(e, Worked)), "")
                self._add(f"{voice.name(worker_id) or goal.side} met a goal: ", aim_of(goal))
            case Worked(door=door) if door and event.degree.won:
                self._add(f"{voice.name(event.who)} picked the lock of ", voice.name(door))

    def _hear_of_lives(self, event: Event, along_with: Sequence[Event], voice: Voice) -> None:
        match event:
            case Aliased(alias="") if event.was != voice.name(event.who):
                self._add(f"{event.was} turned out to be ", voice.name(event.who))
            case Happened(Happening.AID_WORKED) if Did(Deed.STABILIZED, event.other) in along_with:
                self._add(f"{voice.name(event.who)} saved ", voice.name(event.other), " from dying")
            case Happened(Happening.RESURRECTED):
                who, other = voice.name(event.who), voice.name(event.other)
                self._add(f"{who} brought ", other, " back from the dead")
            case Happened(Happening.TIME_PASSED):
                self._turns_passed += event.turns
            case Mended(whole=True):
                self._add("", voice.name(event.who), " recovered")

    @property
    def _destinations(self) -> set[str]:
        return {active.goal.to for active in self._fight.goals}


def _rescues(events: Sequence[Event], double_at: int) -> set[int]:
    """The places of the blows that their target's reroll made less of."""
    first: dict[str, int] = {}  # each defender's total before its reroll
    rerolled, saved, places = set[str](), set[str](), set[int]()
    for place, event in enumerate(events):
        match event:
            case Rolled(reroll=True) if event.purpose in _DEFENSES:
                rerolled.add(event.who)
            case Rolled() if event.purpose in _DEFENSES:
                first[event.who] = event.total
            case Contested(actor, opponent, purpose, (ours, theirs)):
                at = double_at if purpose == Purpose.DAMAGE else 0
                for who, own, other in ((actor, ours, theirs), (opponent, theirs, ours)):
                    was = degree_of(other, first.get(who, own), at)
                    if who in rerolled and was.won and degree_of(other, own, at) < was:
                        saved.add(who)
                rerolled.clear()
            case Struck() if event.target in saved:
                saved.remove(event.target)
                places.add(place)
    return places

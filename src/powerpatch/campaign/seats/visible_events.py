"""Events as a seat is told them. A kind of event that is not listed here is withheld."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from powerpatch.addons.forces import ForceFormed
from powerpatch.addons.maneuver import Maneuvered
from powerpatch.addons.powergame.virtual_rolls import FaceAssigned
from powerpatch.addons.virtual.commands import BallotClosed
from powerpatch.base.references import ids_in
from powerpatch.campaign.seats.visible_combatants import is_open_book
from powerpatch.campaign.seats.visible_scene import SceneSecrets
from powerpatch.dice.events import Contested, Event, Rolled, Thrown, Upkeep
from powerpatch.dice.foresight import ContestEnding, Stakes
from powerpatch.dice.questions import Answer, DiceWanted
from powerpatch.narration.voice import Persona, Voice
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat import events as combat
from powerpatch.rules.combat.attacks.weaknesses import EXPOSURE, EXPOSURE_TO
from powerpatch.rules.combat.events import (
    Attempted,
    Deed,
    Did,
    EffectBegan,
    Happened,
    Happening,
    Lifted,
    Struck,
    Summoned,
)
from powerpatch.rules.combat.state.results import Decided
from powerpatch.rules.healing import Mended, Mending
from powerpatch.rules.powers import events as powers
from powerpatch.rules.powers.effects import first_release_public_name
from powerpatch.rules.scenes.events import (
    Aliased,
    ClueFound,
    Concealed,
    CountdownNews,
    DoorSet,
    GoalNews,
    GoalSet,
    Moved,
    Opposed,
    SightChanged,
    Worked,
)
from powerpatch.rules.scenes.goals import Goal
from powerpatch.rules.vehicles import events as vehicles

TOLD = (
    *(Rolled, Thrown, Contested, Upkeep),
    *(combat.TurnBegan, Struck, combat.Hurled, combat.Collapsed, EffectBegan, Did),
    *(combat.Corrected, Concealed, Aliased, Decided),
    *(Summoned, Moved, CountdownNews, GoalSet, GoalNews, Worked, DoorSet, SightChanged, ClueFound),
    *(powers.TerrainLaid, powers.TerrainEnded, powers.PowerCopied, powers.CopyLost),
    *(powers.StuntTried, powers.StuntKept),
    *(Mending, Mended, Happened, Attempted, Lifted),
    *(vehicles.Befell, vehicles.TookPost, vehicles.Steered, vehicles.Repaired, vehicles.GapChanged),
    *(Maneuvered, ForceFormed, FaceAssigned, BallotClosed),
)
_GRAPPLING = {Deed.GRABBED, Deed.STRANGLED, Deed.RELEASED, Deed.BROKE_FREE, Deed.STILL_HELD}


class SeatVoice(Voice):
    """`own` holds the ids of the seat's characters, about whom nothing is kept back."""

    def __init__(
        self, people: Mapping[str, Persona], own: Collection[str], secrets: SceneSecrets
    ) -> None:
        super().__init__(people)
        self.own, self.secrets = own, secrets

    def name(self, who: str) -> str:
        if who not in self.people or who in self.own:
            return super().name(who)
        persona = self.people[who]
        return "Someone" if persona.hidden else persona.alias or persona.label

    def whom(self, who: str) -> str:
        return "someone" if _is_hidden(who, self) else self.name(who)

    def knows(self, who: str) -> bool:
        return who in self.own or (who in self.people and is_open_book(self.people[who]))

    def losing_sight_of(self, ids: Collection[str]) -> "SeatVoice":
        lost = {who: replace(self.people[who], hidden=True) for who in ids if who in self.people}
        return SeatVoice({**self.people, **lost}, self.own, self.secrets)

    def sees(self, who: str) -> bool:
        return who in self.own or (who in self.people and not self.people[who].hidden)


def overheard(events: Sequence[Event], voice: SeatVoice) -> Iterator[Event]:
    """A roll against someone hidden gets a sentence of its own, if nothing else is told of it."""
    untold: list[Opposed] = []
    for event in _perceived(events, voice):
        if isinstance(event, Upkeep):
            yield from untold
        if isinstance(event, Contested) and _is_hidden(event.opponent, voice):
            untold = [Opposed(event.actor, event.degree)]
        elif not isinstance(event, Rolled | Thrown | Contested):
            untold = []
        yield event
    yield from untold


def foreheard(stakes: Stakes, voice: SeatVoice) -> Stakes:
    """No more of what may happen than would be told of it afterwards."""
    endings = (replace(e, outcomes=tuple(_perceived(e.outcomes, voice))) for e in stakes.endings)
    if _is_area_attack_on_a_stranger(stakes, voice):  # who may have a power to escape it (P1)
        endings = (e if e.degree.won else ContestEnding(e.degree, chance=e.chance) for e in endings)
    return replace(stakes, about=tuple(_perceived(stakes.about, voice)), endings=tuple(endings))


def questions_heard(
    answers: Sequence[Answer], voice: SeatVoice, runs: Callable[[str], bool]
) -> Iterator[int]:
    """The numbers of all but the dice of the unseen, and the rerolls offered to a stranger."""
    who = ""
    for number, answer in enumerate(answers):
        who = answer.question.who or who  # a difficulty is rolled just after whoever faces it
        is_seen = isinstance(answer.question, DiceWanted) and voice.sees(who)
        if is_seen or voice.knows(who) or runs(who):
            yield number


def _is_area_attack_on_a_stranger(stakes: Stakes, voice: SeatVoice) -> bool:
    is_area = any(isinstance(event, Struck) and event.area for event in stakes.about)
    return is_area and stakes.purpose == Purpose.ATTACK and not voice.knows(stakes.sides[1])


def _is_hidden(who: str, voice: SeatVoice) -> bool:
    return who in voice.people and not voice.sees(who)


def _perceived(events: Sequence[Event], voice: SeatVoice) -> Iterator[Event]:
    """Whoever goes out of sight is hidden from then on (Z9)."""
    start = 0
    for place, event in enumerate(events):
        if isinstance(event, SightChanged):
            yield from _perceived_in_one_view(events[start:place], voice)
            if event.zones:
                yield SightChanged(zones=event.zones)
            voice, start = voice.losing_sight_of(event.lost), place + 1
    yield from _perceived_in_one_view(events[start:], voice)


def _perceived_in_one_view(events: Sequence[Event], voice: SeatVoice) -> Iterator[Event]:
    for event in _without_secret_contests(events, voice):
        if not isinstance(event, TOLD) or _is_their_business(event, voice):
            continue
        in_sight = not any(_is_hidden(who, voice) for who in ids_in(event))
        left = event if in_sight else _as_felt(event, voice)
        if left and (shown := _as_shown(_as_seen(left, voice), voice.secrets)):
            yield shown


def _without_secret_contests(events: Sequence[Event], voice: SeatVoice) -> list[Event]:
    """Dice rolled against someone hidden would give it away, so only a hero's are shown.

    It works backwards, since a roll comes before its contest. A difficulty is rolled by nobody,
    and is withheld until its contest is known.
    """
    kept, withheld = [], {""}
    for event in reversed(events):
        if isinstance(event, Contested):
            sides = {event.actor, event.opponent}
            hidden = any(_is_hidden(who, voice) for who in sides)
            withheld = sides if hidden and not any(map(voice.knows, sides)) else set()
            if withheld:
                continue
        if not (isinstance(event, Rolled) and event.who in withheld):
            kept.append(event)
    return kept[::-1]


def _is_their_business(event: Event, voice: SeatVoice) -> bool:
    """A stranger's plain throws, and its initiative, which the roster shows."""
    if isinstance(event, Rolled):
        return event.purpose == Purpose.INITIATIVE and not voice.knows(event.who)
    return isinstance(event, Thrown) and not voice.knows(event.who)


def _as_seen(event: Event, voice: SeatVoice) -> Event:
    """Without the names of a stranger's powers and weaknesses, or of a side that may be unmet."""
    match event:
        case Did(Deed.EFFECT_ENDED | Deed.STILL_UNDER) if not voice.knows(event.who):
            thing = event.public_thing or first_release_public_name(event.thing)
            return replace(event, thing=thing)
        case Happened(Happening.CURED | Happening.NOT_CURED) if not voice.knows(event.other):
            return replace(event, thing="an illness")
        case Struck(attacker="") if event.using.startswith(EXPOSURE_TO):
            return event if voice.knows(event.target) else replace(event, using=EXPOSURE)
        case Did(Deed.TURNED):
            return replace(event, thing="another side")
        case Did(Deed.TOOK_OFF | Deed.LANDED) if not voice.knows(event.who):
            return replace(event, thing="")
        case Moved() if not voice.knows(event.who):
            return replace(event, using="")
        case EffectBegan() if event.power and not voice.knows(event.source):
            return replace(event, power="a power")
        case Summoned() if not voice.knows(event.who):
            return replace(event, power="a power", turns=None, labels=())
    return event


def _as_shown(event: Event, secrets: SceneSecrets) -> Event | None:
    """Without a word of any secret countdown, goal or zone."""
    countdowns = secrets.secret_countdowns
    match event:
        case CountdownNews() if event.secret or event.name in countdowns:
            return None
        case Worked(goal=Goal() as worked_for):
            return replace(event, goal=None if worked_for.secret else secrets.goal(worked_for))
        case powers.TerrainLaid() | powers.TerrainEnded() if event.zone in secrets.unknown_zones:
            return None
        case Moved() if event.to in secrets.unknown_zones:
            return replace(event, to="")
        case Did(Deed.GAVE_UP_TRIP) if event.thing in secrets.unknown_zones:
            return None
        case GoalSet() | GoalNews():
            goal = None if event.goal.secret else secrets.goal(event.goal)
            return replace(event, goal=goal) if goal else None
        case Decided():
            return Decided(secrets.result(event.result))
        case Attempted() if event.countdown in countdowns:
            return Attempted.at_countdown(event.who, "", event.degree)
        case Struck(attacker="") if event.using in countdowns:
            return replace(event, using="the blast")
    return event


def _as_felt(event: Event, voice: SeatVoice) -> Event | None:
    """What is left of a hidden combatant's deed when it is done to someone in plain sight."""
    match event:
        case Struck() if voice.sees(event.target):
            return replace(event, using="something unseen")
        case EffectBegan() if voice.sees(event.who):
            return replace(event, source="", power="")
        case powers.PowerCopied() if voice.sees(event.who):
            return replace(event, original="")
        case Moved() if voice.sees(event.who):
            return replace(event, bringing=tuple(filter(voice.sees, event.bringing)))
        case Moved() if any(map(voice.sees, event.bringing)) and not event.actions_left:
            return Moved(next(filter(voice.sees, event.bringing)), event.to, placed=True)
        case Summoned() if voice.sees(event.who):
            creatures = tuple(filter(voice.sees, event.creatures))
            return replace(event, creatures=creatures, labels=()) if creatures else None
        case Contested() if voice.sees(event.actor):
            return event
        case Contested() if voice.sees(event.opponent):  # told from the side that is in sight
            theirs, ours = event.totals
            return Contested(event.opponent, event.actor, "", (ours, theirs), event.degree.opposite)
        case Attempted() if voice.knows(event.who):
            return event
        case Did() if event.deed in _GRAPPLING and any(map(voice.sees, (event.who, event.other))):
            return event
    return None

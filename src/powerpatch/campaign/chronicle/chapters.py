"""The chronicle: the log cut into scenes and the downtime after each, for the GM or the players.

The players' is made only of what a `PastSight` heard and saw.
"""

from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from powerpatch.base.errors import Refusal
from powerpatch.base.references import PersonName, ids_in, renamed
from powerpatch.campaign.campaign import Campaign, CampaignReading
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.chronicle.past_fights import FightsBefore, fight_of
from powerpatch.campaign.chronicle.scenes import day_of, played_scenes
from powerpatch.campaign.notes.artwork import PORTRAITS, artwork_of
from powerpatch.campaign.notes.former_names import former_bearers, mark_of_name
from powerpatch.campaign.notes.note import NOTES
from powerpatch.campaign.play.calls import CALL, AnswerCall, CallForRoll
from powerpatch.campaign.play.downtime import DOWNTIME, clock_readings
from powerpatch.campaign.profile import PROFILE
from powerpatch.campaign.seats.seat import seated_characters, unseated_heroes
from powerpatch.campaign.seats.sight import PastSight
from powerpatch.campaign.seats.visible_combatants import is_open_book
from powerpatch.campaign.store.database import untouched
from powerpatch.campaign.store.log import Log, LogEntry
from powerpatch.campaign.store.log_search import NO_END, LogSearch
from powerpatch.campaign.store.records import Records
from powerpatch.narration.roster import verdict_on
from powerpatch.narration.stories import Story, tell
from powerpatch.narration.turning_points import Heard, paragraph_on, rolls_in, tallied
from powerpatch.narration.units import time_on_the_clock
from powerpatch.narration.voice import Voice
from powerpatch.rules import duration
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.events import EPointsAwarded, FateSet, TraitAdvanced
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.combat.state.structures import Structure
from powerpatch.rules.scenes.events import ClueFound

_AFTER = "after-"  # and a scene's id, or 0 for the time before the first
_SCOPES = (FIGHT, DOWNTIME, f"{CALL}*")
_SHOWED = "Showed"
# Besides those scopes' entries, it has any with an event like one of these.
_ALSO = (
    {"verb": _SHOWED},
    *({"kind": event.kind} for event in (FateSet, EPointsAwarded, TraitAdvanced)),
)


class Figure(NamedTuple):
    name: str
    face: str = ""  # a picture's name
    member: str = ""  # an id in the cast, which only the GM is told


class Handout(NamedTuple):
    title: str
    is_clue: bool
    note: str = ""  # its id, if the reader can still read it
    image: str = ""


@dataclass(frozen=True)
class Chapter:
    address: str
    title: str
    is_scene: bool
    clock: str
    first_day: date  # on which it was played
    last_day: date
    paragraph: str
    rolls: list[str]
    handouts: list[Handout]
    has_log: bool
    result: str = ""
    sides: dict[str, list[Figure]] = field(default_factory=dict)  # those who left have no side

    @property
    def has_news(self) -> bool:
        return bool(self.is_scene or self.paragraph or self.rolls or self.handouts)


class HeardEntry(NamedTuple):
    entry: LogEntry
    heard: Heard

    @property
    def story(self) -> Story:
        return tell(*self.heard)


class _Stretch(NamedTuple):
    """The log from one scene's start to the next, as one reader has it."""

    parts: dict[str, list[HeardEntry]]  # the scene's and the downtime's, by address
    fight: Fight | None  # as it was last seen
    faces: dict[str, str]


class _Memory(NamedTuple):
    """What is slow to work out again: each scene's chapters are kept with what they rest on."""

    fights: FightsBefore
    chapters: dict[tuple[int, bool], tuple[Hashable, list[Chapter]]]


_MEMORIES: WeakKeyDictionary[Campaign, _Memory] = WeakKeyDictionary()


@contextmanager
def open_chronicle(campaign: Campaign, for_players: bool) -> Iterator["Chronicle"]:
    """It reads by its own connection, so play goes on meanwhile."""
    memory = _MEMORIES.setdefault(campaign, _Memory({}, {}))
    with untouched(campaign.path) as connection:
        records = Records(connection, campaign.house_rules)
        untitled = "The story so far" if for_players else campaign.path.stem
        title = records.one(PROFILE).name or untitled
        yield Chronicle(CampaignReading(records, Log(connection)), title, for_players, memory)


class Chronicle:
    """Scenes are numbered from 1. Number 0 is the time before the first."""

    def __init__(
        self, reading: CampaignReading, title: str, for_players: bool, memory: _Memory
    ) -> None:
        self.title, self.for_players = title, for_players
        self._reading, self._records, self._memory = reading, reading.records, memory
        self.scenes = played_scenes(self._records)
        self._edges = [0, *(scene.id for scene in self.scenes), NO_END]
        self._last_read: dict[int, _Stretch] = {}

    def chapters(self, numbers: Sequence[int]) -> list[Chapter]:
        """These scenes, each with any downtime after it."""
        written = [self._chapters(number) for number in reversed(numbers)]  # as the log unwinds
        found = (self._with_notes(one) for chapters in reversed(written) for one in chapters)
        return [chapter for chapter in found if chapter.has_news or chapter.has_log]

    def numbers_since(self, day: date | None) -> range:
        """From the scene that was in play as that day began."""
        first = sum(day_of(scene.at) < day for scene in self.scenes) if day else 0
        return range(first, len(self.scenes) + 1)

    def number_of(self, address: str) -> int:
        starts = list(map(str, self._edges[:-1]))
        if (start := address.removeprefix(_AFTER)) in starts:
            number = starts.index(start)
            if any(chapter.address == address for chapter in self.chapters([number])):
                return number
        raise Refusal("The chronicle has no such page. Its scene may have been undone.")

    def passages(self, number: int) -> dict[str, list[HeardEntry]]:
        """The whole log of a scene and of the downtime after it, by their addresses."""
        return self._stretch(number).parts

    def picture(self, name: str) -> bytes | None:
        """One that a chapter names."""
        return self._records.pictures.find(name)

    def _chapters(self, number: int) -> list[Chapter]:
        start, end = self._edges[number : number + 2]
        basis = LogSearch(self._records.connection).mark(start, end), end, self._outlook
        kept = self._memory.chapters.get((start, self.for_players))
        if kept is None or kept[0] != basis or end == NO_END:  # the cast lies over the last fight
            kept = self._memory.chapters[start, self.for_players] = basis, self._written(number)
        return kept[1]

    @cached_property
    def _outlook(self) -> Hashable:
        return tuple(self._party), tuple(self._records.all(PORTRAITS).items())

    @cached_property
    def _party(self) -> list[str]:
        """With nobody seated, the group plays around one screen."""
        return seated_characters(self._records) or list(unseated_heroes(self._records))

    def _stretch(self, number: int) -> _Stretch:
        if number not in self._last_read:
            self._last_read = {number: self._read(number)}
        return self._last_read[number]

    def _read(self, number: int) -> _Stretch:
        start, end = self._edges[number : number + 2]
        entries = self._reading.log.between(start, end, _SCOPES, _ALSO)
        fight = None
        if number:
            fight = fight_of(self._records, self.scenes, number - 1, self._memory.fights)
        is_running = fight is not None and not fight.is_over
        last_move = max((entry.id for entry in entries if entry.scope == FIGHT), default=0)
        if not self.for_players:
            heard = [Heard(entry.play.events, entry.play.voice) for entry in entries]
            faces = artwork_of(self._records, fight).portraits
        else:
            if number and not fight:  # there is no knowing what was secret
                entries = []
            heroes = [c.id for c in fight.combatants if is_open_book(c)] if fight else []
            party = [id for id in (*self._party, *heroes) if self._records.find(MEMBERS, id)]
            sight, entries = PastSight(self._reading, fight, party), list(_in_public(entries))
            heard, fight, faces = sight.heard(entries), sight.fight, sight.artwork.portraits
        parts: dict[str, list[HeardEntry]] = {str(start): []} if number else {}
        for passage in map(HeardEntry, entries, heard):
            in_scene = passage.entry.scope != DOWNTIME and (
                is_running or passage.entry.id <= last_move
            )
            if passage.heard.events or _handouts([passage]):
                parts.setdefault(str(start) if in_scene else f"{_AFTER}{start}", []).append(passage)
        if not self.for_players:  # the players' masks have done this for them
            for address, passages in parts.items():
                there = fight.combatants if fight and address == str(start) else ()
                parts[address] = _under_last_names(passages, Voice.among(there))
        return _Stretch(parts, fight, faces)

    def _written(self, number: int) -> list[Chapter]:
        parts, fight, faces = self._stretch(number)
        chapters = []
        for address, passages in parts.items():
            scene = None if address.startswith(_AFTER) else self.scenes[number - 1]
            told = [passage.entry for passage in passages if passage.heard.events]
            first = scene or (told[0] if told else passages[0].entry)
            heard = [passage.heard for passage in passages]
            stage = fight if scene and fight else Fight("")
            chapter = Chapter(
                address,
                scene.name if scene else "Between scenes" if number else "Before the first scene",
                scene is not None,
                self._clock_before(first.id),
                day_of(first.at),
                day_of((told[-1] if told else first).at),
                paragraph_on(heard, stage),
                rolls_in(heard),
                _handouts(passages),
                any(events for events, _ in heard),
            )
            if scene and fight:
                result = verdict_on(fight) or f"Still undecided on turn {fight.turn}."
                chapter = replace(chapter, result=result, sides=self._sides(fight, faces, heard))
            chapters.append(chapter)
        return chapters

    def _clock_before(self, entry: int) -> str:
        place = bisect(self._clock, (entry,))
        turns = self._clock[place - 1][1] if place else 0
        return time_on_the_clock(turns - turns % duration.MINUTE)

    @cached_property
    def _clock(self) -> list[tuple[int, int]]:
        return clock_readings(self._records)

    def _sides(
        self, fight: Fight, faces: dict[str, str], heard: Sequence[Heard]
    ) -> dict[str, list[Figure]]:
        sides: dict[str, dict[str, Figure]] = {}
        for one in fight.combatants:
            if not isinstance(one.track, Structure):
                figure = Figure(one.label, faces.get(one.id, ""), self._member(one.member))
                sides.setdefault(one.true_side, {})[one.label] = figure
        gone = {
            who: Figure(voice.name(who), "", self._member(who))
            for events, voice in heard
            for event in events
            for who in ids_in(event)
            if who not in fight and voice.sees(who) and not voice.is_object(who)
        }
        if gone:
            sides.setdefault("", {}).update((figure.name, figure) for figure in gone.values())
        return {
            side: [figures[first]._replace(name=name) for name, first in tallied(figures).items()]
            for side, figures in sides.items()
        }

    def _member(self, id: str) -> str:
        return "" if self.for_players or self._records.find(MEMBERS, id) is None else id

    def _with_notes(self, chapter: Chapter) -> Chapter:
        """The players are told only of what they can all read now, and of the clues they found."""
        handouts: dict[str, Handout] = {}
        for handout in chapter.handouts:
            id = self._note_ids.get(handout.note) or self._note_ids.get(mark_of_name(handout.title))
            if id:
                note = self._records.get(NOTES, id)
                handouts.setdefault(id, Handout(note.title, handout.is_clue, id, note.image))
            elif handout.is_clue or not self.for_players:
                handouts.setdefault(handout.title, handout._replace(note=""))
        return replace(chapter, handouts=list(handouts.values()))

    @cached_property
    def _note_ids(self) -> dict[str, str]:
        """Of those that it may name: by id, and by the mark of any title that each has had."""
        notes = self._records.all(NOTES).items()
        titles = {id: n.title for id, n in notes if n.shared or not (self.for_players or n.author)}
        current = {key: id for id, title in titles.items() for key in (id, mark_of_name(title))}
        return former_bearers(self._records, titles) | current


def _under_last_names(passages: Sequence[HeardEntry], at_the_end: Voice) -> list[HeardEntry]:
    """Whoever has been renamed has one name throughout a chapter."""
    met = [pair for passage in passages for pair in passage.entry.play.people.items()]
    voice = Voice({**dict(met), **at_the_end.people})
    in_use = set(map(voice.name, voice.people))
    names = {then.label: voice.name(who) for who, then in met if then.label not in in_use}
    return [
        HeardEntry(entry, Heard(renamed(heard.events, PersonName, names), voice))
        for entry, heard in passages
    ]


def _handouts(passages: Iterable[HeardEntry]) -> list[Handout]:
    """As the log has them. Who may read each is settled by `_with_notes`."""
    found = []
    for entry, heard in passages:
        found += [Handout(e.title, True) for e in heard.events if isinstance(e, ClueFound)]
        named = getattr(entry.play.command, "note", "")  # by its id, unless it is new
        shown = (e for e in entry.play.events if isinstance(e, Kept) and e.verb == _SHOWED)
        found += [Handout(event.names[0], False, named) for event in shown]
    return found


def _in_public(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Without the answers to a call that went to only some of the heroes."""
    is_to_all = False
    for entry in entries:
        command = entry.play.command
        if isinstance(command, CallForRoll):
            is_to_all = command.characters is None
        if is_to_all or not isinstance(command, AnswerCall):
            yield entry

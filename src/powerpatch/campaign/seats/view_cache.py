"""The work that every seat's `Sight` has in common, done once for each state of the campaign.

It holds secrets. Only `Sight` uses it.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from powerpatch.base.cache_keys import Same
from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.artwork import artwork_of
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.seats.following import Following, following_of
from powerpatch.campaign.seats.seat import seated_characters
from powerpatch.campaign.seats.visible_combatants import is_open_book
from powerpatch.campaign.seats.visible_events import SeatVoice, overheard
from powerpatch.campaign.seats.visible_fight import seen_and_withheld
from powerpatch.campaign.seats.visible_scene import SceneSecrets
from powerpatch.campaign.store.log import Log, LogEntry, Play
from powerpatch.campaign.store.records import Records
from powerpatch.dice.questions import Answer
from powerpatch.narration.stories import Card, Story, tell
from powerpatch.narration.voice import Persona
from powerpatch.rules.combat.state.fight import Fight

People = Mapping[str, Persona]

_LATEST: WeakKeyDictionary[Campaign, tuple[object, "ViewCache"]] = WeakKeyDictionary()


class Telling(NamedTuple):
    """An entry of the log, as told to every seat that has none of those whom it `concerns`."""

    card: Card
    concerns: frozenset[str]  # those with secrets in it, or a reroll on offer

    @classmethod
    def of(cls, entry: LogEntry, voice: SeatVoice, offered: Iterable[Answer]) -> "Telling":
        story = story_for(entry.play, SeatVoice(voice.people, (), voice.secrets))
        secretive = _privy(voice.people, voice.people)
        return cls(Card(entry.id, story, []), secretive.union(a.question.who for a in offered))


class View(NamedTuple):
    fight: Fight | None
    masks: People  # how everyone in it is now known
    tellings: dict[tuple[int, Same[Play]], Telling]  # under those masks, as seats come to them
    secrets: SceneSecrets = SceneSecrets()
    open_books: frozenset[str] = frozenset()


class ViewCache:
    def __init__(
        self, records: Records, past: tuple[Fight | None, list[str]] | None = None
    ) -> None:
        """`past` is a fight and a party to stand in for today's."""
        self._fight, self.party = past or (find_fight(records), seated_characters(records))
        self.artwork = artwork_of(records, self._fight, self.party)
        self._seen: dict[tuple[frozenset[str], frozenset[str]], View] = {}
        self._recent: dict[str, tuple[int, list[LogEntry]]] = {}  # by scope, with the limit

    @classmethod
    def as_saved(cls, campaign: Campaign, records: Records) -> "ViewCache":
        """Not for use in the middle of a change, which may yet be rolled back."""
        version = campaign.database.version()
        if campaign not in _LATEST or _LATEST[campaign][0] != version:
            _LATEST[campaign] = version, cls(records)
        return _LATEST[campaign][1]

    def recent(self, log: Log, scope: str, limit: int) -> list[LogEntry]:
        read, entries = self._recent.get(scope, (0, []))
        if read < limit:
            entries = log.recent(scope, limit)
            self._recent[scope] = limit, entries
        return entries[:limit]

    def copies_of(self, npc: str) -> list[str]:
        """The ids of those in the fight who bear this name and have no record of their own."""
        everyone = self._fight.combatants if self._fight else ()
        return [c.id for c in everyone if not c.member and folded(c.sheet.name) == folded(npc)]

    def following(self, characters: Collection[str]) -> Following:
        if not self._anyone_obeys:
            return Following(frozenset(characters))
        return following_of(characters, self._fight or Fight(""))

    def seen_by(self, following: Following) -> View:
        if self._fight is None:
            return View(None, {}, {})
        key = privy, thralls = _privy(following.own, self._personas), following.thralls
        if key not in self._seen:
            seen, secrets = seen_and_withheld(privy, self._fight, thralls)
            books = frozenset(c.id for c in seen.combatants if is_open_book(c))
            self._seen[key] = View(seen, self._personas, {}, secrets, books)
        return self._seen[key]

    @cached_property
    def _anyone_obeys(self) -> bool:
        return bool(self._fight and any(one.master for one in self._fight.combatants))

    @cached_property
    def _personas(self) -> People:
        return {c.id: Persona.of(c) for c in self._fight.combatants} if self._fight else {}


def story_for(play: Play, voice: SeatVoice) -> Story:
    people = voice.people
    return _story(Same(play), tuple(people.items()), _privy(voice.own, people), voice.secrets)


def _privy(own: Collection[str], people: People) -> frozenset[str]:
    """Those of a seat's characters about whom it knows more than other seats do."""
    return frozenset(who for who in own if who in people and not is_open_book(people[who]))


@lru_cache(maxsize=256)
def _story(
    play: Same[Play],
    people: tuple[tuple[str, Persona], ...],
    privy: frozenset[str],
    secrets: SceneSecrets,
) -> Story:
    voice = SeatVoice(dict(people), privy, secrets)
    return tell(overheard(play.value.events, voice), voice)

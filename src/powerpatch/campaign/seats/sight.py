"""The one filter: everything that a seat receives is made from its `Sight`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from powerpatch.addons.piles.horde import PILES, Horde
from powerpatch.addons.tracker.battle import TRACKER, Battle
from powerpatch.addons.virtual.commands import VIRTUAL, Ballot
from powerpatch.base.cache_keys import Same
from powerpatch.base.fingerprint import fingerprint
from powerpatch.campaign.campaign import CampaignReading
from powerpatch.campaign.cast.races import RACES
from powerpatch.campaign.command import tool_shelf
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.campaign.notes.readings import NoteView, views_for
from powerpatch.campaign.play.ballots import VIRTUAL_ROLLS
from powerpatch.campaign.play.calls import Call, heroes_awake, open_call
from powerpatch.campaign.play.downtime import DOWNTIME
from powerpatch.campaign.play.fights import scene_of
from powerpatch.campaign.profile import PROFILE, settings_of
from powerpatch.campaign.seats.following import Following
from powerpatch.campaign.seats.portraits import PORTRAIT_OFFERS, PortraitOffer
from powerpatch.campaign.seats.seat import ONLOOKER, SEATS, Forbidden, PlayerSeat, played_from
from powerpatch.campaign.seats.view_cache import Telling, ViewCache, story_for
from powerpatch.campaign.seats.visible_combatants import is_open_book
from powerpatch.campaign.seats.visible_events import (
    SeatVoice,
    foreheard,
    overheard,
    questions_heard,
)
from powerpatch.campaign.seats.visible_fight import fight_seen_by
from powerpatch.campaign.seats.visible_notes import SeatReader
from powerpatch.campaign.seats.visible_tools import VisibleOrder, battle_seen, horde_seen
from powerpatch.campaign.store.log import LogEntry, Play
from powerpatch.dice.questions import Answer
from powerpatch.narration.questions import briefing
from powerpatch.narration.stories import Card, prompts_of
from powerpatch.narration.turning_points import Heard
from powerpatch.narration.voice import Persona
from powerpatch.rules.characters.character import Character, Race
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.events import summoners_in
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.settings import Settings

_SHARED_SCOPES = (FIGHT, DOWNTIME, VIRTUAL)
_SPARE_ENTRIES = 30


class Sight:
    """What one seat may know at one moment. It lasts as long as its reading."""

    def __init__(self, reading: CampaignReading, seat: PlayerSeat, view_cache: ViewCache) -> None:
        self.seat = seat
        self._records, self._log = reading
        self._party, self._artwork = view_cache.party, view_cache.artwork
        self._recent = view_cache.recent
        self._members = played_from(self._records, seat)
        self._copies = {
            id: view_cache.copies_of(member.character.name)
            for id, member in self._members.items()
            if member.character.role is not Role.PC
        }
        self._following = view_cache.following((*self._members, *chain(*self._copies.values())))
        view = view_cache.seen_by(self._following)
        self.fight, self._masks, self._tellings, self._secrets, self._open_books = view

    @property
    def campaign_name(self) -> str:
        return self._records.one(PROFILE).name

    @property
    def settings(self) -> Settings:
        return settings_of(self._records)

    @property
    def races(self) -> tuple[Race, ...]:
        return tuple(self._records.all(RACES).values())

    @cached_property
    def stage(self) -> Fight:
        """Where the seat acts: a fight that it has a part in, or else the party between fights."""
        fight = self.fight if self.fight and not self.fight.ended else Fight("")
        if any(id in fight for id in self._following.own):
            return fight
        busy = self._masks if fight.turn else {}
        scene = scene_of(self._records, (id for id in self._party if id not in busy))
        ids = tuple(combatant.id for combatant in scene.combatants)
        return fight_seen_by(self._members, replace(scene, order=ids))

    @property
    def scope(self) -> str:
        """That of what the seat does on its stage."""
        return FIGHT if self.stage.turn else DOWNTIME

    @cached_property
    def characters(self) -> list[Combatant]:
        """Its own, whoever they obey, and then their summons and thralls."""
        played: dict[str, Combatant] = {}
        for id, member in self._members.items():
            ids = (id, *self._copies.get(id, ()))
            on_stage = {who: self.stage[who] for who in ids if who in self.stage}
            played |= on_stage or {id: member.as_combatant(id)}
        followers = self._following.own | self._following.thralls
        played |= {one.id: one for one in self.stage.combatants if one.id in followers}
        return list(played.values())

    @property
    def ballot(self) -> Ballot | None:
        """The open vote, with no vote in it but the seat's own."""
        ballot = self._records.one(VIRTUAL_ROLLS).ballot
        if ballot is None:
            return None
        own = {name: vote for name, vote in ballot.votes.items() if name == self.seat.name}
        return replace(ballot, votes=own)

    @cached_property
    def call(self) -> Call | None:
        """The roll that the GM wants of those whom it runs, without the difficulty.

        One who only watches sees a call to all the heroes. A call to some may be a secret.
        """
        call = open_call(self._records)
        if call is None:
            return None
        is_to_all = self.seat.watches and heroes_awake(self._records).keys() <= call.rolled.keys()
        followed = self._party if is_to_all else self._members
        begun = {
            who: rolled or self._log.pending(call.scope_of(who)) is not None
            for who, rolled in call.rolled.items()
            if who in followed and not self.has_lost(who)
        }
        return Call(call.id, call.using, begun, call.what) if begun or is_to_all else None

    @property
    def lineup(self) -> VisibleOrder | None:
        """The turn order of an add-on's fight, if that is the running fight last played."""
        seen = {
            TRACKER: battle_seen(self._records.one(tool_shelf(TRACKER, Battle))),
            PILES: horde_seen(self._records.one(tool_shelf(PILES, Horde))),
        }
        running = [tool for tool, lineup in seen.items() if lineup.round]
        if running and self.fight and not self.fight.ended:
            running.append(FIGHT)
        latest = {entry.id: scope for scope in running for entry in self._log.recent(scope, 1)}
        return seen.get(latest[max(latest)]) if latest else None

    @property
    def whispers(self) -> dict[str, str]:
        """The titles, by id, of the notes that the GM has given to it and not to everyone."""
        return self.reader.whispers

    @cached_property
    def reader(self) -> SeatReader:
        return SeatReader(self._records, self.seat, self._party, self.fight)

    @cached_property
    def notes(self) -> list[NoteView]:
        return views_for(self.reader)

    @property
    def shown_note(self) -> NoteView | None:
        return self.reader.shown

    @cached_property
    def artwork(self) -> Artwork:
        """An alias hides the face too."""
        in_sight = self.fight or ()
        masked = {
            who for who, persona in self._masks.items() if persona.alias or who not in in_sight
        }
        return self._artwork.without(masked - self._following.own)

    def picture(self, name: str) -> bytes | None:
        """One that it may not see is refused just as one that does not exist is."""
        in_notes = (note.image == name for note in self.reader.notes.values())
        if not (name in (self.artwork.backdrop, *self.artwork.portraits.values()) or any(in_notes)):
            raise Forbidden("That picture has not been shown to you.")
        return self._records.pictures.find(name)

    def portrait_offered(self, who: str) -> PortraitOffer | None:
        """The one that the seat has sent the GM for a hero of its own."""
        self.check_may_change(who)
        offer = self._records.find(PORTRAIT_OFFERS, who)
        return offer if offer and self._records.find(SEATS, offer.seat) == self.seat else None

    def build_of(self, who: str) -> Character:
        if who not in self._members:
            raise Forbidden("That is not one of your characters.")
        return self._members[who].character

    def may_change(self, who: str) -> bool:
        member = self._members.get(who) if who in self.seat.characters else None
        return bool(member and member.character.role is Role.PC and not member.archived)

    def check_may_change(self, who: str) -> None:
        if not self.may_change(who):
            raise Forbidden("That is not one of your heroes.")

    def has_build_of(self, who: str) -> bool:
        return who in self._members

    def owns(self, who: str) -> bool:
        """Whether the seat acts for someone now: a hero, or one who obeys it (P4, P5)."""
        return self._following.runs(who)

    def has_in_thrall(self, who: str) -> bool:
        return who in self._following.thralls

    def has_lost(self, who: str) -> bool:
        """Whether one of the seat's own is under someone else's control."""
        return who in self._following.lost

    def knows(self, combatant: Combatant) -> bool:
        """Whether the ratings of someone in `fight` are its real ones."""
        return combatant.id in self._following.own or is_open_book(combatant)

    @property
    def known(self) -> frozenset[str]:
        """The ids of all those in `fight` whom it `knows`."""
        return self._open_books.union(id for id in self._following.own if id in (self.fight or ()))

    def revision(self, scope: str = FIGHT) -> int:
        return self._log.revision(self._followed(scope))

    def paused(self, scope: str = FIGHT) -> Card | None:
        """What is waiting for an answer, unless it is all among the hidden."""
        play = self._log.pending(self._followed(scope))
        if play is None:
            return None
        voice = self._latest_voice(play)
        card = self._card(0, play, voice, play.open_questions)
        runs = self._following_in(play).runs
        asked = play.asked
        if play.stakes and any(map(voice.sees, asked)):
            card = replace(card, briefing=briefing(foreheard(play.stakes, voice), asked, voice))
        others = (self._answerer(who, voice) for who in asked if not runs(who))
        card = replace(card, waiting_for=tuple(dict.fromkeys(others)))
        return None if card.is_blank and card.waiting_for == ("the GM",) else card

    def cards(self, scope: str = FIGHT, limit: int = 12) -> list[Card]:
        """The latest entries that it knows of, newest first, back to the start of the fight."""
        told = self.retold(self._entries(self._followed(scope), limit))
        known = (card for card in told if not card.is_blank)
        return list(islice(known, limit))

    @property
    def secrecy(self) -> str:
        """Differs whenever an old entry might be told differently."""
        is_over = self.fight is None or self.fight.ended
        return fingerprint((self._masks, self._secrets, self._party, is_over))

    def card(self, entry: LogEntry) -> Card:
        return self._card(entry.id, entry.play, self._latest_voice(entry.play), {})

    def retold(self, entries: Iterable[LogEntry]) -> Iterator[Card]:
        """A card for each of one scope's entries, newest first, back to the start of the fight."""
        masks = self._masks
        for entry in entries:
            play = entry.play
            yield self._retold(entry, masks)
            if play.starts_a_fight:
                break
            if play.people.keys() - masks.keys():
                masks = {**play.people, **masks}  # whoever has left stays masked as they went

    def _retold(self, entry: LogEntry, masks: Mapping[str, Persona]) -> Card:
        play, (own, thralls, _) = entry.play, self._following
        tellings = self._tellings if masks is self._masks else {}
        key = entry.id, Same(play)  # a recap retells entries with parts left out
        telling = tellings.get(key)
        if telling is None:
            offered = self._log.late_offers(entry).values()
            telling = tellings[key] = Telling.of(entry, self._voice(play, masks), offered)
        card, concerns = telling
        if concerns.isdisjoint(own) and concerns.isdisjoint(thralls):
            return card
        return self._card(entry.id, play, self._voice(play, masks), self._log.late_offers(entry))

    def _entries(self, scope: str, limit: int) -> Iterator[LogEntry]:
        """With some to spare, so that secret entries do not visibly push others off the page."""
        entries = self._recent(self._log, scope, limit)
        yield from entries
        if len(entries) == limit:
            yield from self._log.recent(scope, _SPARE_ENTRIES, before=entries[-1].id)

    def _voice(self, play: Play, masks: Mapping[str, Persona]) -> SeatVoice:
        """A mask also covers what was done before it was put on, but ends with its fight."""
        if play.command.scope != FIGHT and (self.fight is None or self.fight.ended):
            masks = {}
        people = {who: _masked(then, masks.get(who, then)) for who, then in play.people.items()}
        if play.command.scope != FIGHT:  # nobody has met the rest of the cast
            people |= {w: replace(people[w], hidden=True) for w in people if w not in self._party}
        return SeatVoice(people, self._following_in(play).own, self._secrets)

    def _latest_voice(self, play: Play) -> SeatVoice:
        """The ids of a fight that is only starting mean other people in the one before it."""
        return self._voice(play, {} if play.open_questions and play.starts_a_fight else self._masks)

    def _following_in(self, play: Play) -> Following:
        """A copy's id means someone else in a fight that is still only starting."""
        if not play.open_questions:
            return self._following
        if play.starts_a_fight:
            return Following(frozenset(self._members))
        return self._following.joined_by(summoners_in(play.events))

    def _answerer(self, who: str, voice: SeatVoice) -> str:
        """Whom the table waits for, when a question is asked of someone."""
        if self.fight and not self.fight.ended and who in self.fight and voice.sees(who):
            leader = self.fight.leader_of(self.fight[who])
            if any(active.effect.controls for active in leader.status.effects):
                return "the GM"  # who runs the unseen
            return leader.label if self.knows(leader) else "the GM"
        return voice.name(who) if voice.knows(who) else "the GM"

    def questions_in(self, play: Play) -> list[int]:
        """The true numbers of those that it knows of. It numbers each by its place in this list."""
        voice, runs = self._latest_voice(play), self._following_in(play).runs
        return list(questions_heard(play.answers, voice, runs))

    def _card(self, id: int, play: Play, voice: SeatVoice, asked: Mapping[int, Answer]) -> Card:
        runs = self._following_in(play).runs
        own = {number: answer for number, answer in asked.items() if runs(answer.question.who)}
        if own:
            own = {place: own[n] for place, n in enumerate(self.questions_in(play)) if n in own}
        return Card(id, story_for(play, voice), prompts_of(own, voice))

    def _followed(self, scope: str) -> str:
        if scope not in _SHARED_SCOPES and not (self.call and scope in self.call.scopes):
            shared = ", ".join(_SHARED_SCOPES)
            raise Forbidden(f"A seat can follow only its part in an open call, and: {shared}.")
        return scope


class PastSight(Sight):
    """What every player saw of a scene: the shared screen's sight, as that scene ended."""

    def __init__(self, reading: CampaignReading, fight: Fight | None, party: list[str]) -> None:
        super().__init__(reading, ONLOOKER, ViewCache(reading.records, (fight, party)))

    def heard(self, entries: Sequence[LogEntry]) -> list[Heard]:
        """One for each of the entries, which run from the scene's start, oldest first."""
        masks, heard = self._masks, []
        for entry in reversed(entries):
            voice = self._voice(entry.play, masks)
            heard.append(Heard(tuple(overheard(entry.play.events, voice)), voice))
            if entry.scope == FIGHT:
                masks = {**entry.play.people, **masks}  # whoever has left stays masked as they went
        return heard[::-1]


def _masked(then: Persona, now: Persona) -> Persona:
    """The more secret of the two. A label that has been changed may have given the game away."""
    if then is now or then == now:
        return then
    role = then.role if is_open_book(now) else now.role
    return replace(now, role=role, alias=now.alias or then.alias, hidden=now.hidden or then.hidden)

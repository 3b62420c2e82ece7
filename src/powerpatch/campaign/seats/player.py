"""A seat's way of changing the campaign. No refusal gets out with a secret in it."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from powerpatch.addons.virtual.commands import CastVote
from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign, Receipt, Stale, check_revision, paused_play
from powerpatch.campaign.notes.commands import SaveOwnNote, own_scope
from powerpatch.campaign.play.downtime import DOWNTIME, BetweenFights
from powerpatch.campaign.play.fights import current_fight
from powerpatch.campaign.seats.permits import PERMITS, needs_approval, vetted
from powerpatch.campaign.seats.portraits import PORTRAIT_OFFERS, PortraitOffer
from powerpatch.campaign.seats.proposals import as_allowed, moment_of
from powerpatch.campaign.seats.seat import ONLOOKER, SEATS, Forbidden, PlayerSeat, Proposal
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.seats.view_cache import ViewCache
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.encoding import to_json
from powerpatch.campaign.store.log import Log
from powerpatch.campaign.store.records import Records
from powerpatch.dice.rolling import RandomTable
from powerpatch.narration.stories import Card
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.attacks.options import find_weapon
from powerpatch.rules.combat.commands.attacking import TrickShot
from powerpatch.rules.combat.commands.stunts import TryStunt
from powerpatch.rules.combat.state.fight import FIGHT, FightCommand
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.command import Command

_LARGEST_HERO = 100_000  # seats are read at every request


@dataclass(frozen=True)
class SeatReceipt:
    """A `Receipt`, as a seat is told it."""

    scope: str
    revision: int
    done: Card | None = None
    paused: Card | None = None
    proposed: bool = False  # it waits for the GM's approval


class Player:
    """Has the changing methods of `Campaign`, but no undo: dice that are seen stand."""

    def __init__(self, campaign: Campaign, seat_id: str) -> None:
        self._campaign = campaign
        self.seat_id = seat_id

    @contextmanager
    def look(self, as_onlooker: bool = False) -> Iterator[Sight]:
        with self._campaign.read() as reading:
            seat = ONLOOKER if as_onlooker else self._seat(reading.records)
            yield Sight(reading, seat, ViewCache.as_saved(self._campaign, reading.records))

    def perform(
        self, command: Command, *, revision: int | None = None, request_id: str = ""
    ) -> SeatReceipt:
        """Carry out a command, or leave it for the GM if the seat has to ask first."""
        request_id = self._own_id(request_id)
        with self._changing() as (records, sight):
            if repeated := self._repeated(request_id):
                return repeated
            scope = command.scope if isinstance(command, CastVote) else sight.scope
            _check_fresh(sight, scope, revision)
            command = vetted(command, sight)
            if needs_approval(command, sight.seat):
                if isinstance(command, TryStunt):  # the GM is not asked for what cannot be done
                    command.take(sight.stage, RandomTable())
                return self._propose(records, sight, command, request_id)
            receipt = self._carry_out_discreetly(records, sight, command, request_id)
            if not PERMITS[command.kind].any_time:
                self._clear_proposal(records)
            return self._reply(receipt)

    def carry_out(self, proposal: Proposal, adjust: int = 0) -> None:
        """For the GM, who has approved it and so is told in full why it cannot be done."""
        with self._changing() as (records, sight):
            command = as_allowed(vetted(proposal.command, sight), adjust)
            self._carry_out(records, sight, command, proposal.request_id)
            self._clear_proposal(records)

    def answer(
        self,
        answers: Mapping[int, str],
        scope: str = FIGHT,
        *,
        revision: int | None = None,
        request_id: str = "",
    ) -> SeatReceipt:
        request_id = self._own_id(request_id)
        with self._changing() as (records, sight):
            if repeated := self._repeated(request_id):
                return repeated
            _check_fresh(sight, scope, revision)
            _check_asked(sight.paused(scope), set(answers))
            numbers = sight.questions_in(paused_play(Log(records.connection), scope))
            given = {numbers[place]: text for place, text in answers.items()}
            try:
                receipt = self._campaign.answer(
                    given, scope, seat=self.seat_id, request_id=request_id
                )
                return self._reply(receipt)
            except Stale:
                pass  # the cancellation is kept, but its cause is the GM's to know
        raise Stale("The paused command was cancelled, because something it needed has changed.")

    def take_offer(
        self,
        entry_id: int,
        number: int,
        scope: str = FIGHT,
        *,
        revision: int | None = None,
        request_id: str = "",
    ) -> SeatReceipt:
        request_id = self._own_id(request_id)
        with self._changing() as (records, sight):
            if repeated := self._repeated(request_id):
                return repeated
            _check_fresh(sight, scope, revision)
            latest = next((card for card in sight.cards(scope) if card.id == entry_id), None)
            _check_asked(latest, {number})
            number = sight.questions_in(Log(records.connection).entry(entry_id).play)[number]
            try:
                receipt = self._campaign.take_offer(
                    entry_id, number, scope, seat=self.seat_id, request_id=request_id
                )
            except StorageError:
                raise
            except Refusal:
                raise Stale("That reroll is no longer on offer.") from None
            return self._reply(receipt)

    def withdraw(self) -> None:
        """Take back an action that the GM has not yet approved."""
        with self._changing() as (records, _):
            self._clear_proposal(records)

    def offer_hero(self, hero: Character, draft: str = "") -> None:
        """Send the GM a new hero. Sent again from the same `draft`, it is a new version of that."""
        hero = replace(
            hero, role=Role.PC, approved=False, advancement={}, sidekick="", earned_powers=()
        )
        _check_length(hero, draft)
        with self._changing() as (records, sight):
            seat = sight.seat
            if seat.hero_being_changed or seat.hero_draft not in ("", draft):
                _check_nothing_waits(seat)
            earlier = seat.approved_from(draft)
            seat = replace(seat.without_hero(), hero=hero, hero_draft=draft, hero_replaces=earlier)
            records.put(SEATS, replace(seat, notice=""), self.seat_id)

    def propose_change(
        self, who: str, hero: Character, renames: Mapping[str, str], begun_from: Character
    ) -> None:
        """Send the GM a new version of one of the seat's heroes. `renames` are of its powers."""
        _check_length(hero, renames)
        with self._changing() as (records, sight):
            sight.check_may_change(who)
            if sight.seat.hero_being_changed != who:
                _check_nothing_waits(sight.seat)
            seat = replace(sight.seat, hero=hero, hero_replaces=who, hero_renames=dict(renames))
            seat = replace(seat, hero_begun_from=begun_from, hero_sent_back=False, notice="")
            records.put(SEATS, seat, self.seat_id)

    def withdraw_hero(self) -> None:
        with self._changing() as (records, sight):
            records.put(SEATS, replace(sight.seat.without_hero(), notice=""), self.seat_id)

    def offer_portrait(self, who: str, picture: bytes | None) -> None:
        """Send the GM a picture from `clean_picture`, or with none take it back."""
        with self._changing() as (records, sight):
            sight.check_may_change(who)
            if picture:
                records.put(PORTRAIT_OFFERS, PortraitOffer.of(self.seat_id, picture), who)
            else:
                records.delete(PORTRAIT_OFFERS, who)
            records.update(SEATS, self.seat_id, notice="")

    def write(self, command: SaveOwnNote, request_id: str = "") -> None:
        """Add, change or delete one of its own notes."""
        with self._changing() as (_, sight):
            own = command.by(self.seat_id, sight.reader)
            self._campaign.perform(own, seat=self.seat_id, request_id=self._own_id(request_id))

    def rewind_notes(self, redo: bool = False, request_id: str = "") -> None:
        """No dice were seen, so these it can undo."""
        move = self._campaign.redo if redo else self._campaign.undo
        with self._changing():
            move(own_scope(self.seat_id), request_id=self._own_id(request_id))

    def _carry_out(
        self, records: Records, sight: Sight, command: Command, request_id: str
    ) -> Receipt:
        if isinstance(command, FightCommand) and sight.scope == DOWNTIME:
            command = BetweenFights(command=command)
        command = _aimed(records, command)
        return self._campaign.perform(command, seat=self.seat_id, request_id=request_id)

    def _carry_out_discreetly(
        self, records: Records, sight: Sight, command: Command, request_id: str
    ) -> Receipt:
        try:
            return self._carry_out(records, sight, command, request_id)
        except Refusal as refusal:
            if isinstance(refusal, Stale | StorageError) or not isinstance(command, FightCommand):
                raise
            # Its words may hold a secret. Met again in the fight that the seat sees, they cannot.
            command.apply(sight.stage, RandomTable())
            raise Refusal("That cannot be done as things stand. Ask the GM.") from None

    def _propose(
        self, records: Records, sight: Sight, command: Command, request_id: str
    ) -> SeatReceipt:
        moment = moment_of(command, sight.fight)
        proposal = Proposal(command, sight.stage.turn, request_id=request_id, moment=moment)
        earlier = sight.seat.proposal
        is_retry = request_id and earlier and replace(proposal, id=earlier.id) == earlier
        if not is_retry:
            records.update(SEATS, self.seat_id, proposal=proposal, notice="")
        return SeatReceipt(sight.scope, sight.revision(sight.scope), proposed=True)

    def _clear_proposal(self, records: Records) -> None:
        records.update(SEATS, self.seat_id, proposal=None, notice="")

    def _seat(self, records: Records) -> PlayerSeat:
        seat = records.find(SEATS, self.seat_id)
        if seat is None:
            raise Forbidden("This seat has been taken away.")
        return seat

    @contextmanager
    def _changing(self) -> Iterator[tuple[Records, Sight]]:
        """The sight is that from before the change."""
        with self._campaign.write() as records:
            if self._seat(records).watches:
                raise Forbidden("This screen only watches.")
            yield records, self._unsaved_sight()

    def _unsaved_sight(self) -> Sight:
        with self._campaign.read() as reading:
            return Sight(reading, self._seat(reading.records), ViewCache(reading.records))

    def _own_id(self, request_id: str) -> str:
        """No seat can replay, or use up, another's request id."""
        named = f"{self.seat_id} {request_id}".encode(errors="replace")
        return request_id and hashlib.sha256(named).hexdigest()

    def _repeated(self, request_id: str) -> SeatReceipt | None:
        """Looked for before anything is checked, since the turn may have moved on since."""
        with self._campaign.read() as (_, log):
            if not request_id or not (seen := log.request(request_id)):
                return None
            scope, entry_id = seen
            entry = log.entry(entry_id) if entry_id else None
            return self._reply(Receipt(scope, log.revision(scope), entry))

    def _reply(self, receipt: Receipt) -> SeatReceipt:
        sight = self._unsaved_sight()
        done = sight.card(receipt.entry) if receipt.entry else None
        return SeatReceipt(receipt.scope, receipt.revision, done, sight.paused(receipt.scope))


def _check_length(hero: Character, sent_with: object) -> None:
    if len(to_json([codec.dump(hero), sent_with])) > _LARGEST_HERO:
        raise Refusal(f"That hero is too long; the limit is {_LARGEST_HERO:,} characters.")


def _check_nothing_waits(seat: PlayerSeat) -> None:
    if seat.hero:
        raise Refusal(
            f"You have already sent {seat.hero.name}. Wait for the GM, or take that back at the "
            "table. This draft is kept."
        )


def _check_fresh(sight: Sight, scope: str, revision: int | None) -> None:
    if revision is not None:  # asking for a scope's revision can itself be refused
        check_revision(revision, sight.revision(scope))


def _check_asked(card: Card | None, numbers: set[int]) -> None:
    if card is None or not numbers <= {prompt.number for prompt in card.prompts}:
        raise Forbidden("That is not being asked of you.")


def _aimed(records: Records, command: Command) -> Command:
    """A seat cannot name a stranger's weapon, so any name but loot's means the one in its hand."""
    if not (isinstance(command, TrickShot) and command.weapon):
        return command
    fight = current_fight(records)
    target = fight[command.target]
    if any(folded(loot.label) == folded(command.weapon) for loot in loot_of(fight, target.id)):
        return command
    return replace(command, weapon=find_weapon(target, "").name)

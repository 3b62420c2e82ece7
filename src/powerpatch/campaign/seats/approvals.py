"""The GM's answers to what players ask for: actions, and new heroes."""

from dataclasses import replace
from typing import NamedTuple

from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign, Stale
from powerpatch.campaign.cast.commands import ApproveCharacter, EditCharacter
from powerpatch.campaign.cast.members import MEMBERS, AddCharacters, check_name_is_free, heroes
from powerpatch.campaign.cast.merging import merge
from powerpatch.campaign.play.fights import find_fight, scene_of
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.proposals import as_allowed, describe, stands
from powerpatch.campaign.seats.seat import SEATS, PlayerSeat, Proposal, seated_characters
from powerpatch.campaign.store.records import Records
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.revising import rebuilt, with_grants_of
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.command import Command

_MAX_REASON_LENGTH = 500


class Request(NamedTuple):
    seat_id: str
    player: str
    proposal_id: str
    text: str
    kind: str


def standing_proposal(seat: PlayerSeat, fight: Fight | None) -> Proposal | None:
    return seat.proposal if seat.proposal and stands(seat.proposal, fight) else None


def requests(records: Records, fight: Fight | None) -> list[Request]:
    """The actions that are waiting for the GM."""
    found = []
    for id, seat in records.all(SEATS).items():
        if proposal := standing_proposal(seat, fight):
            stage = fight if proposal.turn else None
            text = describe(proposal, stage or scene_of(records, seated_characters(records)))
            found.append(Request(id, seat.name, proposal.id, text, proposal.command.kind))
    return found


def requested(records: Records, seat_id: str, proposal_id: str, adjust: int = 0) -> Command:
    """The command that approving a request would give."""
    return as_allowed(_proposal(records, seat_id, proposal_id).command, adjust)


def approve_action(campaign: Campaign, seat_id: str, proposal_id: str, adjust: int = 0) -> None:
    with campaign.write() as records:
        proposal = _proposal(records, seat_id, proposal_id)
        if not stands(proposal, find_fight(records)):
            raise Stale("That request has lapsed, because play has moved on.")
        Player(campaign, seat_id).carry_out(proposal, adjust)


def decline_action(campaign: Campaign, seat_id: str, proposal_id: str, reason: str = "") -> None:
    with campaign.write() as records:
        _proposal(records, seat_id, proposal_id)
        notice = _notice("The GM said no to that action.", reason)
        records.update(SEATS, seat_id, proposal=None, notice=notice)


def approve_hero(campaign: Campaign, seat_id: str, mark: str = "") -> None:
    """Add the seat's hero to the cast, problems and all (C6), and let the seat play it.

    A hero that was sent again replaces its earlier build. `mark` is that of the version shown.
    """
    with campaign.write() as records:
        seat, hero = _waiting_hero(records, seat_id, mark)
        hero = as_it_would_be(records, seat, hero)
        hero = replace(hero, approved=bool(check(hero).problems))
        if id := earlier_version(records, seat):
            check_name_is_free(records, hero.name, id)
            campaign.perform(EditCharacter(member=id, character=hero, renames=seat.hero_renames))
            if hero.approved and not records.get(MEMBERS, id).character.approved:
                campaign.perform(ApproveCharacter(member=id))
        elif seat.hero_being_changed:
            raise Stale(f"{seat.name} no longer plays the hero that this would change.")
        else:
            check_name_is_free(records, hero.name)
            before = records.all(MEMBERS)
            campaign.perform(AddCharacters(characters=(hero,)))
            (id,) = records.all(MEMBERS).keys() - before.keys()
            seat = replace(seat, characters=(*seat.characters, id))
        ids, drafts = (*seat.approved_heroes, id), (*seat.approved_drafts, seat.hero_draft)
        seat = replace(seat, approved_heroes=ids, approved_drafts=drafts)
        seat = replace(seat.without_hero(), notice=f"The GM has approved {hero.name}.")
        records.put(SEATS, seat, seat_id)


def as_it_would_be(records: Records, seat: PlayerSeat, hero: Character) -> Character:
    """The seat's hero once approved: a new version keeps what the GM has given the old one."""
    id = earlier_version(records, seat)
    if id is None:
        return hero
    old, renames = records.get(MEMBERS, id).character, seat.hero_renames
    if seat.hero_begun_from:
        hero = merge(seat.hero_begun_from, hero, old, renames or {}).result
    new = with_grants_of(old, hero) if renames is None else _as_changed(old, hero, renames)
    return rebuilt(old, new, renames)


def earlier_version(records: Records, seat: PlayerSeat) -> str | None:
    """The id of the seat's own PC that its waiting hero was begun as, or is named like."""
    name = folded(seat.hero.name) if seat.hero and not seat.hero_being_changed else None
    names = {id: folded(hero.character.name) for id, hero in heroes(records).items()}
    own = (id for id in seat.characters if id in names)
    return next((id for id in own if id == seat.hero_replaces or names[id] == name), None)


def decline_hero(campaign: Campaign, seat_id: str, reason: str = "", mark: str = "") -> None:
    """The hero stays with the seat, for its player to change."""
    with campaign.write() as records:
        _, hero = _waiting_hero(records, seat_id, mark)
        notice = _notice(f"The GM sent {hero.name} back.", reason)
        records.update(SEATS, seat_id, hero_sent_back=True, hero_note=notice, notice=notice)


def _as_changed(old: Character, new: Character, renames: dict[str, str]) -> Character:
    """Its role, its Sidekick and which powers it has earned are not the player's to say."""
    earned = {renames.get(power.name, power.name) for power in old.powers if old.has_earned(power)}
    kept = tuple(power.name for power in new.powers if power.name in earned)
    return replace(new, role=old.role, sidekick=old.sidekick, earned_powers=kept)


def _waiting_hero(records: Records, seat_id: str, mark: str) -> tuple[PlayerSeat, Character]:
    seat = records.get(SEATS, seat_id)
    if seat.waiting_hero is None:
        raise Stale("No hero is waiting at that seat.")
    if mark not in ("", seat.hero_mark):
        raise Stale(f"{seat.name} has just sent a changed hero. Look at it again.")
    return seat, seat.waiting_hero


def _proposal(records: Records, seat_id: str, proposal_id: str) -> Proposal:
    proposal = records.get(SEATS, seat_id).proposal
    if proposal is None or proposal.id != proposal_id:
        raise Stale("The player has since withdrawn or changed that action.")
    return proposal


def _notice(verdict: str, reason: str) -> str:
    return f"{verdict} {' '.join(reason.split())[:_MAX_REASON_LENGTH]}".strip()

"""A seat: a key, and the characters that it plays. Seats are outside the log and undo."""

import secrets
from dataclasses import dataclass, field, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.names import check_name, folded
from powerpatch.campaign.cast.members import MEMBERS, Member, active_members, heroes
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.rules.characters.character import Character
from powerpatch.rules.command import Command


class Forbidden(Refusal):
    """The seat may not do this, whatever the state of play."""


def new_key() -> str:
    return secrets.token_urlsafe(18)


@dataclass(frozen=True)
class Proposal:
    """An action that waits for the GM. It lapses with the turn in which it was asked for."""

    command: Command
    turn: int  # 0 between fights
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    request_id: str = ""  # it is carried out under this, so that a retry does not ask again
    moment: str | None = None  # see `moment_of`; the first release kept only the turn


@dataclass(frozen=True)
class PlayerSeat:
    name: str
    key: str = field(default_factory=new_key, repr=False)
    characters: tuple[str, ...] = ()  # ids in the cast
    watches: bool = False  # a shared screen, which can change nothing
    asks_first: bool = False  # its actions wait for the GM's approval
    proposal: Proposal | None = None
    hero: Character | None = None  # built here, and not yet approved
    hero_replaces: str = ""  # the id in the cast of which that hero is a new version
    hero_renames: dict[str, str] | None = None  # its powers' new names, if it was begun from that
    hero_begun_from: Character | None = None  # that member's build when the change was sent
    hero_draft: str = ""  # the mark of the draft that a new hero came from
    approved_heroes: tuple[str, ...] = ()  # the ids of those built here, oldest first
    approved_drafts: tuple[str, ...] = ()  # the marks of the latest of them
    hero_sent_back: bool = False
    hero_note: str = ""  # what the GM said in sending it back, which outlasts other notices
    notice: str = ""  # the GM's latest answer to either

    def __post_init__(self) -> None:
        check_name(self.name, "seat's name")

    @property
    def waiting_hero(self) -> Character | None:
        return None if self.hero_sent_back else self.hero

    @property
    def hero_being_changed(self) -> str:
        """The id in the cast of the one from which its hero was begun, if any."""
        return "" if self.hero_renames is None else self.hero_replaces

    def approved_from(self, draft: str) -> str:
        """The id of the hero that this draft has become, if any."""
        heroes = zip(reversed(self.approved_drafts), reversed(self.approved_heroes), strict=False)
        return next((id for mark, id in heroes if draft and mark == draft), "")

    def without_hero(self) -> "PlayerSeat":
        return replace(
            self,
            hero=None,
            hero_replaces="",
            hero_renames=None,
            hero_begun_from=None,
            hero_draft="",
            hero_sent_back=False,
        )

    @property
    def hero_mark(self) -> str:
        """Tells one version of the waiting hero from another."""
        return fingerprint(self.hero)


SEATS = Shelf("seat", PlayerSeat)
ONLOOKER = PlayerSeat("The table", key="", watches=True)


@dataclass(frozen=True)
class SeatMark:
    """How something that is backed up and exported, as no seat is, refers to a seat."""

    id: str
    name: str

    def holder(self, records: Records) -> str:
        """The seat's id. In a copy of the campaign, it is that of the player's seat so named."""
        if records.find(SEATS, self.id):
            return self.id
        return "" if self.was_removed(records) else seat_of_player(records, self.name)

    def was_removed(self, records: Records) -> bool:
        """If so, whoever takes its name is someone else."""
        return records.find(REMOVED_SEATS, self.id) is not None


REMOVED_SEATS = Shelf("removed-seat", SeatMark)


def seat_of_player(records: Records, name: str) -> str:
    """Its id, if there is one. A shared screen is no player's."""
    seats = records.all(SEATS).items()
    return next((id for id, s in seats if folded(s.name) == folded(name) and not s.watches), "")


def seated_characters(records: Records) -> list[str]:
    """The party."""
    return [id for seat in records.all(SEATS).values() for id in played_from(records, seat)]


def played_from(records: Records, seat: PlayerSeat) -> dict[str, Member]:
    """Its characters, and their Sidekicks. A seat outlives an undo that takes a character away."""
    found = {id: member for id in seat.characters if (member := records.find(MEMBERS, id))}
    links = {folded(member.character.sidekick) for member in found.values()} - {""}
    cast = active_members(records) if links else {}
    return found | {id: m for id, m in cast.items() if links & {id, folded(m.character.name)}}


def unseated_heroes(records: Records) -> dict[str, str]:
    """The names, by id, of the PCs whom no seat plays."""
    seated = seated_characters(records)
    return {id: hero.character.name for id, hero in heroes(records).items() if id not in seated}

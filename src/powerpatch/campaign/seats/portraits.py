"""A player's picture for their own hero, which nobody else sees until the GM approves it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import NamedTuple

from powerpatch.campaign.campaign import Campaign, Stale
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.notes.artwork import SetPortrait
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.store.pictures import name_of
from powerpatch.campaign.store.records import Records, Shelf


@dataclass(frozen=True)
class PortraitOffer:
    """It holds its own data, since the campaign's pictures are kept for good."""

    seat: str
    name: str
    base64: str

    @classmethod
    def of(cls, seat: str, picture: bytes) -> "PortraitOffer":
        return cls(seat, name_of(picture), b64encode(picture).decode())

    @property
    def picture(self) -> bytes:
        return b64decode(self.base64)


PORTRAIT_OFFERS = Shelf("portrait-offer", PortraitOffer)  # by the hero's id, and outside the log


class WaitingPortrait(NamedTuple):
    who: str
    hero: str
    player: str
    name: str  # tells one picture from another


def waiting_portraits(records: Records) -> list[WaitingPortrait]:
    """One lapses when its seat no longer plays that hero."""
    waiting = []
    for who, offer in records.all(PORTRAIT_OFFERS).items():
        seat, member = records.find(SEATS, offer.seat), records.find(MEMBERS, who)
        if seat and member and who in seat.characters:
            waiting.append(WaitingPortrait(who, member.character.name, seat.name, offer.name))
    return waiting


def answer_portrait(campaign: Campaign, who: str, name: str, approved: bool) -> None:
    """`name` is that of the picture which the GM was shown."""
    with campaign.write() as records:
        waiting = next((one for one in waiting_portraits(records) if one.who == who), None)
        if waiting is None or waiting.name != name:
            raise Stale("The player has since withdrawn or changed that portrait.")
        offer = records.get(PORTRAIT_OFFERS, who)
        records.delete(PORTRAIT_OFFERS, who)
        if approved:
            campaign.perform(SetPortrait(who=who, image=records.pictures.keep(offer.picture)))
        verdict = "approved" if approved else "said no to"
        notice = f"The GM {verdict} your portrait of {waiting.hero}."
        records.update(SEATS, offer.seat, notice=notice)

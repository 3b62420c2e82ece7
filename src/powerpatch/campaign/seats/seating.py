"""Adding, changing and removing seats, and finding the one that a key opens."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign, Receipt
from powerpatch.campaign.cast.members import MEMBERS, member_id, members_added
from powerpatch.campaign.seats.seat import (
    REMOVED_SEATS,
    SEATS,
    PlayerSeat,
    SeatMark,
    new_key,
    seat_of_player,
    unseated_heroes,
)
from powerpatch.campaign.store.records import Records
from powerpatch.narration.units import listed


def same_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


def seat_with_key(campaign: Campaign, key: str) -> str | None:
    """The id of the seat that a key opens."""
    with campaign.read() as (records, _):
        seats = records.all(SEATS)
    return next((id for id, seat in seats.items() if same_key(key, seat.key)), None)


def add_seat(
    campaign: Campaign, name: str, characters: Iterable[str] = (), watches: bool = False
) -> str:
    with campaign.write() as records:
        ids = () if watches else _ids(records, characters)
        seat = PlayerSeat(_free_name(records, name), characters=ids, watches=watches)
        return records.add(SEATS, seat)


def warning_after_undo(campaign: Campaign, undone: Receipt) -> str:
    """Undoing what added a hero to the cast, as a fight's start may, leaves its seat without it."""
    with campaign.read() as (records, log):
        gone = {id for id in members_added(log, undone.entry) if not records.find(MEMBERS, id)}
        players = [s.name for s in records.all(SEATS).values() if gone.intersection(s.characters)]
    if not players:
        return ""
    return (
        f"That also took the {'hero' if len(players) == 1 else 'heroes'} played by "
        f"{listed(players)} out of the cast. Redo puts everything back."
    )


def seat_every_hero(campaign: Campaign) -> None:
    with campaign.write() as records:
        for id, name in unseated_heroes(records).items():
            if seat := seat_of_player(records, name):
                records.update(SEATS, seat, characters=(*records.get(SEATS, seat).characters, id))
            else:
                add_seat(campaign, name, [id])


def ready_seats(campaign: Campaign) -> list[PlayerSeat]:
    """The seats; a campaign that has none yet is given one for each hero."""
    with campaign.write() as records:
        if not records.all(SEATS):
            seat_every_hero(campaign)
        return list(records.all(SEATS).values())


def change_seat(
    campaign: Campaign, id: str, name: str, characters: Iterable[str], asks_first: bool
) -> None:
    with campaign.write() as records:
        seat = replace(records.get(SEATS, id), name=_free_name(records, name, id), proposal=None)
        if not seat.watches:
            seat = replace(seat, characters=_ids(records, characters), asks_first=asks_first)
        records.put(SEATS, seat, id)


def amend_seat(
    campaign: Campaign,
    id: str,
    name: str | None,
    plays: Mapping[str, bool],
    asks_first: bool | None,
) -> None:
    """What is left out stays as it is. `plays` gives or takes characters by their ids."""
    with campaign.write() as records:
        seat = records.get(SEATS, id)
        present = (own for own in seat.characters if records.find(MEMBERS, own))
        characters = [own for own in (*present, *plays) if plays.get(own, True)]
        asks_first = seat.asks_first if asks_first is None else asks_first
        change_seat(campaign, id, seat.name if name is None else name, characters, asks_first)


def revoke_key(campaign: Campaign, id: str) -> None:
    """Shut out whoever has the seat's link, and give the seat a new one."""
    with campaign.write() as records:
        records.update(SEATS, id, key=new_key(), proposal=None)


def remove_seat(campaign: Campaign, id: str) -> None:
    with campaign.write() as records:
        records.put(REMOVED_SEATS, SeatMark(id, records.get(SEATS, id).name), id)
        records.delete(SEATS, id)


def _free_name(records: Records, name: str, renamed: str = "") -> str:
    """A seat votes under its name."""
    others = (seat for id, seat in records.all(SEATS).items() if id != renamed)
    if any(folded(seat.name) == folded(name) for seat in others):
        raise Refusal(f"There is already a seat called {name.strip()}.")
    return name.strip()


def _ids(records: Records, characters: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(member_id(records, character) for character in characters))

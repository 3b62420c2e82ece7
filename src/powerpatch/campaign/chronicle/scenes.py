"""The scenes that have been played, and where each one's page is."""

from datetime import date, datetime
from typing import NamedTuple

from powerpatch.campaign.store.log_search import LogSearch
from powerpatch.campaign.store.records import Records
from powerpatch.rules.combat.events import Deed, Did


class PlayedScene(NamedTuple):
    id: int  # that of the entry that began it, and so its address for good
    name: str  # as it was then. It is no secret from the players
    at: str


def played_scenes(records: Records) -> list[PlayedScene]:
    """Oldest first."""
    starts = LogSearch(records.connection).events("deed", [Deed.FIGHT_BEGAN])
    return [PlayedScene(id, e.thing, at) for id, at, e in starts if isinstance(e, Did)]


def chronicle_path(address: int | str, for_a_seat: bool = False) -> str:
    """The page of a scene by its id, or of any chapter by its address."""
    return f"{'/play' if for_a_seat else ''}/chronicle/{address}"


def day_of(logged_at: str) -> date:
    return datetime.fromisoformat(logged_at).astimezone().date()

"""The scenes that have been played: their pages, and whom the players have met in them."""

from bisect import bisect
from datetime import date, datetime
from typing import NamedTuple

from powerpatch.campaign.store.log_search import LogSearch
from powerpatch.campaign.store.records import Records
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.fight import FIGHT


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


class KnownPast(NamedTuple):
    """What a link in a player's note may name."""

    scenes: list[PlayedScene]  # newest first
    names: list[str]  # of those in sight as each earlier scene ended, under any alias


_LATEST: dict[str, KnownPast] = {}


def known_past(records: Records) -> KnownPast:
    """The log is searched once a scene, as nothing before its start can be undone until it is."""
    search = LogSearch(records.connection)
    if not (start := search.latest(FIGHT, "deed", Deed.FIGHT_BEGAN)):
        return KnownPast([], [])
    if (past := _LATEST.get(start)) is None:
        scenes = played_scenes(records)
        starts = [scene.id for scene in scenes]
        as_it_ended = {
            (bisect(starts, entry), who): name
            for entry, who, name in search.people(FIGHT, end=starts[-1])
        }
        past = KnownPast(scenes[::-1], list(dict.fromkeys(filter(None, as_it_ended.values()))))
        _LATEST.clear()
        _LATEST[start] = past
    return past

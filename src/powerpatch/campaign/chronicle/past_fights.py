"""Each scene's fight as it was left.

The entry that starts the next one holds it whole. Before release 3 it did not, and the fight is
found by taking back the changes that followed.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from powerpatch.campaign.chronicle.scenes import PlayedScene
from powerpatch.campaign.play.fights import FIGHTS, find_fight
from powerpatch.campaign.store.changes import Change, Conflict
from powerpatch.campaign.store.log_search import NO_END, LogSearch
from powerpatch.campaign.store.records import Records, decoded, taken_back
from powerpatch.rules.combat.state.fight import Fight

# The unwound fight just before a scene began, which nothing can change while that scene stands.
FightsBefore = dict[PlayedScene, str | None]


def fight_of(
    records: Records, scenes: Sequence[PlayedScene], place: int, known: FightsBefore
) -> Fight | None:
    """None if the log no longer leads back to it."""
    if place == len(scenes) - 1:
        return find_fight(records)
    search = LogSearch(records.connection)
    text, later = None, place + 1
    while later < len(scenes) and scenes[later] not in known:
        if text := search.whole_before(FIGHTS.name, scenes[later].id):
            break
        later += 1
    text = text or (known[scenes[later]] if later < len(scenes) else records.text(FIGHTS))
    for n in reversed(range(place + 1, later)):
        end = scenes[n + 1].id if n + 1 < len(scenes) else NO_END
        text = known[scenes[n]] = text and _unwound(search, text, scenes[n].id, end)
    return replace(decoded(FIGHTS, text), ended=True) if text else None


def _unwound(search: LogSearch, text: str, start: int, end: int) -> str | None:
    """All at once is far the quicker, but a fight that two releases played needs each step."""

    def steps() -> list[list[Change]]:  # read afresh, since unwinding uses them up
        return [places for _, places in search.changes(FIGHTS.name, start, end)]

    with suppress(Conflict):
        return taken_back(FIGHTS, text, [list(chain(*steps()))])
    with suppress(Conflict):
        return taken_back(FIGHTS, text, steps())
    return None

"""Keeping the titles that notes no longer have out of a shared export's history of its scenes."""

import re
from collections.abc import Callable
from typing import Any

from powerpatch.campaign.notes.former_names import former_bearers, mark_of_name
from powerpatch.campaign.notes.note import notes_by_the_gm
from powerpatch.campaign.play.encounters import ENCOUNTERS
from powerpatch.campaign.play.fights import FIGHTS
from powerpatch.campaign.store.records import Records
from powerpatch.rules.scenes.events import ClueFound, SceneEdited

Retitling = Callable[[dict[str, Any]], dict[str, Any]]

_REMARK = re.compile("(?<=^A goal shares “).*(?=”, but there is)")


def retitling(records: Records) -> Retitling:
    """A hook for reading the log's JSON. A title stays if a note or a goal still has it."""
    titles = {id: note.title for id, note in notes_by_the_gm(records).items()}
    heirs = {mark: titles[id] for mark, id in former_bearers(records, titles).items()}
    goals = [goal for scene in records.all(ENCOUNTERS).values() for goal in scene.goals]
    goals += (active.goal for fight in records.all(FIGHTS).values() for active in fight.goals)
    in_use = set(map(mark_of_name, ("", *titles.values(), *(goal.note for goal in goals))))

    def today(title: str) -> str:
        mark = mark_of_name(title)
        return title if mark in in_use else heirs.get(mark, "(left out)")

    def retitled(data: dict[str, Any]) -> dict[str, Any]:
        match data:
            case {"side": str(), "note": str(title)}:  # a goal
                data["note"] = today(title)
            case {"path": [*path, "note"], "before": str(was), "after": str(now)} if (
                "goals" in path
            ):
                data.update(before=today(was), after=today(now))
            case {"kind": ClueFound.kind, "title": str(title)}:
                data["title"] = today(title)
            case {"kind": SceneEdited.kind, "change": str(remark)}:
                data["change"] = _REMARK.sub(lambda title: today(title[0]), remark)
        return data

    return retitled

"""Notes that a scene shares with the players, as the goals that name them are met (S4)."""

from collections import Counter
from dataclasses import replace

from powerpatch.campaign.notes.note import NOTES, SHOWING, Showing, ids_titled
from powerpatch.campaign.store.records import Records
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.scenes.events import ClueFound, SceneEdited


def share_clues(records: Records, before: Fight, after: Fight, table: Table) -> None:
    for title in _earned(after) - _earned(before):
        if id := _note_called(records, title, table):
            note = records.get(NOTES, id)
            records.put(NOTES, replace(note, shared=True, readers=()), id)
            records.put(SHOWING, Showing(id, SHOWING.new_id()))
            table.note(ClueFound(note.title))


def take_down_clues(records: Records, last: Fight) -> None:
    """One left over from the last scene would cover the next, on the TV."""
    shown = records.one(SHOWING).note
    if any(shown in ids_titled(records, title) for title in _earned(last)):
        records.delete(SHOWING)


def remark_on_missing_clues(records: Records, fight: Fight, table: Table) -> None:
    """The scene starts all the same, since there is still time to write one."""
    for title in dict.fromkeys(active.goal.note for active in fight.goals if active.goal.note):
        _note_called(records, title, table)


def _earned(fight: Fight) -> Counter[str]:
    return Counter(a.goal.note for a in fight.goals if a.goal.note and fight.has_achieved(a))


def _note_called(records: Records, title: str, table: Table) -> str:
    """The id of the GM's one note with this title. Otherwise the GM is told why there is none."""
    ids = ids_titled(records, title)
    if len(ids) == 1:
        return ids[0]
    many = "more than one note" if ids else "no note"
    table.note(SceneEdited(f"A goal shares “{title}”, but there is {many} with that title."))
    return ""

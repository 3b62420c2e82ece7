"""The notes that a seat may read, and all that their links may lead it to."""

from collections.abc import Collection, Iterator
from functools import cached_property
from urllib.parse import urlencode

from powerpatch.base.names import folded, unnumbered
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.chronicle.scenes import known_past
from powerpatch.campaign.notes.note import NOTES, Note
from powerpatch.campaign.notes.readers import LinkTarget, NoteReader
from powerpatch.campaign.notes.readings import NoteView, view_of
from powerpatch.campaign.seats.seat import SEATS, PlayerSeat, SeatMark, played_from
from powerpatch.campaign.store.records import Records
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.fight import Fight


class SeatReader(NoteReader):
    """It has its own notes, those shared with everyone, and whispers to it."""

    home, editor = "/play/notes", "/play/notes?write=&"

    def __init__(
        self, records: Records, seat: PlayerSeat, party: Collection[str], seen: Fight | None
    ) -> None:
        super().__init__(records)
        self._seat, self._party, self._seen = seat, party, seen

    @property
    def shown(self) -> NoteView | None:
        id = self.showing.note
        note = self.records.find(NOTES, id) if id else None
        return view_of(self, id, note) if note and self._may_read(note) else None

    @property
    def whispers(self) -> dict[str, str]:
        notes = self.records.all(NOTES).items()
        return {id: note.title for id, note in notes if not note.shared and self._is_told(note)}

    def owns(self, note: Note) -> bool:
        return self._is_marked(note.author)

    def gives_away(self, words: str, target: LinkTarget) -> bool:
        """As `[[Mayor Bell|the Mask]]` would, to those who have met both."""
        return folded(words) != folded(target.name) and folded(words) in self._names_met

    def _readable(self) -> dict[str, Note]:
        return {id: note for id, note in self.records.all(NOTES).items() if self._may_read(note)}

    def _people_and_scenes(self) -> Iterator[LinkTarget]:
        """Anyone goes by the name under which the seat has met them, true or not."""
        cast = reversed(self.records.all(MEMBERS).items())
        ids = {folded(member.character.name): id for id, member in cast}
        for key, name in self._names_met.items():
            path = f"{self.home}?{urlencode({'to': name}, errors='replace')}"
            yield LinkTarget("character", ids.get(key, ""), name, path)
        yield from self._scenes_played()

    @cached_property
    def _names_met(self) -> dict[str, str]:
        party = (self.records.get(MEMBERS, id).character for id in self._party)
        names = [hero.name for hero in party if hero.role is Role.PC]
        names += [own.character.name for own in played_from(self.records, self._seat).values()]
        labels = [one.label for one in self._seen.combatants] if self._seen else []
        for label in (*labels, *known_past(self.records).names):
            names += [label, unnumbered(label)]
        return {folded(name): name for name in names}

    def _may_read(self, note: Note) -> bool:
        return note.shared or self.owns(note) or self._is_told(note)

    def _is_told(self, note: Note) -> bool:
        return any(map(self._is_marked, note.readers))

    def _is_marked(self, mark: SeatMark | None) -> bool:
        return (
            mark is not None and self.records.find(SEATS, mark.holder(self.records)) == self._seat
        )

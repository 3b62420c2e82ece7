"""What comes of importing one character."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Role

if TYPE_CHECKING:
    from powerpatch.files.typed.ratings import TypedRating

# People also use the headings in their own senses: `Role: the team's leader`, `Size: 1.80 m`.
KEEP_AS_A_NOTE = "If it is only a description, put it under Notes."


@dataclass(frozen=True)
class Mention:
    """A power, a weapon or a vulnerability, and how much its file says of it."""

    item: Any
    keys: Set[str]  # the fields that it speaks of
    is_typed: bool = False  # in one line, as in a stat block
    remarks: Sequence[str] = ()
    is_whole: bool = True  # the item holds all that was typed


@dataclass(frozen=True)
class Statement:
    """What a file says of a character, for laying it over one that exists already."""

    written: Character
    keys: Set[str]  # the fields and attributes that it speaks of
    mentions: Mapping[str, Sequence[Mention]]  # by the field that lists them
    remarks: tuple[str, ...]
    # A stat block or a roster says final ratings. A character file says how it is built instead.
    final_ratings: Mapping[Attribute, "TypedRating"] | None = None


@dataclass(frozen=True, kw_only=True)
class Imported:
    character: Character  # as a newcomer
    said: Statement = field(compare=False, repr=False)
    remarks: tuple[str, ...] = ()  # what was guessed, or not understood and kept as a note
    untagged: tuple[int, ...] = ()  # which of its powers were typed with no word of what they do
    passed_over: tuple[str, ...] = ()  # what else its file holds, said with the first character
    unknown_role: str = ""  # which is refused, unless the import sets everyone's

    def with_role(self, role: Role) -> "Imported":
        """A word that stood for its role, and is none, is kept as a note."""
        notes = [f"Role: {self.unknown_role}"] if self.unknown_role else []

        def cast(character: Character) -> Character:
            added = (note for note in notes if note not in character.notes)
            return replace(character, role=role, notes=(*character.notes, *added))

        said = replace(self.said, written=cast(self.said.written), keys=self.said.keys | {"role"})
        return replace(self, character=cast(self.character), said=said)

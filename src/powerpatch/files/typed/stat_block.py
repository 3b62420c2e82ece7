"""Stat blocks: a few labelled lines for each character, as posted on a forum."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from powerpatch.errors import Refusal
from powerpatch.files.imported import Imported
from powerpatch.files.text import located
from powerpatch.files.typed.draft import Draft, headings_of
from powerpatch.files.typed.items import is_whole
from powerpatch.files.typed.labels import RATED, Label, refuse_misspelling
from powerpatch.files.typed.lines import Line, read_lines
from powerpatch.files.typed.ratings import attributes_at_start, where_ratings_start
from powerpatch.files.words import bare, masked
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.derive import derive_sheet

_NO_POWER = re.compile(r"gear|equipment|items|age|e?points?|xp|experience|initiative|count|number")
_WORDS_IN_A_NAME = 7
_LINES_ABOVE_A_BLOCK = 40  # how far back a name is looked for


def stat_block(character: Character) -> str:
    """Final ratings, with what a power raises as `Strength 1(5)`."""
    sheet = derive_sheet(character)
    headings, usual = headings_of(character), headings_of(Character("Nobody"))
    ratings = []
    for attribute in Attribute:
        own, final = sheet.unpowered[attribute], sheet[attribute]
        lent = any(p.raises is attribute and p.level == final.level for p in sheet.powers)
        shown = f"{own}({final})" if lent and own < final and not final.pip else final
        ratings.append(f"{attribute.title()} {shown}")
    name = headings.pop(Label.NAME)
    title = read_lines(name)[0]
    needs_label = title.label or title.rated or title.heading or title.text != name
    lines = [f"Name: {name}" if needs_label else name, "", f"Attributes: {', '.join(ratings)}"]
    for label, text in headings.items():
        if text != usual[label]:
            lines += [f"{label}: {line}" for line in text.split("\n")]
    return "\n".join(lines) + "\n"


def parse_stat_blocks(text: str) -> list[Imported]:
    lines = [part for line in read_lines(text) for part in _name_and_ratings(line)]
    if not any(line.label or line.rated for line in lines):
        raise Refusal(
            "No character was found. A stat block has a name, and then lines such as "
            "“Attributes: Agility 3, Strength 2” and “Powers: Flight 4”."
        )
    return [_read_block(block) for block in _blocks(lines)]


def _name_and_ratings(line: Line) -> list[Line]:
    """A minor character may take a single line: `Thug: Agility 1, Strength 2`."""
    if line.label or line.rated:
        return [line]
    name, ratings = line.heading, line.text[len(line.heading) :].lstrip(" :=-–—")
    if not name or len(attributes_at_start(ratings)) < 2:
        name, ratings = _before_ratings(line.text)
    if not name:
        return [line]
    with located(f"Line {line.number}"):
        refuse_misspelling(name, [Label.ATTRIBUTES])
    title = replace(line, text=name, heading="", stands_out=True)
    return [title, Line(line.number, ratings, rated=tuple(attributes_at_start(ratings)))]


def _before_ratings(text: str) -> tuple[str, str]:
    """A name with no colon after it, and its ratings. `Increased Agility 3, Speed 2` has none."""
    start = where_ratings_start(text)
    before, ratings = text[:start].rstrip(), text[start:]
    name = before.rstrip(" ,|([-–—")
    set_apart = name != before or name.endswith(")") or len(attributes_at_start(ratings)) > 2
    is_name = name and not re.search("[0-9] ?[,;(]|[0-9]$|:", name) and _is_title(name)
    if not (is_name and set_apart):
        return "", text
    return name, re.sub(r"[)\]]\.?$", "", ratings) if before[-1] in "([" else ratings


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """A heading that comes round again, with a name somewhere above it, starts a new character."""
    start = searched = 0
    seen: set[Label | Attribute] = set()
    for index, line in enumerate(lines):
        marks = _marks(line, lines[index - 1] if index else line)
        if marks & seen:
            cut = index if line.label is Label.NAME else _name_above(lines, searched, index)
            searched = index
            if cut is not None:
                yield lines[start:cut]
                start = cut
                seen = {mark for above in lines[cut:index] for mark in _marks(above, above)}
        elif not seen:
            searched = index
        seen |= marks
    yield lines[start:]


def _marks(line: Line, previous: Line) -> set[Label | Attribute]:
    """What a line gives that a character has only once."""
    if line.label is Label.ATTRIBUTES:
        return {line.label, *attributes_at_start(line.body)}
    if line.label:
        return set() if line.label is Label.NOTES else {line.label}
    wrapped = len(line.rated) < 3 and not line.starts_paragraph and previous.label in RATED
    return set() if wrapped else {*line.rated}


def _name_above(lines: list[Line], after: int, index: int) -> int | None:
    """The line that names the character to whom `lines[index]` belongs."""
    candidates = [
        at
        for at in range(max(after + 1, index - _LINES_ABOVE_A_BLOCK), index)
        if lines[at].label is Label.NAME
        or (
            _could_be_a_name(lines[at])
            and (lines[at].starts_paragraph or lines[at].stands_out)
            and not (lines[at - 1].label and not lines[at - 1].body)
        )
    ]
    if candidates:
        return _likeliest_name(lines, candidates)
    above = index - 1
    gives_ratings = lines[index].rated or lines[index].label is Label.ATTRIBUTES
    loose = above > after and not (lines[above].label or lines[above].rated)
    return above if gives_ratings and loose and not lines[above - 1].text.endswith(",") else None


def _could_be_a_name(line: Line) -> bool:
    if line.label or line.rated or (line.heading and not line.stands_out):
        return False
    words = re.sub(r"[(\[]_*[)\]]", "", masked(line.text[:400])).split()
    is_sentence = len(words) > 3 and words[-1][-1] in ".!?"
    return len(words) <= _WORDS_IN_A_NAME and not is_sentence


def _likeliest_name(lines: list[Line], candidates: list[int]) -> int:
    """A labelled name; or else the last that stands out or opens a paragraph."""
    labelled = [at for at in candidates if lines[at].label]
    prominent = [at for at in candidates if lines[at].stands_out or lines[at].starts_paragraph]
    marked = [at for at in prominent if lines[at].stands_out and _is_title(lines[at].text)]
    titles = [at for at in prominent if _is_title(lines[at].text)]
    return (labelled or marked or titles or prominent or candidates[:1])[-1]


def _is_title(text: str) -> bool:
    """Short or mostly capitalized, unlike “Here is my new villain:”, and not a quotation."""
    words = re.split(r"[(\[]", text)[0].split()
    capitalized = sum(not word[0].islower() for word in words)
    return text[0] not in '"“(' and (len(words) <= 3 or 2 * capitalized >= len(words))


@dataclass
class _Section:
    """A heading and the lines that run on from it. Without a label it is a note."""

    label: Label | None
    first: Line
    parts: list[str] = field(default_factory=list)
    open_brackets: int = 0

    def take(self, text: str, joint: str = "") -> None:
        self.parts += [joint, text] if text else []
        mask = masked(text)
        self.open_brackets = max(0, self.open_brackets + mask.count("(") - mask.count(")"))

    @property
    def is_unfinished(self) -> bool:
        return not self.parts or self.open_brackets > 0 or self.parts[-1][-1] in ",;:&"

    def joint_before(self, line: Line) -> str | None:
        """A space for a wrapped line, a line break for a new item, or nothing for a stranger."""
        if line.label or self.label is None:
            return None
        if line.starts_paragraph and self.parts and self.parts[-1][-1] != "," and not line.bullet:
            return None
        if self.open_brackets and line.bullet:
            return f" {line.bullet}"  # a dash that happened to wrap to the start of a line
        if self.label is not Label.NOTES and not self.is_unfinished and _is_prose(line):
            return None
        return self._joint_by_label(self.label, line)

    def _joint_by_label(self, label: Label, line: Line) -> str | None:
        if label is Label.ATTRIBUTES:
            stranger = line.heading and not (line.rated or self.is_unfinished or _rates(line))
            return None if stranger else " "
        if not label.is_list:
            return None if self.parts else ""
        if line.bullet or not self.parts:
            return "\n"
        return " " if self.is_unfinished else self._joint_in_a_list(line)

    def _joint_in_a_list(self, line: Line) -> str | None:
        last = self.parts[-1]
        if self.label in RATED:
            if _NO_POWER.fullmatch(bare(line.heading)):
                return None
            if not is_whole(last) or line.text[0] in "([,;+-0123456789":
                return None if line.heading and not _rates(line) else " "
            return None if line.heading and not _rates(line) else "\n"
        one_a_line = not self.first.body and "," not in last
        if one_a_line:
            return "\n"
        wrapped = "," in line.heading or line.text[0].islower() != self.first.text[0].islower()
        return None if line.heading and not wrapped else " "


def _is_prose(line: Line) -> bool:
    """A sentence, rather than the rest of a list."""
    opening = line.text.split(",")[0].split()
    is_sentence = len(opening) > 3 and line.text[0].isupper() and line.text[-1] in ".!?"
    return is_sentence and not (line.bullet or line.rated or _rates(line))


def _rates(line: Line) -> bool:
    """Whether what has a colon in it is still a list of ratings: `Flight: 3`, not `Age: 34`."""
    return bool(re.search(r"[ :=](?i:pl ?)?[0-8][+-]?1?(?:\.?$|[,;]| ?\()", line.text))


def _sections(lines: list[Line]) -> list[_Section]:
    sections: list[_Section] = []
    rated: set[Attribute] = set()
    for line in lines:
        joint = sections[-1].joint_before(line) if sections else None
        if joint is not None and line.rated and sections[-1].label is not Label.ATTRIBUTES:
            fresh = rated.isdisjoint(line.rated) and joint != " " and sections[-1].parts
            joint = None if fresh or len(line.rated) > 2 else joint
        if joint is not None:
            sections[-1].take(line.text, joint)
        else:
            sections.append(_Section(Label.ATTRIBUTES if line.rated else line.label, line))
            sections[-1].take(line.body if line.label else line.text)
        if sections[-1].label is Label.ATTRIBUTES:
            rated.update(attributes_at_start(line.body) or line.rated)
    return sections


def _read_block(lines: list[Line]) -> Imported:
    draft = Draft()
    if not any(line.label is Label.NAME for line in lines):
        at = _find_name(lines)
        with located(f"Line {lines[at].number}"):
            draft.add(Label.NAME, lines[at].text.removesuffix(":"))
        lines = lines[:at] + lines[at + 1 :]
    sections = _sections(lines)
    for section in sections:
        if section.label:
            with located(f"Line {section.first.number}"):
                draft.add(section.label, "".join(section.parts))
    absent = [*draft.unrated, *({Label.POWERS, Label.ATTRIBUTES} - {s.label for s in sections})]
    for line in (section.first for section in sections if not section.label):
        if _rates(line):
            with located(f"Line {line.number}"):
                refuse_misspelling(line.heading or line.text.split()[0], absent)
        draft.keep(line.text)
    return draft.finish()


def _find_name(lines: list[Line]) -> int:
    top = next(at for at, line in enumerate(lines) if line.label or line.rated)
    if not top:
        raise Refusal(f"Line {lines[0].number}: Put the character's name on a line above this.")
    candidates = [at for at in range(top) if _could_be_a_name(lines[at])]
    return _likeliest_name(lines, candidates or [0])

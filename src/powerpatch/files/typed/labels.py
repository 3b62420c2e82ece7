"""The headings of a stat block, which are also the columns of a roster."""

import re
from collections.abc import Iterable
from enum import StrEnum

from powerpatch.base.errors import Refusal
from powerpatch.files.words import bare, plain


class StatLabel(StrEnum):
    NAME = "Name"
    CATEGORY = "Category"
    ROLE = "Role"
    SIZE = "Size"
    ATTRIBUTES = "Attributes"
    POWERS = "Powers"
    SUPERSKILLS = "Superskills"
    ATTACKS = "Attacks"
    SKILLS = "Skills"
    GOOD_THINGS = "Good Things"
    BAD_THINGS = "Bad Things"
    VULNERABILITIES = "Vulnerabilities"
    THINGS = "Things"  # the last three, mixed
    TAGS = "Tags"
    SIDEKICK = "Linked Sidekick"  # since “Sidekick: Robin” is a Good Thing
    NOTES = "Notes"

    @property
    def is_list(self) -> bool:
        return self.name not in ("NAME", "CATEGORY", "ROLE", "SIZE", "SIDEKICK", "ATTRIBUTES")


# The lists whose items each have a PL.
RATED = (StatLabel.POWERS, StatLabel.SUPERSKILLS, StatLabel.ATTACKS)
_OTHER_SPELLINGS = {
    StatLabel.NAME: "names character charactername hero heroname villain villainname "
    "codename npcname",
    StatLabel.ATTRIBUTES: "attribute attribs attrs stats basicattributes secondaryattributes "
    "primaryattributes physicalattributes mentalattributes",
    StatLabel.POWERS: "power superpowers superpower specialpowers specialabilities",
    StatLabel.SUPERSKILLS: "superskill",
    StatLabel.ATTACKS: "attack weapons weapon",
    StatLabel.SKILLS: "skill",
    StatLabel.GOOD_THINGS: "goodthing good advantages",
    StatLabel.BAD_THINGS: "badthing bad disadvantages",
    StatLabel.VULNERABILITIES: "vulnerability weaknesses weakness",
    StatLabel.NOTES: "note comments comment",
}
_IN_PORTUGUESE = {
    StatLabel.NAME: "nome personagem",
    StatLabel.CATEGORY: "categoria",
    StatLabel.SIZE: "tamanho",
    StatLabel.ATTRIBUTES: "atributos",
    StatLabel.POWERS: "poderes superpoderes",
    StatLabel.SUPERSKILLS: "superperícias superpericias",
    StatLabel.ATTACKS: "ataques armas",
    StatLabel.SKILLS: "perícias pericias",
    StatLabel.GOOD_THINGS: "coisasboas boas",
    StatLabel.BAD_THINGS: "coisasmás coisasmas coisasruins más ruins",
    StatLabel.VULNERABILITIES: "vulnerabilidades",
    StatLabel.NOTES: "notas observações observacoes",
}
_LABELS = {
    word: label
    for label in StatLabel
    for others in (_OTHER_SPELLINGS, _IN_PORTUGUESE)
    for word in (bare(label), *others.get(label, "").split())
}
_THINGS = {StatLabel.GOOD_THINGS, StatLabel.BAD_THINGS, StatLabel.VULNERABILITIES}
_JOINER = re.compile(r",|&|/|\band\b| e ", re.IGNORECASE)
_LONGEST = 60
_AFTER_A_STOP = re.compile(rf"[0-9.;|)+-],? (?=([A-Za-z][A-Za-zÀ-ÿ,&/ -]{{3,{_LONGEST}}}+):)")
_NEARLY = 80  # out of 100


def label_called(typed: str) -> StatLabel | None:
    """Also for a joint heading, such as “Good and Bad Things”."""
    if len(typed) > _LONGEST:
        return None
    words = set(map(bare, _JOINER.split(plain(typed)))) - {"", "abilities"}  # Powers & Abilities
    labels = set(map(_LABELS.get, words))
    if len(labels) == 1:
        return labels.pop()
    if labels == {StatLabel.POWERS, StatLabel.SUPERSKILLS}:
        return StatLabel.POWERS
    return StatLabel.THINGS if labels and labels <= _THINGS else None


def inner_headings(masked_text: str) -> list[int]:
    """Where further headings start in one line: `Wits 2. Powers: Flight 3. Skills: chess`."""
    found = _AFTER_A_STOP.finditer(masked_text)
    return [match.start(1) for match in found if label_called(match[1])]


def refuse_misspelling(typed: str, absent: Iterable[str]) -> None:
    """A near miss for something that is missing is a slip, and would lose its ratings as a note."""
    from rapidfuzz import distance, fuzz

    word = bare(typed[:_LONGEST])
    for known in absent:
        for spelling in (bare(known), *(["superpowers"] if known is StatLabel.POWERS else [])):
            swapped = (
                sorted(word) == sorted(spelling) and distance.OSA.distance(word, spelling) == 1
            )
            near = word[:1] == spelling[0] and fuzz.ratio(word, spelling) >= _NEARLY
            if swapped or near:
                raise Refusal(f"“{typed}” is not known. Did you mean “{known}”?")

"""The checker's rules, by the part of a character that they look at."""

from collections.abc import Callable, Iterator

from powerpatch.rules.characters.character import Category, Character
from powerpatch.rules.characters.derive import Working
from powerpatch.rules.characters.report import Finding

Findings = Iterator[Finding]
Check = Callable[[Character, Working], Findings]

A_CHARACTER = {
    Category.SUPERHERO: "A superhero",
    Category.DIVINE: "A divine being",
    Category.SUPER_NORMAL: "A super normal",
    Category.GENIUS: "A genius",
    Category.ACTION_HERO: "An action hero",
    Category.COMMON: "A common person",
    Category.ALIEN: "An alien",
}


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def span(allowed: range) -> str:
    return str(allowed[0]) if len(allowed) == 1 else f"{allowed[0]} to {allowed[-1]}"

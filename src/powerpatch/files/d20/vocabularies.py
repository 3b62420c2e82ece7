"""The labels of each game's stat blocks, and how to tell which game a text is from."""

import re

from powerpatch.files.d20.paste import LONGEST_TEXT, tidied
from powerpatch.files.d20.scanning import FIGURE, Vocabulary

_LISTED = r"(?= ?:|\s{1,9}(?:[+-] ?)?[0-9])"  # a figure, or a list that may open with a name
_NAME = r"(?:(?:character'?s? |hero |code ?|^)name|^creature)(?= ?:|  )"
_ABILITIES = {
    "strength": "str(?:ength)?",
    "dexterity": "dex(?:terity)?",
    "constitution": "con(?:stitution)?",
    "intelligence": "int(?:elligence)?",
    "wisdom": "wis(?:dom)?",
    "charisma": "cha(?:risma)?",
}
_WHOLE = "(?<!base )(?<!touch )(?<!mental )(?<!enhanced )(?<!impervious )(?<!improved )"
_SAVE = "(?: save)?"
_SHARED = _ABILITIES | {
    "initiative": "init(?:iative)?(?: bonus| modifier)?",
    "fortitude": f"fort(?:itude)?{_SAVE}",
    "reflex": f"ref(?:l|lex)?{_SAVE}",
    "will": f"(?<!iron )will{_SAVE}",
}


def _before_figures(labels: dict[str, str]) -> dict[str, str]:
    return {key: f"{_WHOLE}(?:{label}){FIGURE}" for key, label in (_SHARED | labels).items()}


MASTERMINDS = Vocabulary(
    tool="tracker",
    figures=_before_figures(
        {
            "rating": "pl|power level",
            "toughness": f"tough(?:ness)?{_SAVE}",
            "defense": "def(?:en[cs]e)?(?: bonus)?",
            "grapple": "grapple|grp",
            "knockback": "knockback(?: resistance)?|kb",
            "hero_points": "hero points?",
            "parry": "parry",
        }
    )
    | {
        "name": _NAME,
        "attack": f"(?:attacks?(?: bonus)?|atk){_LISTED}",
        "damage": f"(?:damage(?: bonus)?|dmg){_LISTED}",
    },
    lists={
        "powers": "powers|devices?(?= ?:)|equipment(?! [0-9])",
        "feats": "(?<!power )feats",
        "other": "skills|drawbacks|complications|notes|background|description|totals?|dc block"
        "|trade-?offs?",
    },
    headings="combat|saves|saving throws|abilities",
    anchors=("toughness", "defense"),
    repeats=2,
    items=("damage",),
)

_TYPES = (
    "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid"
    "|magical beast|monstrosity|monstrous humanoid|ooze|outsider|plant|swarm|undead|vermin"
)

D20 = Vocabulary(
    tool="piles",
    figures=_before_figures(
        {
            "rating": "cr|challenge(?: rating)?",
            "hit_points": "(?:hit ?points|hp)(?: §{4}| max(?:imum)?)?|hit ?dice|hd"
            r"|(?<=[,;] )(?=[0-9]+ hp\b)",
            "armor": r"armou?r class(?: §{4})?|ac|defen[cs]e",
            "speed": "speed|spd",
        }
    )
    | {
        "name": _NAME,
        "size": r"size(?:/| and )type|(?:(?:always |usually |often )?[lnc][gne]? )?"
        r"(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
        rf"(?=(?:-sized?)?[ ,/]+(?:§|(?:{_TYPES})\b))",
    },
    lists={"attack": "full[ -]attack|full atk|attacks?|atk|melee|ranged|damage(?= ?:)|actions"},
    headings="saves|saving throws|sv|(?:special |defensive |spell-like )?abilities|defen[cs]e"
    "|offen[cs]e|(?:base )?statistics|tactics|ecology|traits|attributes|stats|stat block"
    "|description|base attack(?:/grapple)?"
    "|base atk|bab|special attacks|special qualities|skills|feats|senses|languages|environment"
    "|organization|treasure|alignment|advancement|(?:space|face)(?:/reach)?|level adjustment"
    "|aura|immune|xp|sa|sq|al",
    anchors=("hit_points", "armor"),
    repeats=1,
)

_SIGNS = {
    "tracker": (
        r"\btough(?:ness)?\b",
        r"\bfort(?:itude)?\b",
        r"\bref(?:lex)?\b",
        r"\bdefen[cs]e\b",
    ),
    "piles": (r"\b(?:hit dice|hit points|hp)\W{1,6}[0-9]", r"\b(?:armou?r class|ac)\W{1,6}[0-9]"),
}
_POINTERS = {
    "tracker": "This looks like a Mutants & Masterminds stat block. Paste it on the "
    "Combat maneuver page, or use `powerpatch tracker import`.",
    "piles": "This looks like a d20 stat block. Paste it on the Hit point piles page, or use "
    "`powerpatch piles import`.",
}


def pointer_for(text: str, tried: str = "") -> str:
    """Where a text should go, if it has all the signs of a tool other than the one `tried`."""
    text = tidied(text[:LONGEST_TEXT]).lower()
    for tool, signs in _SIGNS.items():
        if all(re.search(sign, text) for sign in signs):
            return "" if tool == tried else _POINTERS[tool]
    return ""

"""Jinja, and the words that every template can use."""

from collections.abc import Callable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from powerpatch.campaign.notes.readings import picture_path
from powerpatch.narration import units
from powerpatch.narration.roster import effect_chip
from powerpatch.narration.situations import SITUATIONS
from powerpatch.narration.working import explain_prospect
from powerpatch.web.map.filters import SCENE_FILTERS
from powerpatch.web.notes.markdown import texts_of

Macro = Callable[..., Markup]

_KEPT = 1024  # for each macro: the GM's and the seats' drawings of the largest fight


def remembered(macro: Macro) -> Macro:
    """Draw once, for an imported macro that is given only unchanging values, or lists and dicts.

    A drawing is found by all that its macro was given, so it cannot go stale or tell a secret.
    """
    kept = lru_cache(_KEPT, typed=True)(macro)  # by type too, since markup equals its own text

    def draw(*given: object, **named: object) -> Markup:
        try:
            return kept(*given, **named)
        except TypeError:  # a list or a dict is no key
            return macro(*given, **named)

    return draw


def each(items: Iterable[object], macro: Macro, *more: object, **named: object) -> Markup:
    """A loop that calls one macro, in a fifth of the time."""
    return Markup("".join([macro(item, *more, **named) for item in items]))


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since each import in a template would walk the usual chain of them."""
        return {**self.globals, **(d or {})}


TEMPLATES = _Templates(
    loader=PackageLoader("powerpatch.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,  # all of them, in a plain dict
)
TEMPLATES.filters |= SCENE_FILTERS | {
    "as_typed": lambda names: {name: name for name in names},  # options that keep their case
    "by_id": lambda combatants: {combatant.id: combatant.label for combatant in combatants},
    "counted": units.count,
    "each": each,
    "effect_chip": effect_chip,
    "explained": explain_prospect,
    "percent": units.percent,
    "picture_path": picture_path,
    "remembered": remembered,
    "sentence_case": units.sentence_case,
    "signed": units.signed,
    "situation_effect": SITUATIONS.__getitem__,
    "span": units.span,
    "texts_of": texts_of,
}

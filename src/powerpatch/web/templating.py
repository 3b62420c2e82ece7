"""Jinja, and the words that every template can use."""

from collections.abc import Callable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from powerpatch.campaign.notes.readings import picture_path
from powerpatch.narration import units
from powerpatch.narration.events.combat import OUTCOMES
from powerpatch.narration.events.orders import FLIGHTS, PUNCHES
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.events.vehicles import POSTS, weapon_line
from powerpatch.narration.levels import level_menu
from powerpatch.narration.roster import effect_chip
from powerpatch.narration.scenes import objectives
from powerpatch.narration.scenes.places import changes_to
from powerpatch.narration.settings import SETTINGS
from powerpatch.narration.situations import SITUATIONS
from powerpatch.narration.working import explain_prospect
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.turns.sight import players_view
from powerpatch.rules.combat.turns.travel import places_of
from powerpatch.rules.scenes.chases import ESCAPED
from powerpatch.rules.tables.levels import Scale
from powerpatch.web.map.layout import FAR_OR_WALLED, initials, lay_out
from powerpatch.web.map.tokens import occupants_by_zone, side_classes
from powerpatch.web.notes.markdown import texts_of
from powerpatch.web.static_files import STATIC

Macro = Callable[..., Markup]

_KEPT = 1024  # for each macro: the GM's and the seats' drawings of the largest fight


def remembered(macro: Macro) -> Macro:
    """Draw once, for an imported macro that is given only unchanging values, or lists and dicts.

    A drawing is found by all that its macro was given, so it cannot go stale or tell a secret.
    """
    kept = lru_cache(_KEPT, typed=True)(macro)  # by type too, since markup equals its own text

    def recalled(*given: object, **named: object) -> Markup:
        try:
            return kept(*given, **named)
        except TypeError:  # a list or a dict is no key
            return macro(*given, **named)

    return recalled


def each(items: Iterable[object], macro: Macro, *more: object, **named: object) -> Markup:
    """A loop that calls one macro, in a fifth of the time."""
    return Markup("".join([macro(item, *more, **named) for item in items]))


class _Compiler(CodeGenerator):
    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """`{{ a if b }}` gets `else ""`. Writing out an undefined value raises an error inside."""
        for written in node.nodes:
            if isinstance(written, nodes.CondExpr) and written.expr2 is None:
                written.expr2 = nodes.Const("")
        super().visit_Output(node, frame)


class _Templates(Environment):
    code_generator_class = _Compiler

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
TEMPLATES.globals |= {
    "ATTRIBUTES": list(Attribute),
    "DIFFICULTIES": level_menu(Scale.DIFFICULTY.rows),
    "ESCAPED": ESCAPED,
    "FLIGHTS": FLIGHTS,
    "OUTCOMES": OUTCOMES,
    "POSTS": POSTS,
    "PUNCHES": PUNCHES,
    "PURPOSES": list(Purpose),
    "SETTINGS": SETTINGS,
}
TEMPLATES.globals["static"] = STATIC
TEMPLATES.filters |= {
    "aim_of": aim_of,
    "as_typed": lambda names: {name: name for name in names},  # options that keep their case
    "by_id": lambda combatants: {combatant.id: combatant.label for combatant in combatants},
    "changes_to": changes_to,
    "countdown_progress": objectives.countdown_progress,
    "countdown_terms": objectives.countdown_terms,
    "counted": units.count,
    "each": each,
    "effect_chip": effect_chip,
    "explained": explain_prospect,
    "goal_progress": objectives.goal_progress,
    "goal_terms": objectives.goal_terms,
    "how_far": FAR_OR_WALLED.__getitem__,
    "initials": initials,
    "laid_out": lay_out,
    "occupants_by_zone": occupants_by_zone,
    "percent": units.percent,
    "picture_path": picture_path,
    "places_of": places_of,
    "players_view": players_view,
    "remembered": remembered,
    "sentence_case": units.sentence_case,
    "side_classes": side_classes,
    "signed": units.signed,
    "situation_effect": SITUATIONS.__getitem__,
    "span": units.span,
    "texts_of": texts_of,
    "weapon_line": weapon_line,
    "when_and_where": objectives.when_and_where,
    "who_arrives": objectives.who_arrives,
}


def draw(template: str, /, **context: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(context))


def macros_of(template: str) -> Any:
    return TEMPLATES.get_template(template).module


TEMPLATES.globals["ui"] = macros_of("ui.html")  # last, since it uses the filters

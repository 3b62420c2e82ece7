"""How to play, the glossary and the nine tables, for the GM and every seat."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.responses import JSONResponse

from powerpatch.base.errors import Refusal, unknown
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.seats.player import Player
from powerpatch.narration.levels import NOTES, placement
from powerpatch.narration.settings import house_rules_in_words
from powerpatch.rules.settings import Settings
from powerpatch.rules.tables.levels import Scale
from powerpatch.rules.tables.lookup import TableRow, look_up
from powerpatch.web.forms import Form
from powerpatch.web.help import charts
from powerpatch.web.help.example import worked_attack
from powerpatch.web.help.glossary import glossary, terms_matching
from powerpatch.web.rendering import Link, fragment, page, seat_page
from powerpatch.web.session import Caller

router = APIRouter()
LINKS = [
    Link(40, "GM screen", "/tables", "powergame-tools"),
    Link(41, "How to play", "/help", "powergame-tools"),
]


@router.get("/help")
def show(request: Request, reader: Caller) -> Response:
    settings = _settings_in_force(reader)
    return _page_for(
        reader,
        request,
        "help/page.html",
        terms=glossary(settings),
        house_rules=house_rules_in_words(settings),
        example=worked_attack(settings),
        rolls=charts.ROLLS.values(),
        modifiers=charts.modifier_chart(),
        blows=charts.BLOWS,
        damage=charts.damage_chart(settings),
    )


@router.get("/help/terms")
def recognizing() -> Response:
    """For `terms.js`: the key of each word on a card, and of each pattern for a chip."""
    terms = glossary(Settings()).values()
    words = {word: term.key for term in terms for word in term.words}
    return JSONResponse({"words": words, "chips": {t.chip: t.key for t in terms if t.chip}})


@router.get("/help/term")
def explain(reader: Caller, term: str = "pl") -> Response:
    terms = glossary(_settings_in_force(reader))
    if term not in terms:
        raise unknown("term", term, terms)
    return fragment("help/term.html", term=terms[term])


@router.get("/tables")
@router.get("/help/tables")
def screen(request: Request, reader: Caller, q: str = "") -> Response:
    return _page_for(reader, request, "tables.html", q=q, **_found(q, reader))


@router.post("/tables")
@router.post("/help/tables")
def rows(form: Form, reader: Caller) -> Response:
    return fragment("table_rows.html", **_found(form.get("q"), reader))


def _found(query: str, reader: Campaign | Player) -> dict[str, Any]:
    """A measure is marked in its whole table; anything else shows only the rows that match."""
    terms = terms_matching(query, _settings_in_force(reader))
    try:
        found, problem = look_up(query), ""
    except Refusal as refusal:
        found, problem = ([], "") if terms else (look_up(), str(refusal))
    placed = [row for row in found if row.measured]
    tables: dict[Scale, list[TableRow]] = {row.scale: look_up(row.scale) for row in placed}
    for row in () if placed else found:
        tables.setdefault(row.scale, []).append(row)
    return {
        "problem": problem,
        "terms": terms,
        "answers": list(map(placement, placed)),
        "marked": {(row.scale, row.level) for row in placed},
        "tables": tables,
        "notes": NOTES,
    }


def _settings_in_force(reader: Campaign | Player) -> Settings:
    """The campaign's, with a running fight's own house rules."""
    viewer = reader if isinstance(reader, Player) else Player(reader, "")
    with viewer.look(as_onlooker=True) as sight:
        return sight.fight.settings if sight.fight and not sight.fight.ended else sight.settings


def _page_for(
    reader: Campaign | Player, request: Request, template: str, **context: Any
) -> Response:
    """The same for everyone, but in each reader's own frame."""
    if not isinstance(reader, Player):
        return page(request, template, frame="base.html", tables_path="/tables", **context)
    return seat_page(
        reader, template, frame="help/frame.html", tables_path="/help/tables", **context
    )

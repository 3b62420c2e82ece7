from typing import Annotated, Any, Literal

from typer import Argument, Option

from powerpatch.addons.gods.commands import GODS, AddHero, ChangePatron, RecordDeed, Sacrifice
from powerpatch.addons.gods.pantheon import Cause, Hero, Pantheon
from powerpatch.addons.gods.sacrifice import patronages
from powerpatch.campaign.command import tool_shelf
from powerpatch.cli import output
from powerpatch.cli.invocation import Invocation, Rolling
from powerpatch.cli.tools import Tool
from powerpatch.narration.addons.gods import CAUSES, die_text
from powerpatch.narration.units import percent, signed

_HERO = Option(help="By default, the whole party.")
_NOTE = Option(help="What happened, for the history.")


def _hero_summary(hero: Hero) -> dict[str, Any]:
    return {
        "patron": hero.patron,
        "scores": {god: {"total": s.total, **s._asdict()} for god, s in hero.scores.items()},
        "deeds": [vars(deed) | {"points": deed.points} for deed in hero.deeds],
        "oaths": hero.oaths,
        "impaired": hero.impaired,
        "fate": hero.fate,
    }


def _summary(pantheon: Pantheon) -> dict[str, Any]:
    return {
        "heroes": {hero.name: _hero_summary(hero) for hero in pantheon.heroes},
        "party": {god: score.total for god, score in pantheon.feelings.items()},
    }


def _print(pantheon: Pantheon) -> None:
    rows = (
        (
            hero.name,
            god + (" (patron)" if god == hero.patron else ""),
            str(s),
            str(hero.oaths.get(god, "")),
        )
        for hero in pantheon.heroes
        for god, s in hero.scores.items()
    )
    output.show_table(("Hero", "God", "Score", "Oaths"), rows)
    if len(pantheon.heroes) > 1:
        feelings = (f"{god} {score}" for god, score in pantheon.feelings.items())
        output.show(f"The party, angriest god first: {', '.join(feelings)}")


app = Tool(
    "Keep heroes' standing with the gods. For the rest of the page, see `do`.",
    tool_shelf(GODS, Pantheon),
    _summary,
    _print,
)


app.shows("Show every hero's scores, and which gods love or hate the party.")


@app.add()
def history(call: Invocation, hero: str) -> None:
    """Show one hero's deeds."""
    found = app.read(call).hero(hero)
    if call.as_json:
        output.show_json(_hero_summary(found))
        return
    rows = ((deed.god, signed(deed.points), CAUSES[deed.cause], deed.note) for deed in found.deeds)
    output.show_table(("God", "Change", "Deed", "Note"), rows)


app.offers(
    "add",
    AddHero,
    "Add a hero.",
    name=Argument(metavar="hero"),
    patron=Option(metavar="GOD"),
    enemy=Option(metavar="GOD", help="Hostile from the start."),
    half_divine=Option("--half-divine", help="Needs an enemy."),
    name_die=Option(metavar="SIDES"),
)


@app.add()
def deed(
    call: Invocation,
    deed: Literal["quest", "refusal", "offense", "attack"],
    god: str,
    hero: Annotated[str, _HERO] = "",
    note: Annotated[str, _NOTE] = "",
) -> None:
    """Record a quest completed or refused, an offense or a direct attack."""
    app.give(call, RecordDeed(deed=Cause(deed), god=god, hero=hero, note=note))


app.offers("patron", ChangePatron, "Proclaim a new patron.", god=Argument(), hero=_HERO, note=_NOTE)
app.offers(
    "sacrifice",
    Sacrifice,
    "Sacrifice to the patron. Real dice are Name, ability, then each opposing die.",
    call=Rolling,
    hero=Argument(),
    ability=Argument(),
    die=Option(metavar="SIDES", help="By default the noted die, less any impairment."),
)


@app.add()
def odds(call: Invocation, hero: str) -> None:
    """The exact chance of a god oath under each possible patron."""
    pantheon = app.read(call)
    found = patronages(pantheon, pantheon.hero(hero))
    if call.as_json:
        output.show_exact({p.god.name: p.offering.chance for p in found})
        return
    rows = (
        (
            god.name,
            str(score),
            f"{ability} {die_text(roll.ability_die)}".strip(),
            percent(roll.chance),
        )
        for god, score, ability, roll in found
    )
    output.show_table(("Patron", "Score", "Best ability", "God oath"), rows)

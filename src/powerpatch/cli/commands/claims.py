from typing import Annotated

from typer import Option, Typer

from powerpatch.addons.claims import PLATOONS, Warband, attrition, platoon_wins
from powerpatch.addons.tracker.battle import HouseRules
from powerpatch.cli import options
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.narration.units import count, percent

app = Typer()

_READINGS = {
    "attack, damage and Toughness": HouseRules(),
    "attack only": HouseRules(force_damage=False, force_toughness=False),
}


@app.command()
def claims(
    trials: Annotated[int, Option(min=1, max=1_000_000, help="Fights for each figure.")] = 10_000,
    seed: Annotated[int, Option(help="Other dice.")] = 1,
    as_json: options.Json = False,
) -> None:
    """Measure two of the add-ons' claims: that small units win, and that piles kill sooner."""
    band = Warband()
    wins = {
        words: platoon_wins(trials, seed, rules)[PLATOONS] for words, rules in _READINGS.items()
    }
    ways = attrition(trials, seed, band)
    if as_json:
        piles = {way: means._asdict() for way, means in ways.items()}
        show_json({"trials": trials, "four_units_win": wins, "piles": piles})
        return
    show(f"Four units of 50 against one of 200, in {count(trials, 'fight')} each:")
    rows = ((words, f"{won:,}", percent(won / trials)) for words, won in wins.items())
    show_table(("The Force modifier adds to", "The four win", "Share"), rows)
    show(
        f"{band.count} creatures with {band.hit_points} hit points, hit for "
        f"1d{band.damage_die}+{band.damage_bonus}. Mean hits until:"
    )
    show_table(
        ("Tracked as", "The first falls", "Half fall", "All fall", "A given one falls"),
        ((way, *(f"{mean:.1f}" for mean in means)) for way, means in ways.items()),
    )

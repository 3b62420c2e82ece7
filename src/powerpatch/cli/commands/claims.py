from typing import Annotated

from typer import Option

from powerpatch.addons.claims import Warband, attrition, split_wins
from powerpatch.addons.tracker.battle import HouseRules
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.narration.units import count, percent

app = Commands()

_MATCHES = {
    "four of 50": (4, HouseRules()),
    "four of 50, modifier on attack only": (
        4,
        HouseRules(force_damage=False, force_toughness=False),
    ),
    "two of 100": (2, HouseRules()),
    "one of 200, as a control": (1, HouseRules()),
}


@app.add()
def claims(
    call: Invocation,
    trials: Annotated[int, Option(min=1, max=1_000_000, help="Fights for each figure.")] = 2_000,
) -> None:
    """Measure two of the add-ons' claims: that small units win, and that piles kill sooner."""
    band, seed = Warband(), 1 if call.seed is None else call.seed
    wins = {words: split_wins(*match, trials, seed) for words, match in _MATCHES.items()}
    ways = attrition(trials, seed, band)
    if call.as_json:
        piles = {way: means._asdict() for way, means in ways.items()}
        show_json({"trials": trials, "wins": wins, "piles": piles})
        return
    show(f"Against one unit of 200, in {count(trials, 'fight')} each:")
    rows = ((words, f"{won:,}", percent(won / trials)) for words, won in wins.items())
    show_table(("Units", "Wins", "Share"), rows)
    show(
        f"{band.count} creatures with {band.hit_points} hit points, hit for "
        f"1d{band.damage_die}+{band.damage_bonus}. Mean hits until they fall:"
    )
    show_table(
        ("Tracked as", "First", "Half", "All", "Average one"),
        ((way, *(f"{mean:.1f}" for mean in means)) for way, means in ways.items()),
    )

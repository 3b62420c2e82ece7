from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from typer import Argument, Option

from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show, show_bars, show_exact
from powerpatch.dice.rating import Rating
from powerpatch.narration.settings import whom_death_spares
from powerpatch.narration.units import sentence_case
from powerpatch.odds.attacks import attack_between, attack_odds
from powerpatch.odds.contests import by_key, contest_odds
from powerpatch.rules.combat.attacks.situations import read_situations

app = Commands("Work out exact chances.")


@app.add()
def contest(
    call: Invocation,
    actor: Annotated[str, Argument(help="The actor's rating, such as 3 or 1+1.")],
    opponent: Annotated[str, Argument(help="The opposing rating or difficulty.")],
) -> None:
    """The chance of each degree of a contest."""
    settings = call.settings()
    odds = contest_odds(Rating.parse(actor), Rating.parse(opponent), settings)
    _show(by_key(odds), call.as_json)


@app.add()
def attack(
    call: Invocation,
    attack: Annotated[Rating, options.rating("--attack", "The rating that hits.")],
    dodge: Annotated[Rating, options.rating("--dodge", "The rating that dodges.")],
    damage: Annotated[Rating, options.rating("--damage", "The attack's damage.")],
    protection: Annotated[Rating, options.rating("--protection", "The target's Protection.")],
    health: Annotated[Rating, options.rating("--health", "The target's current Health.")] = Rating(
        1
    ),
    lethal: Annotated[bool, Option("--lethal", help="The damage is lethal.")] = False,
    vehicle: Annotated[bool, Option("--vehicle", help="The target is a vehicle.")] = False,
    situations: options.With = None,
) -> None:
    """The chance of each outcome of one attack."""
    settings = call.settings()
    planned = attack_between(
        attack,
        dodge,
        damage,
        protection,
        health=health,
        lethal=lethal,
        vehicle=vehicle,
        situations=read_situations(situations or ()),
        settings=settings,
    )
    _show({outcome.value: chance for outcome, chance in attack_odds(planned).items()}, call.as_json)
    if planned.turns_lethal and not call.as_json:
        show("\nThe damage PL is above the Protection PL, so it turns lethal unless it is pulled.")
    if (spared := whom_death_spares(settings)) and not (vehicle or call.as_json):
        show(f"\n{spared}")


def _show(chances: Mapping[str, Fraction], as_json: bool) -> None:
    if as_json:
        show_exact(chances)
    else:
        show_bars({sentence_case(key): chance for key, chance in chances.items()})

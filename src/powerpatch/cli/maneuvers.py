"""The odds of the six maneuvers, for people and for programs."""

from collections.abc import Sequence

from powerpatch.addons.tracker.choices import Choice
from powerpatch.cli.output import show_json, show_table
from powerpatch.narration.addons.powergame import trade_text
from powerpatch.narration.units import percent


def show_choices(choices: Sequence[Choice], as_json: bool) -> None:
    if as_json:
        summaries = [
            {
                "shifts": choice.shifts,
                "damage": choice.swing.damage,
                "chances": {injury: str(chance) for injury, chance in choice.chances.items()},
                "is_hit": str(choice.is_hit),
            }
            for choice in choices
        ]
        show_json({"choices": summaries})
        return
    rows = (
        (
            trade_text(c.shifts) or "None",
            *map(percent, (c.hits, c.hurts, c.stuns, c.drops, c.is_hit)),
        )
        for c in choices
    )
    show_table(("Maneuver", "Hits", "Hurts", "Stuns", "Drops", "Is hit back"), rows)

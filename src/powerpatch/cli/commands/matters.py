from dataclasses import asdict
from functools import partial

from powerpatch.cli import lab
from powerpatch.cli.declaring import Commands
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.narration.lab import points, points_span
from powerpatch.simulation.balancing import side_to_weigh
from powerpatch.simulation.factors import Matters, weigh
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.tally import Estimate

app = Commands()

_REACH = 9  # characters on each side of no change


@app.add()
def matters(
    call: lab.Simulating,
    file: lab.File = None,
    prepared: lab.Prepared = "",
    live: lab.Live = False,
    side: lab.Side = "",
) -> None:
    """Show how the odds change without each combatant, power or arrival."""
    subject = call.subject(file, prepared, live)
    [trial] = call.trials(subject)
    side = side_to_weigh(trial.fight, side)
    lab.show_remarks(subject)
    effort, seed = call.effort, call.some_seed
    with Simulator(call.workers) as simulator, lab.ProgressLine() as line:
        for found in weigh(trial, side, simulator, effort, seed, partial(line.follow, "As it is")):
            line.say(f"{len(found.influences)} of {found.factors} weighed")
    (_show_json if call.as_json else _show)(found)


def _show(found: Matters) -> None:
    show(f"{found.report.name}. As it is, the chance of {found.side} is {lab.chance(found.win)}.")
    lab.show_omissions(found.report)
    widest = max((max(-one.change.low, one.change.high) for one in found.influences), default=0)
    show_table(
        ["Without", "Change", "Interval", "Worse | better"],
        (
            [
                f"{one.name} {one.note}".strip(),
                points(one.change.value),
                points_span(one.change),
                _whisker(one.change, widest or 1),
            ]
            for one in found.influences
        ),
    )
    show(f"Up to {found.fights:,} fights each, seed {found.report.seed}, 95% intervals, in points.")
    lab.show_small_print(found.report)


def _whisker(change: Estimate, widest: float) -> str:
    low, value, high = (
        _REACH + round(share / widest * _REACH) for share in (change.low, change.value, change.high)
    )
    marks = ["=" if low <= place <= high else "." for place in range(2 * _REACH + 1)]
    marks[_REACH] = "|"
    marks[value] = "o"
    return "".join(marks)


def _show_json(found: Matters) -> None:
    show_json(
        {
            "side": found.side,
            "win": asdict(found.win),
            "without": [asdict(one) for one in found.influences],
            "fights": found.fights,
            "seed": found.report.seed,
            "tactics": found.report.tactics,
            "not_simulated": found.report.not_simulated,
        }
    )

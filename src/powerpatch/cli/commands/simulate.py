from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from powerpatch.base.errors import Refusal
from powerpatch.cli import lab
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import house_rules
from powerpatch.cli.output import show, show_json, show_story, show_table
from powerpatch.narration import lab as words
from powerpatch.narration.units import count, percent
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.tally import Estimate
from powerpatch.simulation.trial import Trial

app = Commands()

_ENDINGS = ("hurt", "out", "dying", "dead")


@app.add()
def simulate(
    call: lab.Simulating,
    file: lab.File = None,
    prepared: lab.Prepared = "",
    live: lab.Live = False,
    versus: Annotated[
        Path | None, Option(metavar="FILE", help="Compare with another encounter file.")
    ] = None,
    versus_set: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Compare with this setting changed.")
    ] = None,
    sample: Annotated[
        int | None, Option(metavar="N", help="Instead, tell sample fight N blow by blow.")
    ] = None,
    die_by_die: Annotated[
        bool,
        Option("--die-by-die", help="Really roll every command, as the table does. It is slow."),
    ] = False,
) -> None:
    """Fight an encounter many times over, and report how it goes."""
    subjects = [call.subject(file, prepared, live)]
    if versus or versus_set:
        other = call.subject(versus) if versus else subjects[0]
        subjects.append(other.under(call.house_rules | house_rules(versus_set)))
    trials = call.trials(*subjects)
    lab.show_remarks(*subjects)
    effort, seed = call.effort, call.some_seed
    if sample is not None:
        if len(trials) > 1:
            raise Refusal("A sample fight is of one encounter: leave out the comparison.")
        with Simulator(call.workers) as simulator:
            study = simulator.study(trials[0], effort, seed)
            planned = study.run().trial if study.has_plans_to_race else trials[0]
        _tell_sample(planned, seed, sample, call.as_json)
        return
    reports_early = len(trials) == 1 and not call.as_json
    line = lab.ProgressLine("stops, and reports" if reports_early else "cancels")
    with Simulator(call.workers) as simulator, line:
        watch = partial(line.follow, "Simulating")
        studies = [simulator.study(trial, effort, seed, die_by_die, watch) for trial in trials]
        try:
            reports = [Report.of(study.run()) for study in studies]
        except KeyboardInterrupt:
            if reports_early and (so_far := studies[0].so_far):
                line.clear()
                show("Stopped early.")
                _show_report(Report.of(so_far))
            raise
    first, *others = reports
    if call.as_json:
        show_json(first.as_data() | ({"versus": others[0].as_data()} if others else {}))
    elif others:
        _show_comparison(reports)
    else:
        _show_report(first)


def _show_report(report: Report) -> None:
    show(words.lead_sentence(report))
    show(f"{report.name}: {count(report.fights, 'fight')}, seed {report.seed}, 95% intervals.")
    lab.show_omissions(report)
    if report.stalemate and report.draw.value < 0.5:
        show(f"Some fights are stalemates: {report.stalemate}.")
    _show_plans(report)
    show_table(["", "Estimate"], _headlines(report).items())
    show_table(
        ["Ends", *map(str.capitalize, _ENDINGS), "E-points"],
        (
            [label, *(_brief(c.endings[e]) for e in _ENDINGS), _mean(c.e_points_spent)]
            for label, c in report.combatants.items()
        ),
    )
    if uses := list(words.powers_used(report)):
        show_table(["Who", "Power", "Uses a fight"], uses)
    lab.show_small_print(report)


def _show_plans(report: Report) -> None:
    for side, plans in report.plans.items():
        if len(plans) > 1:
            rows = ([plan.name, lab.chance(plan.odds), plan.clause] for plan in plans)
            show_table([f"Plan of {side}", "Win", ""], rows)


def _show_comparison(reports: list[Report]) -> None:
    columns = [_headlines(report) for report in reports]
    rows = dict.fromkeys(title for column in columns for title in column)
    for place, report in enumerate(reports):
        title = words.column_title(place, reports)
        show(f"{title}: {count(report.fights, 'fight')}, seed {report.seed}.")
        show(words.lead_sentence(report))
        lab.show_omissions(report)
    show_table(["", "A", "B"], ([row, *(c.get(row, "") for c in columns)] for row in rows))
    for letter, report in zip("AB", reports, strict=True):
        show(f"{letter}.")
        lab.show_small_print(report)


def _headlines(report: Report) -> dict[str, str]:
    sides = report.sides.items()
    ways = report.results if words.has_ways_to_tell(report) else ()
    fates = words.bystanders_fates(report) | words.departures(report)
    return {
        **{f"{name}: win": lab.chance(side.win) for name, side in sides},
        **({"Lost, with no winner": lab.chance(report.loss)} if report.losses else {}),
        "Draw": lab.chance(report.draw),
        **{f"{words.who_wins(r)}. {words.how_it_ends(r)}": lab.chance(r.chance) for r in ways},
        **{f"{name}: a death": lab.chance(side.death) for name, side in sides},
        **{f"{name}: dead or dying": lab.chance(side.death_or_dying) for name, side in sides},
        **{fate: lab.chance(chance) for fate, chance in fates.items()},
        "Turns": _mean(report.turns),
    }


def _brief(chance: Estimate) -> str:
    return f"{percent(chance.value)} ±{chance.margin * 100:.1f}" if chance.value else "0%"


def _mean(mean: Estimate) -> str:
    return f"{mean.value:.2f} ±{mean.margin:.2f}" if mean.value else "0"


def _tell_sample(trial: Trial, seed: int, number: int, as_json: bool) -> None:
    from powerpatch.campaign.play.samples import Sample

    told = Sample.of(trial, seed, number)
    if as_json:
        passages = (p for story in told.stories for p in (story.action, story.upkeep))
        blows = [passage.text for passage in passages if passage.text]
        show_json({"seed": seed, "sample": number, "blows": blows, "verdict": told.verdict})
        return
    show(f"Sample fight {number} of seed {seed}.")
    for story in told.stories:
        show_story(story)
    show(told.verdict)

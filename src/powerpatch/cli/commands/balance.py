from dataclasses import asdict
from functools import partial
from typing import Annotated

from typer import Option

from powerpatch.base.errors import Refusal
from powerpatch.cli import lab
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.narration.units import percent
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation import balancing
from powerpatch.simulation.balancing import Balance
from powerpatch.simulation.dials import Dial, countdown_dial, dial_named, usual_dial
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.study import Study

app = Commands()


@app.add()
def balance(
    call: lab.Simulating,
    file: lab.File = None,
    vary: Annotated[
        str, Option(metavar="NAME", help="Whose number to find; by default, the commonest enemy.")
    ] = "",
    prepared: lab.Prepared = "",
    power: Annotated[
        str, Option(metavar="NAME", help="Find the PL of this power, weapon or attribute instead.")
    ] = "",
    arrival: Annotated[
        bool, Option("--arrival", help="Find the turn on which they arrive instead.")
    ] = False,
    countdown: Annotated[
        str, Option(metavar="NAME", help="Find the length of this countdown instead.")
    ] = "",
    side: lab.Side = "",
    win: Annotated[str, Option(metavar="PERCENT", help="The least chance to win.")] = "80",
    death: Annotated[str, Option(metavar="PERCENT", help="The most risk of a death.")] = "5",
    save: Annotated[bool, Option("--save", help="Prepare the answer in the campaign.")] = False,
) -> None:
    """Find the number, PL or turn that makes a fight as hard as you want."""
    subject = call.subject(file, prepared)
    [trial] = call.trials(subject)
    goal = balancing.WantedOdds.read(balancing.side_to_weigh(trial.fight, side), win, death)
    dial = _dial(subject.encounter, goal.side, vary, power, arrival, countdown)
    lab.show_remarks(subject)
    effort, seed = call.effort, call.some_seed
    with Simulator(call.workers) as simulator, lab.ProgressLine() as line:

        def study(encounter: Encounter, title: str) -> Study:
            varied = trial.varied(subject.varied(encounter).fight)
            return simulator.study(varied, effort, seed, watch=partial(line.follow, title))

        found = balancing.balance_scene(dial, goal, study)
    if save:
        _save(call, found)
    (_show_json if call.as_json else _show)(found)


def _dial(
    encounter: Encounter, side: str, vary: str, power: str, arrival: bool, countdown: str
) -> Dial:
    if countdown and (vary or power or arrival):
        raise Refusal("Vary one thing at a time: --countdown goes without --vary.")
    if countdown:
        return countdown_dial(encounter, countdown)
    if vary:
        return dial_named(encounter, vary, power, arrival)
    if power or arrival or not (usual := usual_dial(encounter, side)):
        raise Refusal("Say whom to vary, with --vary NAME.")
    return usual


def _save(call: Invocation, found: Balance) -> None:
    from powerpatch.campaign.play.encounters import SaveEncounter

    if found.answer is None:
        raise Refusal(f"{found.verdict} So nothing was saved; leave out --save to see the curve.")
    with call.campaign(create=True) as opened:
        opened.perform(SaveEncounter(encounter=found.dial.set_to(found.answer)))


def _show(found: Balance) -> None:
    show(found.verdict)
    lab.show_omissions(found.nearest)
    sides = {value: found.side_at(value) for value in found.curve}
    show_table(
        [found.dial.title, "Win", "A death", "Dead or dying", "Fights", "Fits"],
        (
            [
                str(value),
                lab.chance(s.win),
                lab.chance(s.death),
                percent(s.death_or_dying.value),
                f"{found.curve[value].fights:,}",
                "yes" if found.goal.is_met(s) else "",
            ]
            for value, s in sides.items()
        ),
    )
    report = found.nearest
    show(f"Seed {report.seed}, 95% intervals.")
    lab.show_small_print(report)


def _show_json(found: Balance) -> None:
    sides, report = {value: found.side_at(value) for value in found.curve}, found.nearest
    show_json(
        {
            "answer": found.answer,
            "varied": found.dial.title,
            "verdict": found.verdict,
            "instead": found.instead
            and {"varied": found.instead.dial.title, "answer": found.instead.answer},
            "goal": asdict(found.goal),
            "curve": [
                {
                    "value": value,
                    "meets_goal": found.goal.is_met(side),
                    "fights": found.curve[value].fights,
                    **asdict(side),
                }
                for value, side in sides.items()
            ],
            "fights": report.fights,
            "seed": report.seed,
            "tactics": report.tactics,
            "not_simulated": report.not_simulated,
        }
    )

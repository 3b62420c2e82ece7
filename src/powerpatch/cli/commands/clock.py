from typing import Annotated

from typer import Argument, Option

from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.play.downtime import AdvanceClock, Unit, restless, time_now
from powerpatch.campaign.play.fights import scene_of
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.cli.performing import perform
from powerpatch.narration.roster import all_chips
from powerpatch.narration.units import time_on_the_clock
from powerpatch.rules.tables.measures import read_turns

app = Commands()


@app.add()
def clock(
    call: Rolling,
    time: Annotated[
        list[str] | None, Argument(help="How far to move it: 3 days, 10 min, 2 turns.")
    ] = None,
    end_fight: Annotated[bool, Option("--end-fight", help="End an undecided fight first.")] = False,
) -> None:
    """Show the campaign clock, or move it on and run everyone's timers."""
    told = {}
    with call.campaign() as campaign:
        if time:
            turns = read_turns(" ".join(time))
            command = AdvanceClock(amount=turns, unit=Unit.TURNS, end_fight=end_fight)
            told = ResultSummary.of(perform(call, campaign, command)).as_data()
        with campaign.read() as (records, _):
            members = active_members(records)
            now, scene = time_now(records, members.values()), scene_of(records, restless(members))
    states = [(c.label, [chip.text for chip in all_chips(scene, c)]) for c in scene.combatants]
    if call.as_json:
        cast = [{"name": name, "state": state} for name, state in states]
        show_json({"turns": now, "time": time_on_the_clock(now), "cast": cast, **told})
        return
    show(time_on_the_clock(now))
    if states:
        show_table(("Character", "State"), ((name, ", ".join(state)) for name, state in states))

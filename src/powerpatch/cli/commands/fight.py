from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.campaign.play.fights import StartFight, fight_in_progress
from powerpatch.campaign.summaries.fight import FightSummary
from powerpatch.campaign.summaries.results import StorySummary
from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.fights import give_in_fight, show_fight
from powerpatch.cli.invocation import Invocation, Rolling
from powerpatch.cli.output import remark, show, show_json, show_story
from powerpatch.cli.performing import perform, report
from powerpatch.narration.units import count, percent
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.attacks.situations import read_situations
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.commands.roster import EndFight, Remove
from powerpatch.rules.combat.state.fight import FIGHT

app = Commands("Run a fight. For every other action of the fight screen, see `do`.")


@app.add()
def start(
    call: Rolling,
    file: Annotated[Path, Argument(help="An encounter file.")],
    fresh: Annotated[bool, Option("--fresh", help="Ignore and keep no wounds.")] = False,
    encoding: options.Encoding = None,
) -> None:
    """Start a fight from an encounter file, ending the one before."""
    from powerpatch.files.encounters import import_encounter

    encounter, remarks = import_encounter(file, encoding)
    give_in_fight(call, StartFight(encounter=encounter, fresh=fresh), create=True)
    for text in remarks:
        remark(text)


@app.add("show")
def show_roster(call: Invocation) -> None:
    """Show the roster and whose turn it is."""
    with call.campaign() as campaign:
        show_fight(campaign, call.as_json, required=True)


@app.add()
def attack(
    call: Rolling,
    targets: Annotated[list[str], Argument(help="The target; several for an area attack.")],
    by: Annotated[str, Option(metavar="LABEL", help="Attack for anyone, out of turn.")] = "",
    using: Annotated[str, Option(metavar="NAME", help="The weapon or power.")] = "",
    second: Annotated[str, Option(metavar="NAME", help="A second weapon, used too.")] = "",
    situations: options.With = None,
    pull: Annotated[bool | None, Option(help="Stay non-lethal; by default, as its stance.")] = None,
    pull_to: Annotated[int | None, Option(metavar="PL", help="Lower the damage PL.")] = None,
    boost: Annotated[list[Purpose] | None, Option(help="An E-point's +1 PL on a roll.")] = None,
    anyway: Annotated[bool, Option("--anyway", help="Overrule reach and limitations.")] = False,
    adjust: Annotated[int, options.ADJUST] = 0,
    adjust_roll: Annotated[
        Purpose, Option(metavar="ROLL", help="Which: attack, dodge, damage or resist.")
    ] = Purpose.ATTACK,
    reason: Annotated[str, options.REASON] = "",
) -> None:
    """Attack with the acting combatant's action, or with --by for anyone."""
    command = MakeAttack(
        actor=by,
        free=bool(by),
        targets=tuple(targets),
        using=using,
        second=second,
        situations=read_situations(situations or ()),
        pull=pull,
        pull_to=pull_to,
        boosts=tuple(boost or ()),
        anyway=anyway,
        adjust=adjust,
        adjust_roll=adjust_roll,
        reason=reason,
    )
    give_in_fight(call, command)


app.gives("next", EndTurn, give_in_fight, "End the acting combatant's turn.", call=Rolling)
app.gives("remove", Remove, give_in_fight, who=Argument(metavar="label"))
app.gives("end", EndFight, give_in_fight, "End the fight. Wounds stay with the cast.")


@app.add()
def answer(
    call: Invocation,
    text: Annotated[str, Argument(help="yes, no, or dice. Leave out to decline or roll.")] = "",
) -> None:
    """Answer the question at which the fight is paused."""
    with call.campaign() as campaign:
        with campaign.read() as (_, log):
            pending, revision = log.pending(FIGHT), log.revision(FIGHT)
        if pending is None:
            raise Refusal("Nothing is waiting for an answer.")
        report(call, campaign.answer({min(pending.open_questions): text}, revision=revision))
        show_fight(campaign, call.as_json)


@app.add()
def log(
    call: Invocation,
    last: Annotated[int, Option(min=1, max=100_000, help="How many entries to show.")] = 10,
) -> None:
    """Show what has happened, with its dice."""
    with call.campaign() as campaign, campaign.read() as reading:
        stories = [entry.play.story for entry in reversed(reading.log.recent(FIGHT, last))]
    if call.as_json:
        passages = (p for story in stories for p in (story.action, story.upkeep) if p.sentences)
        show_json({"log": [{"text": p.text, "working": list(map(str, p.steps))} for p in passages]})
        return
    for story in stories:
        show_story(story)


@app.add()
def suggest(
    call: Rolling,
    do: Annotated[int | None, Option(metavar="N", help="Carry out suggestion N.")] = None,
) -> None:
    """Show the acting combatant's best few actions, with the reason and odds of each."""
    from powerpatch.campaign.autoplay import blows_this_turn
    from powerpatch.narration.advice import advice_on

    if call.dice and do is None:
        raise Refusal("Dice are for carrying a suggestion out: add --do N.")
    with call.campaign() as campaign:
        with campaign.read() as (records, log):
            fight, blows = fight_in_progress(records), blows_this_turn(log)
        advice = advice_on(fight, blows)
        if do is not None:
            if not 1 <= do <= len(advice):
                raise Refusal(f"There is no suggestion {do} among {len(advice)}.")
            perform(call, campaign, advice[do - 1].command)
            show_fight(campaign, call.as_json)
            return
    assert fight.active
    if call.as_json:
        listed = [
            {
                "action": one.action,
                "reason": one.reason,
                "then": one.then or None,
                "gain": one.gain,
                "odds": {line: str(chance) for line, chance in one.odds.items()},
                "command": codec.dump(one.command),
            }
            for one in advice
        ]
        show_json({"active": fight.active.label, "suggestions": listed})
        return
    show(f"What {fight.active.label} could do (carry one out with --do N):")
    for number, one in enumerate(advice, 1):
        show(f"\n{number}. {one.action}\n   {one.reason}{one.worth and f' {one.worth}.'}")
        if one.then:
            show(f"   Then: {one.then}")
        for line, chance in one.odds.items():
            show(f"   {percent(chance):>6}  {line}")


@app.add()
def play(
    call: Invocation,
    everyone: Annotated[bool, Option("--everyone", help="Play the PCs too, to the end.")] = False,
    tactics: options.Tactic = None,
) -> None:
    """Play the NPCs until a player must act or answer. Each action can be undone."""
    from powerpatch.campaign.autoplay import autoplay
    from powerpatch.cli.lab import tactics_of

    with call.campaign() as campaign:
        fight = campaign.consult(fight_in_progress)
        played = autoplay(
            campaign,
            tactics_of(tactics, fight),
            everyone=everyone,
            seed=call.seed,
            tell=lambda entry: None if call.as_json else show_story(entry.play.story),
        )
        if call.as_json:
            stories = [StorySummary.telling(entry.play.story).as_data() for entry in played.entries]
            with campaign.read() as reading:
                state = FightSummary.for_gm(reading).as_data()
            show_json({**state, "played": stories, "stopped": played.why_it_stopped})
            return
        show(f"Played {count(len(played.entries), 'action')}. {played.why_it_stopped}")
        show_fight(campaign, call.as_json)

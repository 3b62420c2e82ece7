"""Showing the fight, with its zones, countdowns, goals and arrivals."""

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import current_fight, find_fight
from powerpatch.campaign.summaries.fight import FightSummary, has_a_place_in_the_order
from powerpatch.campaign.summaries.results import QuestionSummary
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.cli.performing import perform
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.roster import all_chips, verdict_on
from powerpatch.narration.scenes.moves import moves_of
from powerpatch.narration.scenes.objectives import (
    countdown_progress,
    countdown_terms,
    goal_progress,
    when_and_where,
)
from powerpatch.narration.scenes.places import HOW_FAR, changes_to, opening_terms, terrain_of
from powerpatch.narration.units import count
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.command import Command


def give_in_fight(call: Invocation, command: Command, create: bool = False) -> None:
    with call.campaign(create) as campaign:
        perform(call, campaign, command)
        show_fight(campaign, call.as_json)


def show_fight(campaign: Campaign, as_json: bool, *, required: bool = False) -> None:
    with campaign.read() as (records, log):
        fight = current_fight(records) if required else find_fight(records)
        questions = QuestionSummary.open_in(log.pending(FIGHT))
    if as_json:
        show_json(FightSummary.of(fight, questions).as_data())
        return
    if fight is None:
        show("There is no fight.")
        return
    show(f"\n{fight.name}, turn {fight.turn}")
    if fight.text:
        show(fight.text)
    if fight.map.zones:
        _show_by_zone(fight)
    else:
        show_table(("", "Combatant", "Side", "State"), (_row(fight, one) for one in fight.lineup))
    _show_objectives(fight)
    if fight.is_over:
        show(verdict_on(fight))
    elif fight.active:
        show(f"{fight.active.label} has {count(fight.slots[fight.active.id].actions, 'action')}.")
    for line in questions[0].stakes if questions else ():
        show(line)
    for question in questions:
        show(f"Waiting (answer with `fight answer`): {question.text}")


def _show_by_zone(fight: Fight) -> None:
    """The order of play is lost among the zones, so it follows on a line of its own."""
    rows = {one.id: _row(fight, one) for one in fight.lineup}
    label_width, side_width = (max((len(r[n]) for r in rows.values()), default=0) for n in (1, 2))
    for zone, heading in _zone_headings(fight).items():
        show(f"\n{heading}")
        for marker, label, side, state in (rows[c.id] for c in fight.lineup if c.zone == zone):
            show(f" {marker:1} {label:{label_width}}  {side:{side_width}}  {state}")
    show(f"\nOrder: {', '.join(c.label for c in fight.lineup if has_a_place_in_the_order(c))}")


def _row(fight: Fight, one: Combatant) -> tuple[str, str, str, str]:
    state = ", ".join(chip.text for chip in all_chips(fight, one))
    return ">" if one is fight.active else "", one.label, one.side, state


def _zone_headings(fight: Fight) -> dict[str, str]:
    """Each zone with its terrain, and how far it is for whoever is acting."""
    actor = fight.active if not fight.ended else None
    costs = moves_of(fight, actor).costs if actor and fight.is_acting(actor) else {}
    headings = {}
    for zone in fight.map.zones:
        facts = [mark.text.lower() for mark in (*terrain_of(zone), *changes_to(fight, zone.name))]
        if actor and actor.zone != zone.name:
            facts.append(HOW_FAR[fight.map.distance(actor.zone, zone.name)])
        if zone.name in costs:
            facts.append(f"move: {costs[zone.name].whole or costs[zone.name].text}")
        headings[zone.name] = f"{zone.name} ({', '.join(facts)})" if facts else zone.name
    return headings


def _show_objectives(fight: Fight) -> None:
    if everywhere := changes_to(fight, ""):
        show(f"Everywhere: {'; '.join(mark.text for mark in everywhere)}")
    for opening in fight.map.openings:
        ends = f", between {' and '.join(opening.between)}" if opening.name else ""
        show(f"{opening.label}{ends} ({', '.join(opening_terms(fight.map, opening))})")
    for active in fight.countdowns:
        facts = [countdown_progress(fight, active).text]
        facts += countdown_terms(fight, active) if active.is_running else []
        show(f"Countdown{_mark(active.countdown.secret)}: {active.name} ({'; '.join(facts)})")
    for number, each in enumerate(fight.goals, 1):
        goal, aim, progress = each.goal, aim_of(each.goal), goal_progress(fight, each).text
        show(f"Goal {number} for {goal.side}{_mark(goal.secret)}: {aim} ({progress})")
    for arrival in fight.arrivals:
        labels = ", ".join(one.label for one in arrival.combatants)
        show(f"To arrive {when_and_where(arrival)}: {labels}")


def _mark(secret: bool) -> str:
    return ", secret" if secret else ""

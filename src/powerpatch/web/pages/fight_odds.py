"""The GM's odds beneath an action's form, worked out as it is filled in."""

from typing import Any

from fastapi import APIRouter, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.play.downtime import BetweenFights
from powerpatch.campaign.play.fights import current_fight
from powerpatch.narration.addons.powergame import trade_text
from powerpatch.narration.forecast import forecast
from powerpatch.odds.attacks import attack_odds, impact_odds
from powerpatch.odds.contests import by_key
from powerpatch.odds.efforts import effort_odds, odds_between
from powerpatch.odds.maneuvers import maneuver_odds
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.impacts import Collide
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.stunts import TryStunt
from powerpatch.rules.combat.commands.tasks import Effort
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.command import Command
from powerpatch.rules.vehicles.commands.chasing import RunChase
from powerpatch.rules.vehicles.commands.driving import Ram, Steer
from powerpatch.rules.vehicles.commands.upkeep import RepairVehicle
from powerpatch.web.fight.outlook import chances_on, exposures_of, hazards_of, outlook, plainly
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter()

_CHASE_WORDS = {
    "critical": "gains two steps",
    "success": "gains a step",
    "tie": "no change",
    "failure": "loses a step",
    "critical_failure": "loses two steps",
}


@router.post("/fight/odds/{kind}")
def odds(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    return odds_of(form.load(FightCommand.named(kind)), campaign.consult(current_fight))


def odds_of(command: FightCommand, fight: Fight) -> Response:
    if isinstance(command, MakeAttack | UsePower | TryStunt):
        command, fight = plainly(command, fight)
    if isinstance(command, MakeAttack):
        seen = outlook(command, fight)
        attacks = [
            (target, plan, attack_odds(plan), exposures_of(command, fight, target))
            for target, plan in seen.plans
            if plan
        ]
        return fragment("fight/attack_odds.html", seen=seen, attacks=attacks)
    if isinstance(command, UsePower):
        seen = outlook(command, fight)
        uses = [(target, plan, chances_on(command, fight, target)) for target, plan in seen.plans]
        hazards = hazards_of(seen, fight)
        return fragment("fight/power_odds.html", seen=seen, uses=uses, hazards=hazards)
    return fragment("fight/prospects.html", prospects=forecast(command, fight))


@router.post("/downtime/fight/odds/{kind}")
def odds_between_fights(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    between = BetweenFights(command=form.load(Command.named(kind)))
    command, scene = campaign.consult(between.staged)
    return fragment("fight/prospects.html", prospects=forecast(command, scene))


@router.post("/fight/matchup/{kind}")
def matchup(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    fight = campaign.consult(current_fight)
    return _matchup(form.load(Effort.named(kind)), fight)


@router.post("/downtime/fight/matchup/{kind}")
def matchup_between_fights(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    effort = form.load(Effort.named(kind))
    _, scene = campaign.consult(BetweenFights(command=effort).staged)
    return _matchup(effort, scene)


@router.post("/fight/maneuvers")
def maneuvers(form: Form, campaign: OpenCampaign) -> Response:
    fight = campaign.consult(current_fight)
    actor, target = fight[form.get("who")], fight[form.get("_target")]
    return fragment(
        "addons/fight_maneuvers.html",
        choices=maneuver_odds(fight, actor, target, form.get("_using")),
        chosen=[form.get("plus"), form.get("minus")],
        target=target,
        trade_text=trade_text,
    )


@router.post("/vehicles/odds/{kind}")
def vehicle_odds(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    command = form.load(FightCommand.named(kind))
    if not isinstance(command, Collide | Ram | RepairVehicle | RunChase | Steer):
        raise Refusal(f"“{kind}” is not a vehicle’s roll.")
    fight = campaign.consult(current_fight)
    shown: dict[str, Any] = {"sides": None, "impacts": []}
    if not isinstance(command, Collide):
        ours, theirs, chances = odds_between(fight, *command.sides(fight))
        shown["sides"], shown["chances"] = (ours, theirs), by_key(chances)
        shown["degrees"] = _CHASE_WORDS if isinstance(command, RunChase) else None
    if isinstance(command, Collide | Ram):
        plans = command.plans(fight).items()
        shown["impacts"] = [(fight[who], plan, impact_odds(plan)) for who, plan in plans]
    return fragment("vehicles/odds.html", **shown)


def _matchup(effort: Effort, fight: Fight) -> Response:
    ours, theirs, chances = effort_odds(effort, fight)
    return fragment("fight/matchup.html", ours=ours, theirs=theirs, chances=by_key(chances))

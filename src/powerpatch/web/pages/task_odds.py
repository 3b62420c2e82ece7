"""A task's ratings and chances, worked out as its form is filled in."""

from fastapi import APIRouter, Response

from powerpatch.campaign.downtime import BetweenFights
from powerpatch.campaign.fights import current_fight
from powerpatch.odds.efforts import effort_odds
from powerpatch.rules.combat.commands.tasks import Effort
from powerpatch.rules.combat.fight import Fight
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter()


@router.post("/fight/matchup/{kind}")
def in_a_fight(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        fight = current_fight(records)
    return _matchup(form.load(Effort.named(kind)), fight)


@router.post("/downtime/fight/matchup/{kind}")
def between_fights(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    effort = form.load(Effort.named(kind))
    with campaign.read() as (records, _):
        scene = BetweenFights(command=effort).staged(records)[1]
    return _matchup(effort, scene)


def _matchup(effort: Effort, fight: Fight) -> Response:
    ours, theirs, odds = effort_odds(effort, fight)
    chances = {degree.key: chance for degree, chance in odds.items()}
    return fragment("fight/matchup.html", ours=ours, theirs=theirs, chances=chances)

"""The odds of the six maneuvers in a Powergame fight."""

from fastapi import APIRouter, Response

from powerpatch.campaign.fights import current_fight
from powerpatch.narration.adaptations import trade_text
from powerpatch.odds.maneuvers import maneuver_odds
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter()


@router.post("/fight/maneuvers")
def odds(form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        fight = current_fight(records)
    actor, target = fight[form.get("who")], fight[form.get("_target")]
    return fragment(
        "addons/fight_maneuvers.html",
        choices=maneuver_odds(fight, actor, target, form.get("_using")),
        chosen=[form.get("plus"), form.get("minus")],
        target=target,
        trade_text=trade_text,
    )

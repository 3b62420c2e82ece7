"""The odds beneath a form, worked out as it is filled in."""

from functools import partial

from fastapi import APIRouter, Response

from powerpatch.campaign.fights import current_fight
from powerpatch.narration.combat import OUTCOMES
from powerpatch.narration.prospects import prospects
from powerpatch.narration.voice import Persona, Voice
from powerpatch.odds.actions import event_chances
from powerpatch.odds.attacks import attack_odds
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.fight import FightCommand
from powerpatch.rules.combat.turns import Action
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter()

_MOST_TARGETS_SHOWN = 8


@router.post("/fight/odds/{kind}")
def odds(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    command = form.load(FightCommand.named(kind))
    with campaign.read() as (records, _):
        fight = current_fight(records)
    if isinstance(command, MakeAttack):
        plans = list(command.plans(fight).items())[:_MOST_TARGETS_SHOWN]
        attacks = [(fight[who], plan, attack_odds(plan)) for who, plan in plans]
        return fragment("fight/attack_odds.html", attacks=attacks, words=OUTCOMES)
    runs = event_chances(
        partial(command.take if isinstance(command, Action) else command.apply, fight)
    )
    voice = Voice({combatant.id: Persona.of(combatant) for combatant in fight.combatants})
    return fragment("fight/prospects.html", prospects=prospects(runs or {}, voice))

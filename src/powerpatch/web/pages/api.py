"""The JSON API."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from powerpatch.campaign.summary import fight_summary
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.web.session import OpenCampaign

router = APIRouter()


class Guarded(BaseModel, extra="forbid"):
    revision: int | None = None
    request_id: str = ""


@router.get("/healthz")
async def health() -> dict[str, bool]:
    return {"ok": True}


@router.get("/api/fight")
def fight(campaign: OpenCampaign) -> dict[str, Any]:
    with campaign.read() as reading:
        return fight_summary(reading)


@router.post("/api/fight/next")
def end_turn(guards: Guarded, campaign: OpenCampaign) -> dict[str, Any]:
    campaign.perform(EndTurn(), revision=guards.revision, request_id=guards.request_id)
    return fight(campaign)

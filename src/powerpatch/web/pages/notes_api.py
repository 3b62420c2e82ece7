"""Notes and pictures in the JSON API."""

from typing import Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.readings import gm_views, picture_path
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.store.pictures import media_type
from powerpatch.campaign.summaries.notes import NoteSummary
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE, clean_picture
from powerpatch.web.pages.api import ErrorBody
from powerpatch.web.session import Caller, OpenCampaign

_BINARY = {"schema": {"type": "string", "format": "binary"}}
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}  # its name is its content

router = APIRouter(
    prefix="/api",
    generate_unique_id_function=lambda route: route.name,
    dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the document; the gate checks it
    responses={"4XX": {"model": ErrorBody, "description": "Refused, and nothing changed."}},
)


class Notes(BaseModel):
    notes: list[NoteSummary]


class Picture(BaseModel):
    image: str = Field(description="Its path, which commands take as their `image`.")


@router.get("/notes")
def notes(caller: Caller, search: str = "") -> Notes:
    """The notes that this key may read, oldest first."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            views = sight.notes
    else:
        with caller.read() as (records, _):
            views = gm_views(records)
    return Notes(notes=[NoteSummary.of(note) for note in views if note.mentions(search)])


@router.get(
    "/pictures/{name}",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": _BINARY, "image/png": _BINARY}}},
)
def picture(name: str, caller: Caller) -> Response:
    """A picture that this key may see."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            data = sight.picture(name)
    else:
        with caller.read() as (records, _):
            data = records.pictures.find(name)
    if data is None:
        raise HTTPException(404, "That picture is not in the campaign, or is damaged.")
    return Response(data, 200, _FOR_GOOD, media_type(name))


@router.post("/pictures", openapi_extra={"requestBody": {"content": {"image/*": _BINARY}}})
async def upload_picture(
    request: Request, campaign: OpenCampaign, size: Literal["full", "portrait"] = "full"
) -> Picture:
    """GM only: keep the picture that is the request's body. No seat sees it until it is used."""
    pixels = FULL_SIZE if size == "full" else PORTRAIT_SIZE
    return await run_in_threadpool(_kept, campaign, await request.body(), pixels)


def _kept(campaign: Campaign, data: bytes, size: int) -> Picture:
    with campaign.keeping(clean_picture(data, "The file", size)) as name:
        return Picture(image=picture_path(name or ""))

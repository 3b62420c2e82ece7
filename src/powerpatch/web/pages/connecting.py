"""The switches on the Players page that connect the table to others."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from powerpatch.base.errors import Refusal
from powerpatch.campaign.seats.seating import ready_seats
from powerpatch.web.access.addresses import read_public_url
from powerpatch.web.access.keys import warning_about
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import CurrentSession, OpenCampaign

router = APIRouter(prefix="/connecting")


@router.get("/lan")
def explain_lan(session: CurrentSession) -> Response:
    return fragment("connecting/lan.html", key_warning=warning_about(session.gm_key))


@router.post("/lan/open")
async def open_lan(form: Form, session: CurrentSession) -> Response:
    await run_in_threadpool(ready_seats, session.campaign)
    await session.set_lan(True)
    return form.report(text="The table is open to this network.")


@router.post("/lan/close")
async def close_lan(form: Form, session: CurrentSession) -> Response:
    await session.set_lan(False)
    return form.report(text="The table is closed to this network.")


@router.post("/address")
async def set_address(request: Request, form: Form, session: CurrentSession) -> Response:
    public_url = read_public_url(form.get("address"), "a public address")
    if public_url == f"https://{request.headers.get('origin', '').removeprefix('http://')}":
        # From then on, this very page would count as another site.
        raise Refusal("That is this page’s own address. Paste the one that your tunnel prints.")
    await run_in_threadpool(ready_seats, session.campaign)
    session.set_public_url(public_url)
    return form.report(text=f"The seats’ links now start with {public_url}.")


@router.post("/address/remove")
async def remove_address(form: Form, session: CurrentSession) -> Response:
    session.set_public_url("")
    return form.report(text="The address is removed. Stop the tunnel too.")


@router.post("/discord")
async def set_webhook(request: Request, form: Form, campaign: OpenCampaign) -> Response:
    await request.app.state.relay.point_at(campaign, form.get("webhook"))
    return form.report(text="A greeting is on its way to the channel.")


@router.post("/discord/remove")
async def remove_webhook(request: Request, form: Form, campaign: OpenCampaign) -> Response:
    await request.app.state.relay.stop_posting(campaign)
    return form.report(text="Nothing more will be posted.")

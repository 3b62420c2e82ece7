"""The web application: every page, behind the gate."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException
from starlette.responses import Response

from powerpatch.base.codec import explain_fault
from powerpatch.base.discovery import import_all
from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Stale
from powerpatch.campaign.seats.seat import Forbidden
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.log import GM
from powerpatch.web.access.security import Gate
from powerpatch.web.discord.relay import Relay
from powerpatch.web.lab.runs import Runs
from powerpatch.web.maintenance import maintained
from powerpatch.web.openapi import document_of
from powerpatch.web.responses import refusal_response
from powerpatch.web.session import Session
from powerpatch.web.static_files import STATIC_ROUTE

_STATUSES = {Forbidden: 403, Stale: 409, StorageError: 507}
_BUSIEST = (".fight", ".play")  # routes are tried in order, and every screen asks for these


def create_app(session: Session) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        chores = (session.watch_other_processes(), app.state.relay.run())
        tasks = [asyncio.create_task(chore) for chore in chores]
        async with maintained(session) as app.state.maintenance:
            with closing(Runs()) as app.state.lab_runs:
                yield
        for task in tasks:
            task.cancel()

    app = FastAPI(
        title="powerpatch",
        summary="The game table, for bots and virtual tabletops. See docs/api.md.",
        version="1",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,  # behind a proxy, the redirect would lose the public address
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lifespan,
    )
    pages = [module for module in import_all("powerpatch.web.pages") if hasattr(module, "router")]
    for page in sorted(pages, key=lambda page: not page.__name__.endswith(_BUSIEST)):
        app.router.routes += page.router.routes  # an included router is searched at every request
    app.router.routes.append(STATIC_ROUTE)
    links = tuple(sorted(link for page in pages for link in getattr(page, "LINKS", ())))
    app.openapi = cache(lambda: document_of(app))  # type: ignore[method-assign]
    app.state.session, app.state.relay, app.state.links = session, Relay(session), links
    for error in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _explain)
    app.add_middleware(Gate, session=session)
    return app


def _explain_part(fault: ErrorDetails) -> str:
    if fault["type"] == "json_invalid":
        return f"The request is not valid JSON, from character {int(fault['loc'][-1]) + 1}."
    names = [part for part in fault["loc"][1:] if isinstance(part, str)]
    return explain_fault(f"“{names[0].replace('_', ' ')}”" if names else "The request", fault)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal_response(request, error.detail, error.status_code)
    if isinstance(error, RequestValidationError):
        return refusal_response(request, " ".join(map(_explain_part, error.errors())), 400)
    if isinstance(error, StorageError) and request.state.seat_id != GM:  # it names the GM's files
        error = StorageError("The campaign cannot be read or saved just now. Tell the GM.")
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    return refusal_response(request, str(error), status)

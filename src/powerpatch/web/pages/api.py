"""The JSON API: the pages' own commands, for the GM's key or a seat's."""

from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import Receive, Scope, Send

from powerpatch.base import codec
from powerpatch.base.errors import Refusal, did_you_mean
from powerpatch.base.limits import MAX_DEPTH
from powerpatch.campaign.amending import command_from_json
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.readings import gm_views, picture_path
from powerpatch.campaign.play.ballots import VIRTUAL_ROLLS
from powerpatch.campaign.seats.permits import permitted
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seat import Forbidden
from powerpatch.campaign.seats.seating import warning_after_undo
from powerpatch.campaign.store.pictures import media_type
from powerpatch.campaign.summaries.fight import FightSummary
from powerpatch.campaign.summaries.notes import NoteSummary
from powerpatch.campaign.summaries.results import (
    EntrySummary,
    LogSummary,
    QuestionSummary,
    ResultSummary,
    UndoSummary,
)
from powerpatch.campaign.summaries.seat import BallotSummary, Me, fight_seen
from powerpatch.dice.questions import typed_rolls
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE, clean_picture
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.command import Command
from powerpatch.web.forms import result_of
from powerpatch.web.history import history_of, history_seen
from powerpatch.web.session import Caller, OpenCampaign, Session

REVISION = "Refuse with 409 unless this is still current."
REQUEST_ID = "Up to 200 ASCII characters. A request with the same id is applied only once."
_BINARY = {"schema": {"type": "string", "format": "binary"}}
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}  # its name is its content


class Guarded(BaseModel, extra="forbid"):
    revision: int | None = Field(default=None, description=REVISION)
    request_id: str = Field(default="", description=REQUEST_ID)


class Scoped(Guarded):
    scope: str = Field(default=FIGHT, pattern=r"^[ -~]{1,200}$")


class Answers(Scoped):
    answers: dict[int, str] = Field(
        description="By question number: `yes`, `no`, or dice. Blank dice are rolled."
    )


class Reroll(Scoped):
    entry: int
    number: int


class Notes(BaseModel):
    notes: list[NoteSummary]


class Picture(BaseModel):
    image: str = Field(description="Its path, which commands take as their `image`.")


class ErrorBody(BaseModel):
    error: str


class _JsonRoute(APIRoute):
    """Reads a body as JSON whatever it is labelled, since `curl -d` calls everything a form."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        MutableHeaders(scope=scope)["Content-Type"] = "application/json"
        await super().handle(scope, receive, send)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def checking(request: Request) -> Response:
            if request.method == "POST":
                self._check_query(request)
            return await handler(request)

        return checking

    def _check_query(self, request: Request) -> None:
        """A guard that was misspelt or misplaced must not be quietly left off."""
        known = [parameter.alias for parameter in self.dependant.query_params]
        for name in request.query_params:
            if name not in known:
                hint = did_you_mean(name, known) if known else " Its fields go in the body."
                raise Refusal(f"This route takes no “{name[:80]}” in its query.{hint}")


router = APIRouter(generate_unique_id_function=lambda route: route.name)
_keyed = APIRouter(
    generate_unique_id_function=lambda route: route.name,
    route_class=_JsonRoute,
    dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the document; the gate checks it
    responses={"4XX": {"model": ErrorBody, "description": "Refused, and nothing changed."}},
)


@router.get("/healthz")
async def health() -> dict[str, bool]:
    return {"ok": True}


@_keyed.get("/api/me")
def me(caller: Caller) -> Me:
    """Whose key this is, and what it can do."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            return Me.seated(sight)
    with caller.read() as (records, _):
        ballot = records.one(VIRTUAL_ROLLS).ballot
    voting = BallotSummary.model_validate(ballot) if ballot else None
    return Me(name="GM", gm=True, characters=[], commands=sorted(Command.members), ballot=voting)


@_keyed.get("/api/fight", response_model_exclude_unset=True)
def fight(caller: Caller) -> FightSummary:
    """The fight, as far as this key may see it."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            return fight_seen(sight)
    with caller.read() as reading:
        return FightSummary.for_gm(reading)


@_keyed.post("/api/fight/next", response_model_exclude_unset=True)
def end_turn(caller: Caller, guards: Guarded | None = None) -> FightSummary:
    """End the acting combatant's turn."""
    caller.perform(EndTurn(), **(guards or Guarded()).model_dump())
    return fight(caller)


@_keyed.get("/api/log")
def log(
    caller: Caller, scope: str = FIGHT, limit: Annotated[int, Query(ge=1, le=500)] = 20
) -> LogSummary:
    """A scope's revision, open questions and latest entries."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            history = history_seen(sight, scope, limit)
    else:
        with caller.read() as reading:
            history = history_of(reading.log, scope, limit)
    return LogSummary(
        scope=scope,
        revision=history.revision,
        entries=[EntrySummary.of(card) for card in history.cards],
        questions=QuestionSummary.on_card(history.paused),
    )


@_keyed.post("/api/commands/{kind}")
def command(
    kind: str,
    caller: Caller,
    fields: Annotated[dict[str, Any] | None, Body()] = None,
    revision: Annotated[int | None, Query(description=REVISION)] = None,
    request_id: Annotated[str, Query(description=REQUEST_ID)] = "",
    dice: Annotated[str, Query(description="GM only: real dice, such as `6 5 1, 2 2`.")] = "",
) -> ResultSummary:
    _check_depth(fields)
    if isinstance(caller, Player):
        if dice:
            raise Forbidden("A player gives real dice when asked for them, at /api/answer.")
        given = codec.load(permitted(kind), fields or {})
        return result_of(caller.perform(given, revision=revision, request_id=request_id))
    given, typed = command_from_json(caller, Command.named(kind), fields or {}), typed_rolls(dice)
    return result_of(caller.perform(given, dice=typed, revision=revision, request_id=request_id))


@_keyed.post("/api/answer")
def answer(given: Answers, caller: Caller) -> ResultSummary:
    """Answer the questions of a paused command."""
    return result_of(caller.answer(**given.model_dump()))


@_keyed.post("/api/reroll")
def reroll(given: Reroll, caller: Caller) -> ResultSummary:
    """Take an E-point reroll that the latest entry offers."""
    return result_of(caller.take_offer(given.entry, **given.model_dump(exclude={"entry"})))


@_keyed.post("/api/undo")
def undo(campaign: OpenCampaign, given: Scoped | None = None) -> UndoSummary:
    """GM only: take back a scope's paused or latest command."""
    undone = campaign.undo(**(given or Scoped()).model_dump())
    return UndoSummary.of(undone, warning=warning_after_undo(campaign, undone))


@_keyed.post("/api/redo")
def redo(campaign: OpenCampaign, given: Scoped | None = None) -> ResultSummary:
    """GM only: put back what was last undone, with the same dice."""
    return result_of(campaign.redo(**(given or Scoped()).model_dump()))


@_keyed.get(
    "/events",
    response_class=EventSourceResponse,
    status_code=200,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(request: Request) -> EventSourceResponse:
    """Server-sent events that say only `changed`: fetch again what you show."""
    session: Session = request.app.state.session

    async def stream() -> AsyncIterator[ServerSentEvent]:
        async for _ in session.changes(request):
            yield ServerSentEvent("changed", retry=500)

    # Clients hide comments, and a program needs the beat to notice a dead stream.
    return EventSourceResponse(
        stream(), ping=10, ping_message_factory=lambda: ServerSentEvent("alive", event="beat")
    )


@_keyed.get("/api/notes")
def notes(caller: Caller, search: str = "") -> Notes:
    """The notes that this key may read, oldest first."""
    if isinstance(caller, Player):
        with caller.look() as sight:
            views = sight.notes
    else:
        views = caller.consult(gm_views)
    return Notes(notes=[NoteSummary.of(note) for note in views if note.mentions(search)])


@_keyed.get(
    "/api/pictures/{name}",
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


@_keyed.post("/api/pictures", openapi_extra={"requestBody": {"content": {"image/*": _BINARY}}})
async def upload_picture(
    request: Request, campaign: OpenCampaign, size: Literal["full", "portrait"] = "full"
) -> Picture:
    """GM only: keep the picture that is the request's body. No seat sees it until it is used."""
    pixels = FULL_SIZE if size == "full" else PORTRAIT_SIZE
    return await run_in_threadpool(_kept, campaign, await request.body(), pixels)


def _kept(campaign: Campaign, data: bytes, size: int) -> Picture:
    with campaign.keeping(clean_picture(data, "The file", size)) as name:
        return Picture(image=picture_path(name or ""))


router.routes += _keyed.routes


def _check_depth(data: object, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise Refusal(f"The request is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            _check_depth(item, depth + 1)

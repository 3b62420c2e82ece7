"""The gate in front of every route. What is not listed here is for the GM's key alone."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from powerpatch.campaign.seats.seating import same_key, seat_with_key
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.log import GM
from powerpatch.web.access.cookies import keep_key, kept_keys, seat_of_tab, with_seat
from powerpatch.web.access.request_limits import (
    CAMPAIGN_BODY,
    FOLDER_BODY,
    PICTURE_BODY,
    USUAL_BODY,
    BodyLimit,
    RateLimit,
    bounded,
)
from powerpatch.web.haste import promptly
from powerpatch.web.responses import refusal_response, wants_page
from powerpatch.web.session import Session, mark_of

_OPEN_PATHS = ("/healthz", "/openapi.json")
_SEAT_SECTIONS = ("play", "tv", "events", "live", "api", "help")
_SEAT_PAGES = (
    "/help",
    "/help/tables",
    "/play",
    "/play/builder",
    "/play/chronicle",
    "/play/notes",
    "/play/portrait",
    "/tv",
)
_PICTURE_UPLOADS = (
    "/notes/save",
    "/notes/portrait",
    "/notes/backdrop",
    "/play/portrait",
    "/api/pictures",
)
_BODY_LIMITS = {
    **dict.fromkeys(_PICTURE_UPLOADS, PICTURE_BODY),
    **dict.fromkeys(("/notes/import", "/notes/import/preview"), FOLDER_BODY),
    "/campaigns/import": CAMPAIGN_BODY,
}
_LINK_PATHS = ("/", "/seats", "/play", "/tv")

_HEADERS = {
    # Style attributes are allowed in this roundabout way since Safari 15 has no `style-src-attr`.
    "Content-Security-Policy": "default-src 'self'; "
    "style-src 'self' 'unsafe-inline'; style-src-elem 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_NO_KEY = (
    "This needs a key that works. Players: scan the code for your seat, or ask the GM for a new "
    "one. A seat works only while its own campaign is open. GM: open the link that powerpatch "
    "printed."
)
_OTHER_CAMPAIGN = (
    "The table has opened another campaign since this page was drawn, so nothing was saved. "
    "Reopen this page’s campaign in another tab, and try again."
)


class Gate:
    """Leaves who is calling in the request's state: `seat_id`, its `key` and the `campaign`."""

    def __init__(self, app: ASGIApp, session: Session) -> None:
        self._app = app
        self._session = session
        self._gm_rate = RateLimit(burst=20_000, per_second=500)
        self._rate = RateLimit(burst=2_000, per_second=50)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._guard_request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._guard_socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _guard_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A WebSocket is judged as the GET with which it opens."""
        scope.setdefault("state", {})  # shared with the copy
        opening = Request({**scope, "type": "http", "method": "GET"})
        if _is_open(opening) or await self._instead(opening):
            await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _guard_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, stamp = Request(scope), self._session.stamp

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                # A new version's scripts are checked for; anything else may hold a secret.
                headers.setdefault("Cache-Control", "no-cache" if _is_open(request) else "no-store")
                if not answer and not _is_open(request):
                    shown = await self._new_stamp() if request.method == "POST" else stamp
                    # The one header that a page can read of its own response.
                    headers["Server-Timing"] = f"stamp;desc={shown}"
            await send(message)

        limit = _BODY_LIMITS.get(scope["path"], USUAL_BODY)
        answer = await self._instead(request) or _oversized(request, limit)
        await (answer or self._app)(scope, bounded(receive, limit), send_with_headers)

    async def _new_stamp(self) -> str:
        """Tell the screens of a change, and give its stamp. An older one would not vouch for it."""
        earlier = self._session.stamp
        await self._session.announce_changes()
        return "" if self._session.stamp == earlier else self._session.stamp

    async def _instead(self, request: Request) -> Response | None:
        """The gate's own answer, for a request that goes no further."""
        try:
            return self._from_elsewhere(request) or await self._turn_away(request)
        except StorageError:
            return refusal_response(request, "The campaign cannot be read just now.", 507)

    def _from_elsewhere(self, request: Request) -> Response | None:
        reach, host = self._session.reach, request.headers.get("host", "")
        if not reach.allows_host(host):
            message = (
                f"This table does not answer to “{host[:80]}”. The GM can open it to the network, "
                "or set its public address, on the Players page."
            )
            return refusal_response(request, message, 403)
        origin = request.headers.get("origin")
        if origin is not None and not reach.allows_origin(origin, host):
            return refusal_response(request, "That request came from another site.", 403)
        return None

    async def _turn_away(self, request: Request) -> Response | None:
        request.state.campaign = self._session.campaign
        linked = request.query_params.get("key", "") if request.method == "GET" else ""
        seat_id, key = ("", "") if _is_open(request) else await self._identify(request, linked)
        request.state.seat_id, request.state.key = seat_id, key
        rate = self._gm_rate if seat_id == GM else self._rate
        if not rate.admits(seat_id or (request.client.host if request.client else "")):
            response = refusal_response(request, "Too many requests. Wait a moment.", 429)
            response.headers["Retry-After"] = "1"
            return response
        if _is_open(request):
            return None
        if not seat_id:
            response = refusal_response(request, _NO_KEY, 401)
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        if key == linked:
            return self._sign_in(request)
        if seat_id == GM:
            return _for_another_campaign(request)
        if _section(request) in _SEAT_SECTIONS:
            return _into_its_own_tab(request)
        if request.scope["path"] == "/" and wants_page(request):
            return RedirectResponse("/play", 303)
        return refusal_response(request, "That is only for the GM.", 403)

    async def _identify(self, request: Request, linked: str) -> tuple[str, str]:
        """Whose is the first key that opens anything, and that key. A tab has only its own seat."""
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            tab, keys = "", [bearer.strip()]
        else:
            tab = seat_of_tab(request) if _section(request) in _SEAT_SECTIONS else ""
            keys = kept_keys(request, tab, seat_first=_section(request) == "play")
        for key in filter(None, [linked, *keys]):
            owner = await self._owner(request, key)
            if owner and (key == linked or tab in ("", owner)):
                return owner, key
        return "", ""

    async def _owner(self, request: Request, key: str) -> str | None:
        if same_key(key, self._session.gm_key):
            return GM
        campaign = request.state.campaign
        return await promptly(campaign, lambda: seat_with_key(campaign, key))

    def _sign_in(self, request: Request) -> Response:
        """Trade a link's key for a cookie, so that it leaves the address bar."""
        path, reach = request.scope["path"], self._session.reach
        path = path if path in _LINK_PATHS else "/"
        if request.state.seat_id != GM and wants_page(request):
            path = with_seat(request, path if _section(request) in _SEAT_SECTIONS else "/play")
        response = RedirectResponse(path, 303)
        secure = reach.is_public(request.headers["host"]) and reach.public_url[:6] == "https:"
        keep_key(request, response, secure)
        return response


def _into_its_own_tab(request: Request) -> Response | None:
    """A seat's page goes to an address that names the seat."""
    is_page = request.method == "GET" and request.scope["path"] in _SEAT_PAGES
    by_cookie = request.state.key in request.cookies.values()
    if is_page and by_cookie and wants_page(request) and not request.query_params.get("seat"):
        return RedirectResponse(with_seat(request, request.scope["path"]), 303)
    return None


def _for_another_campaign(request: Request) -> Response | None:
    """The forms of the Campaigns page name their own files."""
    mark = request.headers.get("x-campaign")
    if mark and mark != mark_of(request.state.campaign) and _section(request) != "campaigns":
        return refusal_response(request, _OTHER_CAMPAIGN, 409)
    return None


def _is_open(request: Request) -> bool:
    return request.scope["path"] in _OPEN_PATHS or request.scope["path"].startswith("/static/")


def _section(request: Request) -> str:
    path: str = request.scope["path"]
    return path.removeprefix("/").partition("/")[0]


def _oversized(request: Request, limit: BodyLimit) -> Response | None:
    length = request.headers.get("content-length", "")
    if length.isdecimal() and (len(length) > 18 or int(length) > limit.most):
        return refusal_response(request, limit.refusal, 413)
    return None

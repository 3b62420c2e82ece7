"""The gate in front of every route: nothing passes without a key unless it is listed here."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from powerpatch.web.responses import refusal_response
from powerpatch.web.session import Session

_COOKIE = "powerpatch_key"
_OPEN_PATHS = ("/healthz", "/openapi.json")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Gate:
    def __init__(self, app: ASGIApp, session: Session) -> None:
        self._app = app
        self._session = session

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        await (self._turn_away(request) or self._app)(scope, receive, send_with_headers)
        if request.method == "POST":
            await self._session.announce_changes()

    def _turn_away(self, request: Request) -> Response | None:
        path = request.scope["path"]
        if path in _OPEN_PATHS or path.startswith("/static/"):
            return None
        origin = request.headers.get("origin")
        if origin and origin != f"http://{request.headers.get('host')}":
            return refusal_response(request, "That request came from another site.", 403)
        if self._is_gm(request.query_params.get("key", "")) and request.method == "GET":
            # Trade the link's key for a cookie, so that it leaves the address bar.
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, self._session.gm_key, 365 * 86400, httponly=True)
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_gm(bearer or request.cookies.get(_COOKIE, "")):
            return None
        return refusal_response(
            request, "Open the link that powerpatch printed, with its key.", 401
        )

    def _is_gm(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self._session.gm_key.encode())

"""Answers that are not pages."""

import os
import re
from contextlib import AbstractContextManager, ExitStack
from typing import BinaryIO
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from powerpatch.files.sheets.content import Paper
from powerpatch.files.sheets.rendering import render_sheet
from powerpatch.files.words import read_choice
from powerpatch.rules.characters.character import Character
from powerpatch.web.templating import draw

_SHEET_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)


def wants_page(request: Request) -> bool:
    """Whether a browser is navigating, rather than a script or a program calling."""
    return "text/html" in request.headers.get("accept", "")


def refusal_response(request: Request, message: str, status: int) -> Response:
    message = message.encode(errors="replace").decode()  # JSON can carry half a character
    if wants_page(request):
        return HTMLResponse(draw("refused.html", message=message), status)
    return JSONResponse({"error": message}, status)


def download_headers(file_name: str = "", disposition: str = "attachment") -> dict[str, str]:
    """With no `file_name`, the browser takes the last part of the URL."""
    if not file_name:
        return {"Content-Disposition": disposition}
    safe = quote(re.sub(r'[\\/:*?"<>|]', "_", file_name), errors="replace")
    return {
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{safe}",
        "Cache-Control": "no-store",
    }


class Download(StreamingResponse):
    """A file that is opened now, sent a piece at a time, and closed however the sending ends."""

    def __init__(self, opened: AbstractContextManager[BinaryIO], name: str, kind: str) -> None:
        self._open = ExitStack()
        file = self._open.enter_context(opened)
        headers = download_headers(name) | {"Content-Length": str(file.seek(0, os.SEEK_END))}
        file.seek(0)
        super().__init__(iter(lambda: file.read(2**20), b""), 200, headers, kind)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._open:
            await super().__call__(scope, receive, send)


def sheet_response(
    character: Character, suffix: str, paper: str, portrait: bytes | None
) -> Response:
    rendered = render_sheet(character, suffix, read_choice(Paper, paper, "paper"), portrait)
    shown = suffix in ("pdf", "html", "txt")
    headers = download_headers(f"{character.name}.{suffix}", "inline" if shown else "attachment")
    if rendered.media_type == "text/html":
        headers["Content-Security-Policy"] = _SHEET_POLICY  # its styles are inside it
    return Response(rendered.data, media_type=rendered.media_type, headers=headers)

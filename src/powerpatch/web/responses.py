"""Answers that are not pages."""

import re
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from powerpatch.web.templating import TEMPLATES


def wants_page(request: Request) -> bool:
    """Whether a browser is navigating, rather than a script or a program calling."""
    return "text/html" in request.headers.get("accept", "")


def refusal_response(request: Request, message: str, status: int) -> Response:
    message = message.encode(errors="replace").decode()  # JSON can carry half a character
    if wants_page(request):
        return HTMLResponse(TEMPLATES.get_template("refused.html").render(message=message), status)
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

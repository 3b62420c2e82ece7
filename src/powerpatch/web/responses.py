"""Answers that are not pages."""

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

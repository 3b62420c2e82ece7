"""The scripts, the stylesheet and the icon, which a browser need fetch only once."""

import hashlib
from importlib.resources import files

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# The system's own table of types is not to be trusted: Windows may call a script text.
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def _contents(folder: str) -> dict[str, bytes]:
    found = sorted((files("powerpatch.web") / folder).iterdir(), key=lambda file: file.name)
    return {file.name: file.read_bytes() for file in found}


_FILES = _contents("static") | {"style.css": b"\n".join(_contents("styles").values())}

# Where pages link to. It changes with any of the files, so what it held can be kept for good.
STATIC = f"/static/{hashlib.sha256(repr(_FILES).encode()).hexdigest()[:12]}"


async def _static_file(request: Request) -> Response:
    folder, _, name = request.scope["path"].rpartition("/")
    if name not in _FILES:
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"} if folder == STATIC else {}
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2])
    return Response(_FILES[name], headers=headers, media_type=media_type)


STATIC_ROUTE = Route("/static/{path:path}", _static_file)

"""Reading a submitted form. Fields that begin with `_` are about the request, not the command."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated, Any, TypedDict, TypeVar

from fastapi import Depends, Request
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, RedirectResponse, Response

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_FOLDER_FILES, MAX_INPUT_BYTES, MAX_PICTURE_BYTES
from powerpatch.campaign.campaign import Campaign, Receipt
from powerpatch.campaign.seats.player import SeatReceipt
from powerpatch.campaign.store.database import explained
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.campaign.summaries.seat import result_seen
from powerpatch.dice.questions import typed_rolls
from powerpatch.files.folders import FolderFile
from powerpatch.files.pictures import clean_picture
from powerpatch.rules.command import Command
from powerpatch.web.responses import wants_page

T = TypeVar("T")

_MAX_FIELDS = 20_000  # the fight setup has a row of fields for each of the cast


class Guards(TypedDict):
    revision: int | None
    request_id: str


@dataclass(frozen=True)
class Submission:
    request: Request
    pairs: list[tuple[str, str]]
    uploads: list[tuple[str, UploadFile]]

    def get(self, name: str) -> str:
        return self.sent(name) or ""

    def all(self, name: str) -> list[str]:
        return [text for key, text in self.pairs if key == name]

    def sent(self, name: str) -> str | None:
        """For a field that means one thing when it is blank, and another when it is left out."""
        return next(reversed(self.all(name)), None)

    def number(self, name: str) -> int:
        text = self.get(name).strip()
        if not (text.isascii() and text.isdecimal() and len(text) < 18):
            raise Refusal(f"“{name.strip('_')}” must be a whole number, not “{text[:40]}”.")
        return int(text)

    def files(self, name: str) -> list[FolderFile]:
        """Those that were chosen: a browser sends a nameless one for none."""
        sent = (file for key, file in self.uploads if key == name)
        return [FolderFile(file.filename, file.file.read) for file in sent if file.filename]

    def document(self) -> tuple[str, bytes]:
        """The name of the one `file`, and as much of it as a reader takes or refuses."""
        for file in self.files("file"):
            return file.path, file.read(MAX_INPUT_BYTES + 1)
        raise Refusal("Choose a file.")

    def picture(self, size: int) -> bytes | None:
        for file in self.files("picture"):
            return clean_picture(file.read(MAX_PICTURE_BYTES + 1), f"“{file.path[:80]}”", size)
        return None

    def load(self, shape: type[T], **unless_given: str) -> T:
        given = (pair for pair in self.pairs if pair[0][:1] not in ("_", ""))
        return codec.load_fields(shape, (*unless_given.items(), *given))

    @property
    def answers(self) -> dict[int, str]:
        """The fields that are named by a question's number."""
        return {int(key): text for key, text in self.pairs if key.isdecimal() and len(key) < 9}

    @property
    def guards(self) -> Guards:
        revision = self.number("_revision") if self.get("_revision") else None
        return {"revision": revision, "request_id": self.get("_request")}

    def check_previewed(self, mark: str) -> None:
        """A preview carries the mark of what it showed, so that nothing else is saved for it."""
        if self.get("previewed") not in ("", mark):
            raise Refusal("This is no longer what the preview showed. Look again, and then import.")

    def perform(
        self, campaign: Campaign, command: Command, then: str = "", **more: Any
    ) -> Response:
        """Carry out a command, with any real dice typed into `_dice` fields."""
        typed = typed_rolls(",".join(self.all("_dice")))
        return self.done(campaign.perform(command, dice=typed, **self.guards), then, **more)

    def done(self, receipt: Receipt | SeatReceipt, then: str = "", **more: Any) -> Response:
        return self.report(then, **result_of(receipt).as_data() | more)

    def report(self, then: str = "", **summary: Any) -> Response:
        """Report a saved change. The browser then goes to `then`, to `_then`, or stays."""
        then = then or self.get("_then")
        if not then.startswith("/") or then[1:2] in ("/", "\\") or not then.isprintable():
            then = ""
        if wants_page(self.request):
            return RedirectResponse(then or "/", 303)
        return JSONResponse({**summary, "then": then})


def result_of(receipt: Receipt | SeatReceipt) -> ResultSummary:
    return result_seen(receipt) if isinstance(receipt, SeatReceipt) else ResultSummary.of(receipt)


async def _submission(request: Request) -> AsyncIterator[Submission]:
    try:
        with explained(Path(gettempdir())):  # where a large upload is kept as it arrives
            form = await request.form(max_fields=_MAX_FIELDS, max_files=MAX_FOLDER_FILES + 1)
    except ClientDisconnect:
        raise Refusal("The form did not arrive whole. Try again.") from None
    pairs = [(name, text) for name, text in form.multi_items() if isinstance(text, str)]
    uploads = [(name, file) for name, file in form.multi_items() if isinstance(file, UploadFile)]
    try:
        yield Submission(request, pairs, uploads)
    finally:
        await form.close()


Form = Annotated[Submission, Depends(_submission)]

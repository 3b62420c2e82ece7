"""The campaign picker, with backups, export and import."""

import shutil
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, RedirectResponse

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import opened_export, what_is_left_out
from powerpatch.campaign.archive.filenames import SUFFIX, file_name
from powerpatch.campaign.chronicle.recaps import title_of
from powerpatch.campaign.chronicle.scenes import day_of
from powerpatch.campaign.store.database import StorageError, explained
from powerpatch.campaign.store.new_files import draft_beside
from powerpatch.web.forms import Form
from powerpatch.web.maintenance import Maintenance
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.responses import Download, wants_page
from powerpatch.web.session import OpenCampaign

MAX_IMPORT_BYTES = 2**30

router = APIRouter(prefix="/campaigns")
LINKS = [Link(80, "Campaigns", "/campaigns", "campaign")]


async def _maintenance(request: Request) -> Maintenance:
    maintenance: Maintenance = request.app.state.maintenance
    return maintenance


_Maintenance = Annotated[Maintenance, Depends(_maintenance)]


@router.get("")
def picker(request: Request, campaign: OpenCampaign, maintenance: _Maintenance) -> Response:
    current, left_out = campaign.path.resolve(), ""
    with suppress(StorageError):  # this page is where a lost file is put right
        left_out = what_is_left_out(campaign.path)
    listings = [library.describe(path) for path in library.known_paths()]
    return page(
        request,
        "campaigns/picker.html",
        listings=listings,
        removed=[library.describe(path) for path in library.removed_paths()],
        current=current,
        fault=campaign.database.fault,
        obstacle=campaign.database.obstacle(),
        backup_problem=maintenance.backup_problem,
        folder=library.data_folder().resolve(),
        day_of=day_of,
        left_out=left_out,
    )


@router.get("/backups")
def list_backups(file: str) -> Response:
    listing = library.describe(_listed(file))
    found = backups.backups_of(listing.path)
    return fragment("campaigns/backups.html", listing=listing, backups=found)


@router.post("/new")
def new(form: Form, maintenance: _Maintenance) -> Response:
    maintenance.switch_to(library.new_campaign(form.get("name")))
    return _done(form.request, then="/")


@router.post("/adventure")
def adventure(form: Form, maintenance: _Maintenance) -> Response:
    maintenance.switch_to(library.new_adventure())
    return _done(form.request, then="/")


@router.post("/open")
def choose(form: Form, maintenance: _Maintenance) -> Response:
    maintenance.switch_to(_listed(form.get("file")))
    return _done(form.request, then="/")


@router.post("/remove")
def remove(form: Form, campaign: OpenCampaign) -> Response:
    path = _listed(form.get("file"))
    name = library.describe(path).name
    if path == campaign.path.resolve():
        raise Refusal(f"“{name}” is open now. Open another first.")
    library.remove(path)
    return _done(form.request, f"Removed “{name}”. You can put it back, under Removed.")


@router.post("/put-back")
def put_back(form: Form) -> Response:
    path = library.put_back(_listed(form.get("file"), library.removed_paths))
    return _done(form.request, f"Put “{library.describe(path).name}” back.")


@router.post("/backup")
def back_up(form: Form) -> Response:
    backups.back_up(_listed(form.get("file")))
    return _done(form.request, "Backed up.")


@router.post("/restore")
def restore(form: Form, maintenance: _Maintenance) -> Response:
    path = _listed(form.get("file"))
    backup = backups.find_backup(path, form.get("backup"))
    restored = backups.restore(path, backup.path)
    campaign = maintenance.session.campaign
    if campaign.database.fault or (restored != path and path == campaign.path.resolve()):
        maintenance.switch_to(restored)
    kept = "What it replaced is now a backup." if restored == path else f"It is in {restored.name}."
    return _done(form.request, f"Restored the backup of {backup.when}. {kept}")


@router.get("/export")
def export(campaign: OpenCampaign, everything: bool = False) -> Response:
    name = file_name(title_of(campaign), f"-everything{SUFFIX}" if everything else SUFFIX)
    return Download(opened_export(campaign.path, everything), name, "application/vnd.sqlite3")


@router.post("/import")
async def import_file(request: Request) -> Response:
    """The parser spools the upload to disk as it arrives."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise Refusal("Choose an exported campaign to import.")
    try:
        with explained(library.data_folder()):
            form = await MultiPartParser(request.headers, _body(request), max_files=1).parse()
    except (MultiPartException, ClientDisconnect):
        raise Refusal("The upload did not arrive whole. Try again.") from None
    try:
        upload = form.get("file")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise Refusal("Choose an exported campaign to import.")
        name = await run_in_threadpool(_import, upload.file, upload.filename[:200])
    finally:
        await form.close()
    return _done(request, f"Imported “{name}”.")


async def _body(request: Request) -> AsyncGenerator[bytes, None]:
    too_big = HTTPException(
        413, f"The file is too big: the limit is {MAX_IMPORT_BYTES >> 20:,} MB."
    )
    if int(request.headers.get("content-length", 0)) > MAX_IMPORT_BYTES:
        raise too_big
    received = 0
    async for chunk in request.stream():
        if (received := received + len(chunk)) > MAX_IMPORT_BYTES:
            raise too_big
        yield chunk


def _import(upload: BinaryIO, name: str) -> str:
    with draft_beside(library.data_folder() / file_name(name)) as draft:
        with draft.open("wb") as file:
            shutil.copyfileobj(upload, file)
        try:
            return library.describe(library.import_campaign(draft, Path(name).stem)).name
        except StorageError as error:
            if str(draft) in str(error):
                raise Refusal(str(error).replace(str(draft), name)) from None
            raise


def _listed(file: str, among: Callable[[], list[Path]] = library.known_paths) -> Path:
    """A page can name only the files that the picker shows."""
    for path in among():
        if str(path) == file:
            return path
    raise Refusal("That campaign is no longer in the list.")


def _done(request: Request, text: str = "", then: str = "") -> Response:
    if wants_page(request):
        return RedirectResponse(then or "/campaigns", 303)
    return JSONResponse({"text": text, "then": then})

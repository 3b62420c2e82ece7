"""The campaign picker, with backups, export and import."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import opened_export, what_is_left_out
from powerpatch.campaign.archive.library import SUFFIX, file_name
from powerpatch.campaign.chronicle.recaps import title_of
from powerpatch.campaign.chronicle.scenes import day_of
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.new_files import draft_beside
from powerpatch.web.forms import Form
from powerpatch.web.maintenance import Maintenance
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.responses import Download
from powerpatch.web.session import OpenCampaign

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
    return form.report("/")


@router.post("/adventure")
def adventure(form: Form, maintenance: _Maintenance) -> Response:
    maintenance.switch_to(library.new_adventure())
    return form.report("/")


@router.post("/open")
def choose(form: Form, maintenance: _Maintenance) -> Response:
    maintenance.switch_to(_listed(form.get("file")))
    return form.report("/")


@router.post("/remove")
def remove(form: Form, campaign: OpenCampaign) -> Response:
    path = _listed(form.get("file"))
    name = library.describe(path).name
    if path == campaign.path.resolve():
        raise Refusal(f"“{name}” is open now. Open another first.")
    library.remove(path)
    return form.report(text=f"Removed “{name}”. You can put it back, under Removed.")


@router.post("/put-back")
def put_back(form: Form) -> Response:
    path = library.put_back(_listed(form.get("file"), library.removed_paths))
    return form.report(text=f"Put “{library.describe(path).name}” back.")


@router.post("/backup")
def back_up(form: Form) -> Response:
    backups.back_up(_listed(form.get("file")))
    return form.report(text="Backed up.")


@router.post("/restore")
def restore(form: Form, maintenance: _Maintenance) -> Response:
    path = _listed(form.get("file"))
    backup = backups.find_backup(path, form.get("backup"))
    restored = backups.restore(path, backup.path)
    campaign = maintenance.session.campaign
    if campaign.database.fault or (restored != path and path == campaign.path.resolve()):
        maintenance.switch_to(restored)
    kept = "What it replaced is now a backup." if restored == path else f"It is in {restored.name}."
    return form.report(text=f"Restored the backup of {backup.when}. {kept}")


@router.get("/export")
def export(campaign: OpenCampaign, everything: bool = False) -> Response:
    name = file_name(title_of(campaign), f"-everything{SUFFIX}" if everything else SUFFIX)
    return Download(opened_export(campaign.path, everything), name, "application/vnd.sqlite3")


@router.post("/import")
def import_file(form: Form) -> Response:
    if not (files := form.files("file")):
        raise Refusal("Choose an exported campaign to import.")
    name = files[0].path[:200]
    with draft_beside(library.data_folder() / file_name(name)) as draft:
        with draft.open("wb") as file:
            while piece := files[0].read(2**20):
                file.write(piece)
        try:
            path = library.import_campaign(draft, Path(name).stem)
        except StorageError as error:
            if str(draft) in str(error):
                raise Refusal(str(error).replace(str(draft), name)) from None
            raise
    return form.report(text=f"Imported “{library.describe(path).name}”.")


def _listed(file: str, among: Callable[[], list[Path]] = library.known_paths) -> Path:
    """A page can name only the files that the picker shows."""
    for path in among():
        if str(path) == file:
            return path
    raise Refusal("That campaign is no longer in the list.")

"""A folder of notes, in and out."""

from io import BytesIO

from fastapi import APIRouter, Request, Response

from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.limits import MAX_FOLDER_BYTES
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes import importing
from powerpatch.campaign.notes.exporting import LEFT_OUT, export_notes
from powerpatch.campaign.notes.note import notes_by_the_gm
from powerpatch.files.folders import as_file_name, files_in_zip, zipped
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment, page
from powerpatch.web.responses import download_headers
from powerpatch.web.session import OpenCampaign

router = APIRouter(prefix="/notes")


@router.get("/import")
def import_page(request: Request, campaign: OpenCampaign) -> Response:
    has_notes = bool(campaign.consult(notes_by_the_gm))
    return page(
        request,
        "notes/transfer.html",
        has_notes=has_notes,
        left_out=LEFT_OUT,
        limits=importing.FOLDER_LIMITS,
        suffixes=(*importing.NOTE_SUFFIXES, *importing.PICTURE_SUFFIXES),
        most_bytes=MAX_FOLDER_BYTES,
    )


@router.post("/import/preview")
def preview(form: Form, campaign: OpenCampaign) -> Response:
    found = _read(form, campaign)
    return fragment("notes/import_preview.html", found=found, mark=fingerprint(found.notes))


@router.post("/import")
def save(form: Form, campaign: OpenCampaign) -> Response:
    found = _read(form, campaign)
    form.check_previewed(fingerprint(found.notes))
    return form.done(found.save(campaign, form.guards["request_id"]), then="/notes")


@router.get("/export")
def export(campaign: OpenCampaign) -> Response:
    folder = campaign.consult(export_notes)
    name, files = f"{campaign.path.stem} notes", folder.files
    if folder.remarks:
        files["About this export.txt"] = "\n".join(folder.remarks).encode()
    data = zipped(files, as_file_name(name))
    return Response(data, media_type="application/zip", headers=download_headers(f"{name}.zip"))


def _read(form: Form, campaign: Campaign) -> importing.FolderImport:
    files = form.files("files")  # each is named by its path inside the folder
    if len(files) == 1 and files[0].path.lower().endswith(".zip"):
        files = list(files_in_zip(BytesIO(files[0].read(MAX_FOLDER_BYTES))))
    kept = campaign.consult(importing.notes_by_path)
    return importing.read_folder(files, kept, bool(form.get("replace")))

"""Characters in and out: import with a preview, export, and sheets."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.limits import MAX_INPUT_BYTES
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.imports import Existing, IncomingCharacter, arrivals, saving
from powerpatch.campaign.cast.members import MEMBERS, active_members
from powerpatch.campaign.notes.artwork import portrait_data
from powerpatch.files.characters import Format, export, import_bytes
from powerpatch.files.imported import Imported
from powerpatch.files.problems import Gathering, Problems
from powerpatch.files.sheets.content import sheet_content
from powerpatch.files.sheets.rendering import MEDIA_TYPES
from powerpatch.files.text import check_size
from powerpatch.files.untagged import USES
from powerpatch.files.words import read_choice
from powerpatch.rules.characters.traits import Role
from powerpatch.web.building.power_questions import answered, questions
from powerpatch.web.forms import Form, Submission
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.responses import download_headers, sheet_response
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(80, "Import and export", "/cast/import", "campaign")]

_ALWAYS_PREVIEWED = 30  # past these, only characters with a remark are shown
_MOST_PREVIEWED = 300
_ENCODINGS = {
    "windows-1250": "Central European (Windows)",
    "windows-1251": "Cyrillic (Windows)",
    "windows-1253": "Greek (Windows)",
    "windows-1254": "Turkish (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp850": "Western (DOS)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}


@router.get("/cast/import")
def import_page(request: Request, campaign: OpenCampaign) -> Response:
    size = len(campaign.consult(active_members))
    return page(request, "transfer.html", cast_size=size, encodings=_ENCODINGS)


@router.post("/cast/import/preview")
def preview(form: Form, campaign: OpenCampaign) -> Response:
    imported: Sequence[Imported]
    try:
        imported, problems = _read(form), []
    except Problems as refusal:
        imported, problems = refusal.sound, str(refusal).split("\n")
    unanswered = _arrivals(form, imported, campaign)
    found = answered(form, unanswered)
    shown = [each for at, each in enumerate(found) if at < _ALWAYS_PREVIEWED or each.remarks]
    return fragment(
        "transfer_preview.html",
        found=len(found),
        saving=sum(not each.skipped for each in found),
        replacing=sum(bool(each.replaces) for each in found),
        problems=problems,
        passed_over=[text for each in imported for text in each.passed_over],
        questions=list(questions(form, unanswered).values()),
        uses={key: use.title for key, use in USES.items()},
        fingerprint=fingerprint(saving(found)),
        remarked=sum(bool(each.remarks) for each in found),
        cards=[(each, sheet_content(each.character)) for each in shown[:_MOST_PREVIEWED]],
    )


@router.post("/cast/import")
def save(form: Form, campaign: OpenCampaign) -> Response:
    found = answered(form, _arrivals(form, _read(form), campaign))
    form.check_previewed(fingerprint(saving(found)))
    return form.perform(campaign, saving(found), then="/cast")


@router.get("/cast/export")
def export_cast(campaign: OpenCampaign, format: str = "yaml", archived: bool = False) -> Response:
    form = read_choice(Format, format, "format")
    with campaign.read() as (records, _):
        members = records.all(MEMBERS) if archived else active_members(records)
    data = export([member.character for member in members.values()], form)
    headers = download_headers(f"{campaign.path.stem} cast.{form}")
    return Response(data, media_type=MEDIA_TYPES.get(form, "text/csv"), headers=headers)


@router.get("/cast/{id}/sheet.{suffix}")
def sheet(id: str, suffix: str, campaign: OpenCampaign, paper: str = "a4") -> Response:
    with campaign.read() as (records, _):
        character = records.get(MEMBERS, id).character
        portrait = portrait_data(records, id)
    return sheet_response(character, suffix, paper, portrait)


def _read(form: Submission) -> list[Imported]:
    role = read_choice(Role, form.get("role"), "role") if form.get("role") else None
    encoding, gathering = form.get("encoding") or None, Gathering()
    uploads = [(file.path, file.read(MAX_INPUT_BYTES + 1)) for file in form.files("files")]
    check_size(b"".join(data for _, data in uploads))
    for name, data in uploads:
        with gathering.at(name):
            gathering.sound += import_bytes(data, name, encoding, role)
    if form.get("text").strip():
        with gathering.at("The pasted text" if uploads else ""):
            gathering.sound += import_bytes(form.get("text").encode(errors="replace"), role=role)
    gathering.refuse_any()
    return gathering.sound


def _arrivals(
    form: Submission, imported: Sequence[Imported], campaign: Campaign
) -> list[IncomingCharacter]:
    cast = campaign.consult(active_members)
    choice = read_choice(Existing, form.get("existing") or "add", "choice")
    return list(arrivals(imported, cast, choice))

"""The chronicle and the recap, for the GM and for a seat."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.library import file_name
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.chapters import open_chronicle
from powerpatch.campaign.chronicle.recaps import markdown_recap, title_of
from powerpatch.campaign.chronicle.scenes import chronicle_path
from powerpatch.campaign.notes.readings import notes_linking_to
from powerpatch.campaign.seats.player import Player
from powerpatch.narration.stories import Card
from powerpatch.web.comics import comic_recap, pictures_in
from powerpatch.web.rendering import Link, page, seat_page
from powerpatch.web.responses import download_headers
from powerpatch.web.session import OpenCampaign, SeatedPlayer

router = APIRouter()
LINKS = [Link(35, "Chronicle", "/chronicle")]

_PAGE_SIZE = 10  # scenes

Earlier = Annotated[int, Query(ge=0)]  # pages back from the latest


@router.get("/chronicle")
def contents(
    request: Request, campaign: OpenCampaign, earlier: Earlier = 0, players: bool = False
) -> Response:
    """With `players`, the GM sees it as they do."""
    shown = _contents(campaign, players, earlier)
    return page(request, "chronicle/contents.html", **shown, **_for_the_gm(players))


@router.get("/chronicle/recap")
def recap_page(campaign: OpenCampaign, since: str = "", players: bool = False) -> Response:
    return _comic(campaign, players, since, "/chronicle")


@router.get("/campaigns/recap")
def download_recap(
    campaign: OpenCampaign,
    since: str = "",
    working: bool = False,
    players: bool = False,
    form: str = "",
) -> Response:
    """`form` is `comic`, `story` or `blows`; by default, as for `campaign recap`."""
    if form == "comic":
        text, suffix, kind = comic_recap(campaign, players, _day(since)), ".html", "text/html"
    else:
        blows = form == "blows" if form else not players
        text = markdown_recap(campaign, players, _day(since), blows, working)
        suffix, kind = ".md", "text/markdown"
    headers = download_headers(file_name(title_of(campaign), suffix))
    return Response(text.encode(errors="replace"), 200, headers, kind)


@router.get("/chronicle/{address}")
def chapter(
    address: str, request: Request, campaign: OpenCampaign, players: bool = False
) -> Response:
    shown = _chapter(campaign, players, address)
    title, path = shown["chapter"].title, chronicle_path(address)
    shown["linking"] = [] if players else campaign.consult(notes_linking_to, title, path)
    return page(request, "chronicle/chapter.html", **shown, **_for_the_gm(players))


@router.get("/play/chronicle")
def seats_contents(request: Request, player: SeatedPlayer, earlier: Earlier = 0) -> Response:
    shown = _contents(request.state.campaign, True, earlier)
    return _for_a_seat(player, "chronicle/contents.html", shown)


@router.get("/play/chronicle/recap")
def seats_recap(request: Request, player: SeatedPlayer, since: str = "") -> Response:
    return _comic(request.state.campaign, True, since, f"/play/chronicle?seat={player.seat_id}")


@router.get("/play/chronicle/{address}")
def seats_chapter(address: str, request: Request, player: SeatedPlayer) -> Response:
    shown = _chapter(request.state.campaign, True, address)
    with player.look() as sight:
        shown["linking"] = [note for note in sight.notes if note.links_to(shown["chapter"].title)]
    return _for_a_seat(player, "chronicle/chapter.html", shown)


def _contents(campaign: Campaign, for_players: bool, earlier: int) -> dict[str, Any]:
    with open_chronicle(campaign, for_players) as chronicle:
        last_page = max(len(chronicle.scenes) - 1, 0) // _PAGE_SIZE
        earlier = min(earlier, last_page)
        end = len(chronicle.scenes) + 1 - earlier * _PAGE_SIZE
        chapters = chronicle.chapters(range(end - _PAGE_SIZE if earlier < last_page else 0, end))
        pictures = pictures_in(chronicle, chapters)
    return {"chapters": chapters, "pictures": pictures, "earlier": earlier, "last_page": last_page}


def _chapter(campaign: Campaign, for_players: bool, address: str) -> dict[str, Any]:
    with open_chronicle(campaign, for_players) as chronicle:
        number, scenes = chronicle.number_of(address), chronicle.scenes
        [found] = (one for one in chronicle.chapters([number]) if one.address == address)
        cards = [Card(p.entry.id, p.story, []) for p in chronicle.passages(number)[address]]
        before = scenes[: number - 1 if found.is_scene else number]
        return {
            "chapter": found,
            "pictures": pictures_in(chronicle, [found]),
            "cards": [card for card in cards if not card.is_blank],
            "previous": before[-1] if before else None,
            "next": scenes[number] if number < len(scenes) else None,
            "earlier": min(len(scenes) - number, max(len(scenes) - 1, 0)) // _PAGE_SIZE,
        }


def _comic(campaign: Campaign, for_players: bool, since: str, way_back: str) -> Response:
    text = comic_recap(campaign, for_players, _day(since), way_back)
    return Response(text.encode(errors="replace"), media_type="text/html")


def _for_the_gm(as_players: bool) -> dict[str, Any]:
    return {"seat": None, "root": "", "query": {"players": "true"} if as_players else {}}


def _for_a_seat(player: Player, template: str, shown: dict[str, Any]) -> Response:
    query = {"seat": player.seat_id}
    return seat_page(player, template, live=True, root="/play", query=query, **shown)


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refusal(f"Write the first day as YYYY-MM-DD, not “{text[:40]}”.") from None

"""Pages, and the menu that leads to them."""

from dataclasses import dataclass
from typing import Any, Literal

from starlette.requests import Request
from starlette.responses import HTMLResponse

from powerpatch.campaign.profile import PROFILE
from powerpatch.campaign.seats.player import Player
from powerpatch.web.news import news_for_the_gm
from powerpatch.web.session import mark_of
from powerpatch.web.templating import TEMPLATES


@dataclass(frozen=True, order=True)
class Link:
    """An entry in the menu. A campaign that opens on an add-on hides the `powergame` groups."""

    order: int
    title: str
    path: str
    group: Literal["powergame", "powergame-tools", "add-ons", "campaign"] = "powergame"
    with_add_ons: bool = False  # it stays even then


def page(request: Request, template: str, /, **context: Any) -> HTMLResponse:
    """A whole page of the GM's, whose template extends `base.html`."""
    campaign = request.state.campaign
    with campaign.read() as (records, _):
        profile, news = records.one(PROFILE), news_for_the_gm(records)
    return fragment(
        template,
        profile=profile,
        news=news,
        campaign_name=profile.name or campaign.path.stem,
        campaign_mark=mark_of(campaign),
        links=request.app.state.links,
        discord=request.app.state.relay.status,
        path=request.url.path,
        live=request.method == "GET",
        **context,
    )


def seat_page(player: Player, template: str, /, **context: Any) -> HTMLResponse:
    """A whole page of a player's, whose template extends `play/frame.html`."""
    with player.look() as sight:
        seat, campaign_name = sight.seat, sight.campaign_name
    return fragment(template, seat=seat, campaign_name=campaign_name, **context)


def fragment(template: str | list[str], /, **context: Any) -> HTMLResponse:
    """Of several templates, the first that exists."""
    names = [template] if isinstance(template, str) else template
    return HTMLResponse(TEMPLATES.select_template(names).render(context))

"""The recap as one page of a comic, which holds its own pictures and needs no server."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from importlib.resources import files

from markupsafe import Markup

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.chapters import Chapter, Chronicle, open_chronicle
from powerpatch.campaign.chronicle.recaps import day_in_words, recapped
from powerpatch.campaign.store.pictures import media_type, name_of
from powerpatch.files.pictures import clean_picture
from powerpatch.web.templating import TEMPLATES

_THUMBNAIL = 240  # pixels, which is enough to print one at 2 cm
_STYLES = ("0-theme.css", "chronicle.css")

TEMPLATES.filters["day_in_words"] = day_in_words


def comic_recap(
    campaign: Campaign, for_players: bool, since: date | None = None, way_back: str = ""
) -> str:
    """With a `way_back` to the table it is for the table to serve, and otherwise for a file."""
    with open_chronicle(campaign, for_players) as chronicle:
        chapters = recapped(chronicle, since)
        pictures = pictures_in(chronicle, chapters)
    folder = files("powerpatch.web") / "styles"
    styles = "" if way_back else "".join((folder / name).read_text("utf-8") for name in _STYLES)
    return TEMPLATES.get_template("chronicle/comic.html").render(
        title=chronicle.title,
        for_players=for_players,
        chapters=chapters,
        pictures=pictures,
        since=since,
        styles=Markup(styles),
        way_back=way_back,
    )


def pictures_in(chronicle: Chronicle, chapters: Sequence[Chapter]) -> dict[str, str]:
    """Each as a small `data:` address, by name: a seat is served only those of the present."""
    names = [one.face for c in chapters for figures in c.sides.values() for one in figures]
    names += (handout.image for chapter in chapters for handout in chapter.handouts)
    found = {name: chronicle.picture(name) for name in dict.fromkeys(names) if name}
    return {name: _thumbnail(data) for name, data in found.items() if data}


@lru_cache(maxsize=64)
def _thumbnail(data: bytes) -> str:
    small = clean_picture(data, "A picture in the recap", _THUMBNAIL)
    return f"data:{media_type(name_of(small))};base64,{b64encode(small).decode()}"

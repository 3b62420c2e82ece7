"""The builder on a player's phone. A new hero, or a change to one, goes to the GM for approval."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from powerpatch.campaign.seats.seat import PlayerSeat, new_key
from powerpatch.web.building.builder import Builder, finished_character
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.building.hero_form import as_json, character_draft, renames_in
from powerpatch.web.forms import Form
from powerpatch.web.rendering import fragment
from powerpatch.web.session import SeatedPlayer

router = APIRouter()


@router.api_route("/play/builder", methods=["GET", "POST"])
def build(form: Form, player: SeatedPlayer, hero: str = "") -> Response:
    """`hero` is the id of the one to change."""
    with player.look() as sight:
        seat, campaign_name = sight.seat, sight.campaign_name
        if hero:
            sight.check_may_change(hero)
        query = f"?{urlencode({'hero': hero})}" if hero else ""
        builder = Builder(
            f"/play/builder{query}",
            f"/play/builder/save{query}",
            sight.settings,
            sight.races,
            original=sight.build_of(hero) if hero else None,
            save_label="Send to the GM",
            chooses_role=False,
        )
    if hero != seat.hero_being_changed:  # what it has sent is another matter
        seat = seat.without_hero()
    builder = builder.showing(form.pairs or _as_sent(seat))
    if not hero and not builder.draft.text("mark"):
        builder.draft.fill({"mark": new_key()})
    return fragment("play/builder.html", builder=builder, seat=seat, campaign_name=campaign_name)


@router.post("/play/builder/save")
def send(form: Form, player: SeatedPlayer, hero: str = "") -> Response:
    if not hero:
        player.offer_hero(finished_character(form.pairs), form.get("mark"))
        return form.report("/play")
    with player.look() as sight:
        sight.check_may_change(hero)
        now = sight.build_of(hero)
    renames = renames_in(FormDraft.posted(form.pairs))
    player.propose_change(hero, finished_character(form.pairs, now), renames, now)
    return form.report("/play")


@router.post("/play/builder/withdraw")
def withdraw(form: Form, player: SeatedPlayer) -> Response:
    player.withdraw_hero()
    return form.report()


def _as_sent(seat: PlayerSeat) -> list[tuple[str, str]]:
    """Each power remembers its name in the cast, so that its advancement follows it."""
    if seat.hero is None:
        return []
    draft = character_draft(seat.hero).fill({"mark": seat.hero_draft})
    draft.fill({"begun": seat.hero_begun_from and as_json(seat.hero_begun_from)})
    if seat.hero_renames is not None:
        was = {now: then for then, now in seat.hero_renames.items()}
        for row in draft.rows("powers"):
            row.fill({"was": was.get(row.text("name"), "")})
    return list(draft.pairs())

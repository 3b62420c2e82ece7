"""The player's page and the shared TV. Nothing here reads the campaign except through a seat."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from powerpatch.base.errors import Refusal
from powerpatch.campaign.seats.approvals import standing_proposal
from powerpatch.campaign.seats.permits import permitted, vetted
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.proposals import describe
from powerpatch.campaign.seats.seat import Forbidden
from powerpatch.campaign.seats.sight import Sight
from powerpatch.narration.scenes.moves import moves_of
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.stunts import TryStunt
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.web.calls import answers_to_all, roll_asked_of
from powerpatch.web.fight.attack_form import AttackForm
from powerpatch.web.fight.outlook import outlook_from_a_seat, plainly
from powerpatch.web.forms import Form
from powerpatch.web.haste import promptly
from powerpatch.web.history import history_seen
from powerpatch.web.news import news_for_a_seat
from powerpatch.web.rendering import fragment
from powerpatch.web.responses import sheet_response
from powerpatch.web.seat_view import actions_open_to, own_sheet, table_view
from powerpatch.web.session import Caller, SeatedPlayer

router = APIRouter()

_CARDS, _MOST_CARDS, _TV_CARDS = 12, 500, 3


@router.get("/play")
async def play(request: Request, player: SeatedPlayer, cards: int = _CARDS) -> Response:
    return await promptly(
        request.state.campaign, lambda: _seats_page(player, cards), cards <= _CARDS
    )


def _seats_page(player: Player, cards: int) -> Response:
    with player.look() as sight:
        if sight.seat.watches:
            return RedirectResponse("/tv", 303)
        view = table_view(sight, min(max(cards, 1), _MOST_CARDS))
        fight, seat = sight.stage, sight.seat
        sheets = [own_sheet(sight, own) for own in sight.characters]
        called = roll_asked_of(sight)
        news = news_for_a_seat(sight, view["downtime"] or view["history"])
        builds = {
            o.id: sight.may_change(o.id) for o in sight.characters if sight.has_build_of(o.id)
        }
        its_own = [sheet for sheet in sheets if not sight.has_lost(sheet.who.id)]
    turn = next((sheet for sheet in its_own if fight.is_acting(sheet.who)), None)
    proposal = standing_proposal(seat, view["fight"])
    waits = proposal or view["history"].paused or not fight.turn
    return fragment(
        "play/page.html",
        **view,
        seat=seat,
        called=called,
        news=news,
        builds=builds,
        sheets=sheets,
        turn=turn,
        form=turn and AttackForm(fight, turn.who, seated=True),
        moves=moves_of(fight, turn.who) if turn and not waits else None,
        proposal=proposal and describe(proposal, fight),
        more_cards=cards * 4 if len(view["history"].cards) == cards else None,
    )


@router.get("/play/news")
def news(player: SeatedPlayer) -> Response:
    """For a player's other pages, which do not carry it."""
    with player.look() as sight:
        history = history_seen(sight, sight.scope, 1)
        news = [] if sight.seat.watches else news_for_a_seat(sight, history)
    return fragment("news.html", news=news)


@router.get("/tv")
def tv(caller: Caller) -> Response:
    """The same for every key, so that the GM's own browser can drive a second screen."""
    viewer = caller if isinstance(caller, Player) else Player(caller, "")
    with viewer.look(as_onlooker=True) as sight:
        view = table_view(sight, _TV_CARDS, watched=True)
        answers = answers_to_all(sight)
        return fragment("play/tv.html", call=sight.call, answers=answers, **view)


@router.get("/play/fight/combatants/{who}")
def actions(who: str, player: SeatedPlayer) -> Response:
    with player.look() as sight:
        _, actor = _own(sight, who)
        return fragment("play/actions.html", actor=actor, actions=actions_open_to(sight, actor))


@router.get("/play/fight/combatants/{who}/{name}")
def action(request: Request, who: str, name: str, player: SeatedPlayer) -> Response:
    with player.look() as sight:
        fight, actor = _own(sight, who)
        chosen = next((a for a in actions_open_to(sight, actor) if a.name == name), None)
    if chosen is None:
        raise Refusal(f"{actor.label} cannot do that now.")
    return chosen.dialog(fight, actor, routes="/play", given=request.query_params)


@router.post("/play/fight/odds/{kind}")
def odds(kind: str, form: Form, player: SeatedPlayer) -> Response:
    """Only the player's own side of an attack: its chances would give the target's ratings away."""
    with player.look() as sight:
        command, fight = vetted(form.load(permitted(kind)), sight), sight.stage
    seen = None
    if isinstance(command, MakeAttack | UsePower | TryStunt):
        seen = outlook_from_a_seat(*plainly(command, fight))
    return fragment("play/own_side.html", seen=seen)


@router.post("/play/withdraw")
def withdraw(form: Form, player: SeatedPlayer) -> Response:
    player.withdraw()
    return form.report()


def _own(sight: Sight, who: str) -> tuple[Fight, Combatant]:
    if not sight.owns(who):
        raise Forbidden("That is not one of your characters.")
    if who not in sight.stage:
        raise Refusal("That character is not in the fight.")
    return sight.stage, sight.stage[who]


@router.get("/play/sheets/{who}/sheet.{suffix}")
def sheet(who: str, suffix: str, player: SeatedPlayer, paper: str = "a4") -> Response:
    with player.look() as sight:
        character, portrait = sight.build_of(who), sight.artwork.portraits.get(who)
        picture = sight.picture(portrait) if portrait else None
    return sheet_response(character, suffix, paper, picture)

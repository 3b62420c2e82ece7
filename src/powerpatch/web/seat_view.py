"""What the player's page and the TV show. All of it comes from a `Sight`."""

from functools import cache, lru_cache
from typing import Any

from powerpatch.addons.virtual.commands import VIRTUAL
from powerpatch.base.cache_keys import Same, cache_by_identity
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.campaign.play.downtime import DOWNTIME
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.sight import Sight
from powerpatch.narration.roster import Chip, chips_of, effect_chip, stranger_chips, verdict_on
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.web.fight.dialogs import CloseUp, FightAction, all_actions
from powerpatch.web.fight.roster import roster_of
from powerpatch.web.history import history_seen
from powerpatch.web.templating import draw, macros_of

_NO_FIGHT: dict[str, Any] = {"roster": "", "objectives": "", "map": "", "verdict": ""}


def table_view(sight: Sight, cards: int, watched: bool = False) -> dict[str, Any]:
    fight = sight.fight
    last_vote, art = sight.cards(VIRTUAL, 1), sight.artwork
    drawn = _drawn(Same(fight), sight.known, art, watched) if fight else _NO_FIGHT
    if lineup := sight.lineup:
        drawn = drawn | {
            "roster": draw("play/lineup.html", lineup=lineup),
            "objectives": "",
            "map": "",
        }
    return drawn | {
        "live": True,
        "campaign_name": sight.campaign_name,
        "fight": fight,
        "lineup": lineup,
        "art": art,
        "shown": sight.shown_note,
        "history": history_seen(sight, FIGHT, cards),
        "downtime": None if sight.scope == FIGHT else history_seen(sight, DOWNTIME, 4),
        "ballot": sight.ballot,
        "last_vote": last_vote[0].story.action.text if last_vote else "",
    }


def actions_open_to(sight: Sight, actor: Combatant) -> list[FightAction]:
    """Those of the fight screen's actions that a player may take now."""
    stage = sight.stage
    if sight.has_lost(actor.id) or actor.id not in stage:
        return []
    offered = _granted(sight.has_in_thrall(actor.id), stage.is_under_way, stage.is_acting(actor))
    return [action for action in offered if action.applies(stage, actor)]


@cache
def _granted(to_a_thrall: bool, in_a_fight: bool, in_turn: bool) -> list[FightAction]:
    def is_open(action: FightAction) -> bool:
        permit = PERMITS.get(action.command.kind)
        if permit is None or (permit.personal and to_a_thrall):
            return False
        return permit.any_time or in_turn if in_a_fight else action.command.works_between_fights

    return list(filter(is_open, all_actions().values()))


def own_sheet(sight: Sight, own: Combatant) -> CloseUp:
    """The same object for as long as nothing in it changes, so that it is drawn only once."""
    chips, actions = chips_for(sight.stage, own), actions_open_to(sight, own)
    return _close_up(own, tuple(chips), tuple(actions))


_close_up = cache_by_identity(CloseUp)


def chips_for(fight: Fight, who: Combatant, known: bool = True) -> list[Chip]:
    effects = [effect_chip(active, tells_its_level=False) for active in who.status.effects]
    return (chips_of if known else stranger_chips)(fight, who) + effects


@lru_cache(maxsize=8)
def _drawn(seen: Same[Fight], known: frozenset[str], art: Artwork, watched: bool) -> dict[str, Any]:
    """Most seats see the same fight, so they share its drawing."""
    fight = seen.value
    roster = roster_of(fight, art, lambda fight, who: chips_for(fight, who, who.id in known))
    drawn = {"roster": draw("play/roster.html", roster=roster), "verdict": verdict_on(fight)}
    if not fight.ended:
        drawn["objectives"] = macros_of("map/objectives.html").objectives(fight)
        if fight.map.zones:
            board = macros_of("map/board.html").board
            drawn["map"] = board(fight, art, routes="/play", watched=watched)
    return _NO_FIGHT | drawn

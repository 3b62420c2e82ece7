"""What the player's page and the TV show. All of it comes from a `Sight`."""

from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from powerpatch.addons.virtual.commands import VIRTUAL
from powerpatch.base.cache_keys import Same, cache_by_identity
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.campaign.play.downtime import DOWNTIME
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.sight import Sight
from powerpatch.narration.roster import Chip, chips_of, effect_chip, stranger_chips, verdict_on
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.web.fight.close_up import CloseUp
from powerpatch.web.fight.dialogs import FightAction, all_actions
from powerpatch.web.fight.roster import roster_of
from powerpatch.web.history import history_seen
from powerpatch.web.templating import TEMPLATES


def table_view(sight: Sight, cards: int, watched: bool = False) -> dict[str, Any]:
    fight = sight.fight
    last_vote, art = sight.cards(VIRTUAL, 1), sight.artwork
    if lineup := sight.lineup:
        roster = Markup(TEMPLATES.get_template("play/lineup.html").render(lineup=lineup))
    else:
        roster = _roster(Same(fight), sight.known, art) if fight else Markup()
    scene = fight if fight and not (fight.ended or lineup) else None
    return {
        "live": True,
        "campaign_name": sight.campaign_name,
        "fight": fight,
        "lineup": lineup,
        "roster": roster,
        "objectives": _objectives(Same(scene)) if scene else "",
        "map": _map(Same(scene), watched, art) if scene and scene.map.zones else "",
        "art": art,
        "shown": sight.shown_note,
        "verdict": verdict_on(fight) if fight else "",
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
def _roster(seen: Same[Fight], known: frozenset[str], art: Artwork) -> Markup:
    """Most seats see the same fight, so they share its drawing."""
    roster = roster_of(seen.value, art, lambda fight, who: chips_for(fight, who, who.id in known))
    return Markup(TEMPLATES.get_template("play/roster.html").render(roster=roster))


@lru_cache(maxsize=8)
def _objectives(seen: Same[Fight]) -> Markup:
    macros: Any = TEMPLATES.get_template("map/objectives.html").module
    return Markup(macros.objectives(seen.value))


@lru_cache(maxsize=8)
def _map(seen: Same[Fight], watched: bool, art: Artwork) -> Markup:
    template = TEMPLATES.get_template("play/map.html")
    return Markup(template.render(fight=seen.value, watched=watched, art=art))

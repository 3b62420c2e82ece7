"""What the player's page and the TV show. All of it comes from a `Sight`."""

from dataclasses import dataclass
from typing import Any

from powerpatch.addons.virtual.commands import VIRTUAL
from powerpatch.campaign.downtime import DOWNTIME
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.sight import Sight
from powerpatch.narration.looks import stranger_chips
from powerpatch.narration.roster import Chip, chips_of, effect_chip
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.fight import FIGHT, Fight
from powerpatch.web.fight_actions import FightAction, all_actions, is_due
from powerpatch.web.history import history_seen

ROUTES = "/play"

_COMMAND_OF = {"habits": "set-habits", "fire": "attack"}  # where their names differ


@dataclass(frozen=True)
class Row:
    who: Combatant
    chips: list[Chip]
    own: bool


def table_view(sight: Sight, cards: int) -> dict[str, Any]:
    fight = sight.fight
    running = fight if fight and not fight.ended else None
    waiting = (running[who] for who in running.queue[1:] if is_due(running, who)) if running else ()
    last_vote = sight.cards(VIRTUAL, 1)
    return {
        "live": True,
        "campaign_name": sight.campaign_name,
        "fight": fight,
        "acting": running and running.active,
        "up_next": next(iter(waiting), None),
        "rows": [_row(sight, fight, who) for who in fight.lineup] if fight else [],
        "history": history_seen(sight, FIGHT, cards),
        "downtime": None if running and sight.scope == FIGHT else history_seen(sight, DOWNTIME, 4),
        "ballot": sight.ballot,
        "last_vote": last_vote[0].story.action.text if last_vote else "",
    }


def is_acting(stage: Fight, actor: Combatant) -> bool:
    return actor is stage.active and is_due(stage, actor.id)


def actions_open_to(stage: Fight, actor: Combatant) -> list[FightAction]:
    """Those of the fight screen's actions that a player may take now."""

    def is_open(action: FightAction) -> bool:
        permit = PERMITS.get(_COMMAND_OF.get(action.name, action.name))
        if permit is None or action.gm_only or actor.id not in stage:
            return False
        now = (permit.any_time or is_acting(stage, actor)) if stage.turn else permit.between_fights
        return now and bool(action.applies(stage, actor))

    return list(filter(is_open, all_actions().values()))


def chips_for(fight: Fight, who: Combatant, known: bool = True) -> list[Chip]:
    effects = [effect_chip(active)._replace(detail="") for active in who.status.effects]
    return (chips_of if known else stranger_chips)(fight, who) + effects


def _row(sight: Sight, fight: Fight, who: Combatant) -> Row:
    return Row(who, chips_for(fight, who, sight.knows(who)), sight.owns(who.id))

"""What the GM does to a combatant, and the choices that are remembered for it."""

from typing import Any

from powerpatch.campaign.seats.secrets import MAX_NOTE_LENGTH
from powerpatch.narration.events.orders import orders_in_words
from powerpatch.narration.levels import DISTANCES, level_menu
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.attacks.options import attack_options
from powerpatch.rules.combat.commands.corrections import SetHabits
from powerpatch.rules.combat.commands.orders import SetOrders
from powerpatch.rules.combat.commands.roster import SetStanding
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import NEUTRAL, Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.ratings import ALL_POWERS
from powerpatch.rules.powers.effects import Grant
from powerpatch.rules.powers.tags import MENTAL, PHYSICAL
from powerpatch.rules.scenes.orders import Orders
from powerpatch.web.fight.dialogs import FightAction


def _anyone(fight: Fight, actor: Combatant) -> bool:
    return True


def _alive(fight: Fight, actor: Combatant) -> bool:
    return actor.track.condition is not Condition.DEAD


def _heights(fight: Fight, actor: Combatant) -> dict[str, Any]:
    return {"heights": level_menu((*DISTANCES[:-1], "cosmic"))}


def _standings(fight: Fight, actor: Combatant) -> dict[str, Any]:
    sides = dict.fromkeys([*(c.side for c in fight.combatants), NEUTRAL])
    return {"standings": list(Standing), "sides": sides}


def _correcting(fight: Fight, actor: Combatant) -> dict[str, Any]:
    body = actor.track if isinstance(actor.track, Body) else None
    return {"conditions": list(Condition), "body": body}


def _effects(fight: Fight, actor: Combatant) -> dict[str, Any]:
    """With the tags that are in play, to suggest."""
    attacks = (option for combatant in fight.combatants for option in attack_options(combatant))
    tags = {tag for option in attacks for tag in option.tags}
    tags |= {tag for combatant in fight.combatants for tag in combatant.immunities}
    tags |= {tag for zone in fight.map.zones for tag in zone.tags}
    return {
        "tags": sorted({PHYSICAL, MENTAL, *tags}),
        "shiftable": [*Attribute, ALL_POWERS, Purpose.ATTACK, Purpose.DODGE, Purpose.DAMAGE],
        "grants": [grant for grant in Grant if grant not in (Grant.MASSED, Grant.SUMMONED)],
    }


def _takes_orders(fight: Fight, actor: Combatant) -> bool:
    is_an_npc = actor.sheet.role is not Role.PC
    return actor.takes_turns and bool(is_an_npc or actor.orders or actor.habits.orders)


def _orders(fight: Fight, actor: Combatant) -> dict[str, Any]:
    kept = actor.habits.orders
    orders = (actor.orders if fight.is_under_way else kept) or Orders()

    def names(on_its_side: bool, chosen: str) -> dict[str, str]:
        """Each kind of person, then each of its copies."""
        others = [c for c in fight.everyone if c.id != actor.id and not c.summoner]
        people = [c for c in others if (c.true_side == actor.true_side) == on_its_side]
        found = (*(c.sheet.name for c in people), *(c.label for c in people), chosen)
        return {name: name for name in found if name}

    return {
        "orders": orders,
        "kept": orders_in_words(kept) if kept and kept != orders else "",
        "targets": names(False, orders.target),
        "leaders": names(True, orders.leader),
    }


ACTIONS = [
    FightAction("orders", "Orders", "Other", _takes_orders, _orders, gives=SetOrders),
    FightAction(
        "add-effect", "Add an effect", "Powers and tasks", _alive, _effects, on_objects=True
    ),
    FightAction("fall", "Fall", "Other", _alive, _heights, on_objects=True),
    FightAction("collide", "Collide", "Other", _alive, on_objects=True),
    FightAction(
        "standing",
        "Surrender, flee or change sides",
        "Other",
        _anyone,
        _standings,
        gives=SetStanding,
    ),
    FightAction("habits", "Dice and E-points", "Other", _anyone, gives=SetHabits),
    FightAction(
        "substitute",
        "Let a power stand in",
        "Powers and tasks",
        lambda fight, actor: actor.sheet.powers,
    ),
    FightAction("correct", "Correct values", "Other", _anyone, _correcting, on_objects=True),
    FightAction(
        "place",
        "Place",
        "Other",
        lambda fight, actor: fight.map.zones or actor.can_fly,
        on_objects=True,
    ),
    FightAction(
        "set-bystander", "Bystander or fighter", "Other", lambda fight, actor: actor.track.is_person
    ),
    FightAction(
        "set-secrets",
        "Hide, alias or notes",
        "Other",
        _anyone,
        lambda fight, actor: {"longest_note": MAX_NOTE_LENGTH},
        on_objects=True,
    ),
]

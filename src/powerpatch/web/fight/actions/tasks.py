"""Tasks, treatment, vulnerabilities, and losing and regaining powers."""

from collections.abc import Callable
from typing import Any, Final

from powerpatch.campaign.seats.visible_combatants import Stranger
from powerpatch.narration.levels import level_menu
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Heals, VulnerabilityKind
from powerpatch.rules.combat.attacks.weaknesses import contestable, illnesses_of
from powerpatch.rules.combat.commands.tasks import talents_of
from powerpatch.rules.combat.commands.treatment import (
    MOST_DAYS_SAVED,
    can_take_first_aid,
    knows_first_aid,
    powers_that,
)
from powerpatch.rules.combat.commands.work import jobs_for
from powerpatch.rules.combat.state.access import gizmo_of
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.casting import must_chant
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.tables.levels import Scale
from powerpatch.web.fight.dialogs import FightAction, if_up

_GROUP: Final = "Powers and tasks"
_CURES = (Heals.HEALING, Heals.REGENERATION)
_Test = Callable[[Combatant], object]


def _is_hurt(one: Combatant) -> bool:
    return isinstance(one.track, Body) and one.track.needs_healing


def _is_corpse(one: Combatant) -> bool:
    return isinstance(one.track, Body) and one.track.condition is Condition.DEAD


def _wears_gizmo(one: Combatant) -> bool:
    return gizmo_of(one.sheet) is not None and not one.status.access.gizmo_gone


def _wearers(fight: Fight, actor: Combatant) -> list[Combatant]:
    """For all that a player knows, any stranger is one."""
    people = (one for one in fight.combatants if one.track.is_person and one is not actor)
    return [one for one in people if _wears_gizmo(one) or isinstance(one, Stranger)]


def _lacks_gizmo(fight: Fight, actor: Combatant) -> bool:
    return actor.status.access.lacks_gizmo(actor.sheet) and actor.status.access.suiting_up is None


def _gadgets(fight: Fight, actor: Combatant) -> list[Power]:
    return [power for power in actor.powers if power.gadget]


def _patients(test: _Test, *needed: Heals) -> Callable[[Fight, Combatant], list[Combatant]]:
    """Those who pass `test`, the fallen first, for someone with a body or with a `needed` power."""

    def patients(fight: Fight, actor: Combatant) -> list[Combatant]:
        is_able = powers_that(actor, *needed) if needed else isinstance(actor.track, Body)
        found = filter(test, fight.combatants if actor.is_up and is_able else ())
        return sorted(found, key=lambda one: (one.is_up, actor.opposes(one)))

    return patients


def _powers(*heals: Heals) -> Callable[[Fight, Combatant], dict[str, Any]]:
    return lambda fight, actor: {"powers": powers_that(actor, *heals)}


def _curable(fight: Fight, actor: Combatant) -> list[Combatant]:
    """Regeneration cures only the one who has it."""
    anyone = powers_that(actor, Heals.HEALING)
    return _patients(lambda one: isinstance(one.track, Body) and (anyone or one is actor), *_CURES)(
        fight, actor
    )


def _cure(fight: Fight, actor: Combatant) -> dict[str, Any]:
    diseases = {illness.title for one in _curable(fight, actor) for illness in illnesses_of(one)}
    return {"powers": powers_that(actor, *_CURES), "diseases": sorted(diseases)}


def _task(fight: Fight, actor: Combatant) -> dict[str, Any]:
    traits = {a.value: f"{a.capitalize()} {rating_of(actor, a)}" for a in Attribute}
    traits |= {p.name: f"{p.name} {rating_of(actor, p)}" for p in actor.powers}
    sheet = actor.sheet
    return {"traits": traits, "talents": talents_of(sheet), "skilled": knows_first_aid(sheet)}


def _work(fight: Fight, actor: Combatant) -> dict[str, Any]:
    traits = {attribute.value: attribute.capitalize() for attribute in Attribute}
    traits |= {power.name: power.name for power in actor.powers}
    jobs = sorted(jobs_for(fight, actor.side), key=lambda job: not job.is_at_hand(actor))
    return {"jobs": jobs, "traits": traits}


ACTIONS = [
    FightAction(
        "work-on",
        "Work on a task",
        _GROUP,
        if_up(lambda fight, actor: actor.track.acts and jobs_for(fight, actor.side)),
        _work,
        prominent=True,
    ),
    FightAction("task", "Try a task", _GROUP, context=_task),
    FightAction("lift", "Lift", _GROUP, context=_task),
    FightAction("first-aid", "First aid", _GROUP, _patients(can_take_first_aid), _task),
    FightAction("heal", "Heal", _GROUP, _patients(_is_hurt, Heals.HEALING), _powers(Heals.HEALING)),
    FightAction("cure", "Cure a disease", _GROUP, _curable, _cure),
    FightAction(
        "resurrect", "Resurrect", _GROUP, _patients(_is_corpse), _powers(Heals.RESURRECTION)
    ),
    FightAction(
        "set-care",
        "Rest or hospital",
        _GROUP,
        lambda fight, actor: not fight.turn and _is_hurt(actor),
        lambda fight, actor: {"most_days": MOST_DAYS_SAVED},
    ),
    FightAction(
        "face-vulnerability",
        "Face a vulnerability",
        _GROUP,
        lambda fight, actor: not _is_corpse(actor) and contestable(actor),
    ),
    FightAction("lose-gizmo", "Lose the Gizmo", _GROUP, lambda fight, actor: _wears_gizmo(actor)),
    FightAction("snatch-gizmo", "Snatch a Gizmo", "Fighting", if_up(_wearers)),
    FightAction("put-on-gizmo", "Put on the Gizmo", _GROUP, if_up(_lacks_gizmo), prominent=True),
    FightAction(
        "transform",
        "Change form",
        _GROUP,
        if_up(lambda fight, actor: actor.sheet.has(VulnerabilityKind.TRANSFORMER)),
        prominent=True,
    ),
    FightAction("chant", "Chant", _GROUP, if_up(must_chant), prominent=True),
    FightAction(
        "begin-ritual",
        "Begin a ritual",
        _GROUP,
        if_up(lambda fight, actor: actor.sheet.has(VulnerabilityKind.RITUAL) and actor.powers),
        lambda fight, actor: {"durations": level_menu(Scale.DURATION.rows)},
        prominent=True,
    ),
    FightAction(
        "switch-power",
        "Switch a power off or on",
        _GROUP,
        lambda fight, actor: [power for power in actor.sheet.powers if power.is_limited],
    ),
    FightAction("strain-gadget", "Roll for a Gadget’s failure", _GROUP, _gadgets),
    FightAction(
        "secondary-blast",
        "Caught in a secondary blast",
        "Other",
        lambda fight, actor: fight.settings.secondary_blast and not _is_corpse(actor),
        on_objects=True,
    ),
]

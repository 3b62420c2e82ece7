"""A plan that was raced earlier is looked up by name later, whoever has changed sides since."""

from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tactics.plans import plans_for
from tests.rules.scenery import do, one, power, scene, thing
from tests.simulation.watching import commands_of


def test_both_sides_keep_their_plans_while_a_hero_is_controlled():
    spell = power("Spell", 3, effect={"name": "Thrall", "resisted": "mental", "controls": True})
    bomb = {"name": "Bomb", "turns": 5, "wins": "Villains", "stopped_by": {"breaking": "Fuse"}}
    before = scene(
        [one("Ann"), one("Bea")], [one("Witch", spell), thing("Fuse")], countdowns=[bomb]
    )
    after = do(
        before, "use-power", "6 6 6, 1, 3", actor="Witch", free=True, power="Spell", targets=["Bea"]
    )
    assert after["Bea"].side == "Villains"
    for side in ("Heroes", "Villains"):
        assert plans_for(after, side, Tactics()) == plans_for(before, side, Tactics())
    assert "split" in [plan.name for plan in plans_for(after, "Heroes", Tactics())]


def test_a_thrall_does_not_finish_the_rescue_that_it_had_begun():
    spell = power("Spell", 3, effect={"name": "Thrall", "resisted": "mental", "controls": True})
    fight = scene(
        [one("Ann", zone="Roof"), one("Bea", zone="Roof")],
        [one("Witch", spell, zone="Roof")],
        [one("Child", zone="Roof", bystander=True)],
        zones=[{"name": "Roof", "high": True}, {"name": "Street"}],
        goals=[{"side": "Heroes", "rescue": "Child", "to": "Street"}],
    )
    fight = do(fight, "move", to="Street", bringing=["Child"])
    assert fight["Ann"].trip
    fight = do(
        fight, "use-power", "6 6 6, 1, 6", actor="Witch", free=True, power="Spell", targets=["Ann"]
    )
    fight = do(do(fight, "next"), "next")
    assert fight["Ann"].side == "Villains"
    [first] = commands_of("Ann", fight, most=1)
    assert isinstance(first, MakeAttack)

import pytest

from powerpatch.addons.piles.commands import (
    AddGroup,
    ChangeGroup,
    ClearGroups,
    HitGroup,
    LeaveOrder,
    NextInOrder,
    PlaceInOrder,
    RemoveGroup,
)
from powerpatch.addons.piles.horde import Horde
from powerpatch.base.errors import Refusal
from tests.addons.test_tracker import after
from tests.fights import play


@pytest.fixture
def horde():
    """Kim acts on 18, the gnolls on 13 and the ogre on 4. The wolves are only prepared."""
    horde = after(
        Horde(),
        AddGroup(name="Gnolls", hit_points=11, count=6, initiative=1),
        AddGroup(name="Ogre", hit_points=29, initiative=-1),
        AddGroup(name="Wolves", hit_points=13, count=3, waiting=True),
        PlaceInOrder(name="Kim", count=18),
    )
    return play(horde, NextInOrder(), "12, 5")[0]


def turns(horde, number):
    for _ in range(number):
        horde = after(horde, NextInOrder())
        yield horde.order.round, horde.order.acting


def test_the_order_runs_from_the_highest_count_and_passes_over_the_fallen(horde):
    assert [(s.name, s.count) for s in horde.order.line] == [
        ("Kim", 18),
        ("Gnolls", 13),
        ("Ogre", 4),
    ]
    assert list(turns(horde, 3)) == [(1, "Gnolls"), (1, "Ogre"), (2, "Kim")]
    slain = after(horde, HitGroup(group="Ogre", hit="30"))
    assert list(turns(slain, 2)) == [(1, "Gnolls"), (2, "Kim")]


def test_a_group_that_is_brought_in_rolls_for_its_place(horde):
    horde, _ = play(horde, ChangeGroup(group="Wolves", waiting=False), "15")
    assert list(turns(horde, 2)) == [(1, "Wolves"), (1, "Gnolls")]


def test_removing_or_delaying_whoever_acts_skips_nobody(horde):
    assert after(horde, LeaveOrder(name="kim")).order.acting == "Gnolls"
    assert after(horde, NextInOrder(), RemoveGroup(group="Gnolls")).order.acting == "Ogre"
    delayed = after(horde, PlaceInOrder(name="Kim", count=10))
    assert list(turns(delayed, 3)) == [(1, "Gnolls"), (1, "Kim"), (1, "Ogre")]


def test_the_heroes_stay_for_the_next_fight_without_their_counts(horde):
    order = after(horde, ClearGroups()).order
    assert (order.round, [(s.name, s.count) for s in order.slots]) == (0, [("Kim", None)])


def test_a_group_cannot_take_a_heros_name(horde):
    with pytest.raises(Refusal, match="already"):
        after(horde, AddGroup(name="kim", hit_points=3))


def test_the_command_line_runs_the_order(cli):
    cli("piles", "add", "Gnolls", "--hp", 11, "--count", 6, "--initiative", "−1")
    cli("piles", "place", "Kim", "--bonus", "+3")
    shown = cli("piles", "next", "--dice", "9, 15", "--json").json
    assert (shown["order"], shown["active"]) == ({"Gnolls": 14, "Kim": 12}, "Gnolls")


def test_a_group_that_goes_before_the_roll_leaves_no_count_for_its_namesake():
    orcs = AddGroup(name="Orcs", hit_points=5, count=3, initiative=4)
    horde = after(Horde(), orcs, PlaceInOrder(name="Orcs", count=25), RemoveGroup(group="Orcs"))
    assert horde.order.line == []
    horde, _ = play(after(horde, orcs), NextInOrder(), "7")
    assert [slot.count for slot in horde.order.line] == [11]

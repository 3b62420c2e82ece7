import pytest
from hypothesis import given
from hypothesis import strategies as st

from powerpatch.addons.forces import force_modifier, split_force


@pytest.mark.parametrize(
    ("arguments", "units"),
    [
        ("50", [(50, 5)]),
        ("200", [(200, 6)]),
        ("200 --heroes 4", [(50, 5)] * 4),
        ("200 --against 50", [(50, 5)] * 4),
        ("125 --against 50", [(42, 4), (42, 4), (41, 4)]),
        ("10 --against 50", [(10, 3)]),
        ("2 --heroes 4", [(1, 0)] * 2),
    ],
)
def test_a_platoon_has_plus_5_a_company_plus_6_and_either_splits_evenly(cli, arguments, units):
    found = cli("force", *arguments.split(), "--json").json["units"]
    assert [(unit["size"], unit["modifier"]) for unit in found] == units


def test_sizes_between_two_steps_round_down():
    steps = [2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000]
    assert [force_modifier(size) for size in steps] == list(range(1, 13))
    assert [force_modifier(size - 1) for size in [*steps, 10**6]] == list(range(13))


@pytest.mark.parametrize(
    "arguments",
    ["0", "9 --heroes 0", "9 --against 0", "9 --heroes 2 --against 3", "9999 --against 1"],
)
def test_a_split_that_cannot_be_is_bad_input(cli, arguments):
    assert cli("force", *arguments.split()).status == 2


@given(st.integers(1, 10**6), st.integers(1, 500))
def test_a_split_loses_nobody_and_puts_the_larger_units_first(size, units):
    sizes = split_force(size, units=units)
    assert sum(sizes) == size
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] - sizes[-1] <= 1 <= sizes[-1]


def test_the_claims_are_measured_and_one_pile_is_the_same_as_ganging_up(cli):
    measured = cli("claims", "--trials", 60, "--json").json
    piles = measured["piles"]
    assert measured["wins"]["four of 50"] == 60
    assert 20 < measured["wins"]["one of 200, as a control"] < 40
    assert piles["one pile"] == piles["individual, ganging up"]
    assert piles["one pile"]["half"] < piles["individual, random targets"]["half"] - 5

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.files.encounters import encounter_yaml, read_encounter
from tests.fights import parse_encounter
from tests.paths import CASES

JOB = """\
name: Bank job
settings: {ties: reroll}
sides:
  Heroes:
    - file: cast\\ada.yaml
  Robbers:
    - {count: 3, attack: Pistol, As Group: yes, character: {name: Robber}}
"""


def test_a_file_is_found_beside_the_encounter(tmp_path):
    (tmp_path / "cast").mkdir()
    (tmp_path / "cast" / "ada.yaml").write_text("name: Ada", "utf-8")
    (tmp_path / "job.yaml").write_text(JOB, "utf-8")
    job = read_encounter(tmp_path / "job.yaml")
    assert [(e.side, e.character.name, e.count, e.as_group) for e in job.entries] == [
        ("Heroes", "Ada", 1, False),
        ("Robbers", "Robber", 3, True),
    ]
    assert job.settings == {"ties": "reroll"}
    assert parse_encounter(encounter_yaml(job).encode()) == job


def test_a_missing_file_is_named_with_the_line_that_asks_for_it(tmp_path):
    (tmp_path / "job.yaml").write_text(JOB, "utf-8")
    with pytest.raises(Refusal, match=r"job\.yaml: Line 5: .*ada\.yaml: There is no such file"):
        read_encounter(tmp_path / "job.yaml")


@pytest.mark.parametrize("name", ["duel.yaml", "four-on-four.yaml"])
def test_an_encounter_reads_back_as_it_was_written(name):
    encounter = read_encounter(CASES / name)
    assert len({entry.side for entry in encounter.entries}) == 2
    assert parse_encounter(encounter_yaml(encounter).encode()) == encounter


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (JOB, "Line 5: An uploaded encounter cannot refer to the file"),
        ("name: A", "needs “sides”"),
        ("sides:\n  A:\n", "Line 2: Nobody is on the side “A”"),
        ("sides:\n  A: [{count: 2}]", "either “file” or “character”"),
        ("sides:\n  A: [{cuont: 2}]", "Did you mean “count”"),
        ("sides:\n  A: [{member: x, character: {name: B}}]", "no entry key “member”"),
        ("sides:\n  A: [{count: 501, character: {name: B}}]", "the limit is 500"),
        (
            "sides:\n  A: &a [{character: {name: B}}]\n  a: *a",
            "Line 3: The side “a” is given twice",
        ),
        (JOB.replace("ties", "tie"), "Line 2: .*Did you mean “ties”"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_encounter_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        parse_encounter(text.encode())

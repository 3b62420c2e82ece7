"""Posts, rosters and hand-typed files in styles that the manual does not show."""

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.cli.characters import character_summary
from powerpatch.files.characters import import_bytes
from powerpatch.files.encounters import read_encounter

MOTH = ("Moth King", "3 1+1 2", {"Flight": 3, "Dust cloud": 2})
POWERS = "\nPowers: Flight 3, Dust cloud 2"
RATINGS = "Moth King\nAgi 3, Str 1+1, Wits 2\n"


def read(text, file_name=""):
    """Each character's name, its Agility, Strength and Wits, and its powers."""
    summaries = (character_summary(i.character) for i in import_bytes(text.encode(), file_name))
    return [
        (s["name"], "{agility} {strength} {wits}".format(**s["attributes"]), s["powers"])
        for s in summaries
    ]


@pytest.mark.parametrize(
    "post",
    [
        "Moth King -- Agi 3, Str 1+1, Wits 2" + POWERS,
        "Moth King (Agility 3, Strength 1+1, Wits 2)" + POWERS,
        "Moth King (the elder) Agi 3 Str 1+1 Wit 2" + POWERS,
        "Moth King\n3 Agi 1+1 Str 2 Wit" + POWERS,
        "Moth King\nAttributes: Agility and Speed 3, Str 1+1, Charisma, Wits & Psyche 2" + POWERS,
        "Moth King\nPhysical: Agility 3, Strength 1+1\nMental: Wits 2, Psyche 1" + POWERS,
        "Name:\tMoth King\nAgility\t3\tWits\t2\nStrength\t1+1\nPowers\tFlight 3, Dust cloud 2",
        "Moth King\nAgi\tStr\tWit\n3\t1+1\t2\nPowers\n► Flight 3\n► Dust cloud 2",
        "## Moth King\n\n| AGI | STR | WIT |\n|:-:|:-:|:-:|\n| 1 (3 - wings) | 1+1 | 2 |" + POWERS,
        "| Name | Moth King |\n|--|--|\n| Agility | 3 |\n| Strength | 1+1 |\n| Wits | 2 |\n"
        "| **Powers** | Flight 3, Dust cloud 2 |",
        "Moth King\n[table]\n[tr][td]Agility[/td][td]3[/td][/tr]\n[tr][td]Str[/td][td]1+1[/td][/tr]"
        "\n[tr][td]Wits[/td][td]2[/td][/tr]\n[/table]" + POWERS,
        "Moth King\n🏃 Agility: 3\n💪 Strength: 1+1\n🧠 Wits: 2\n⚡ Powers: Flight 3, Dust cloud 2",
        RATINGS + "| Power | PL |\n|---|---|\n| Flight | 3 |\n| Dust cloud | 2 |",
        RATINGS + "POWERS\nFlight.......PL 3\nDust cloud...2",
        RATINGS + "Powers & Abilities: Flight 3, Dust cloud 2\nE-points: 1\nGear: Talons 2",
    ],
)
def test_a_post_in_another_style_is_the_same_character(post):
    assert read(post) == [MOTH]


def test_a_wrapped_list_of_powers_is_not_a_character_in_one_line():
    [(_, ratings, powers)] = read("Ada\nPowers: Flight 3,\nIncreased Agility 3, Speed 2")
    assert (ratings, powers) == ("1 1 1", {"Flight": 3, "Increased Agility": 3, "Speed": 2})


def test_numbered_columns_of_levels_rate_the_powers_beside_them():
    roster = (
        "Name,Agi,Str,Wits,Power 1,Power 1 PL,Power 2,Level 2,Weapon,Damage,Role\n"
        "Moth King,3,1+1,2,Flight,3,Dust cloud,2,Cane,1+1,Minion"
    )
    assert read(roster) == [MOTH]
    king = import_bytes(roster.encode())[0].character
    assert (str(king.attacks[0].damage), king.role) == ("1+1", "npc")


@pytest.mark.parametrize(
    "cell",
    ["1月3日", "2026年3月1日", "03월 01일", "03.янв", "1.maalis", "03.sty", "1.III", "3 de ene"],
)
def test_a_rating_that_became_a_date_is_recovered_in_any_locale(cell):
    assert read(f"Name;Agility\nAda;{cell}", "a.csv") == [("Ada", "3-1 1 1", {})]


@pytest.mark.parametrize(
    "text",
    [
        "name: Tin\nattributes:\n  - agility: 2\npowers: none\nbad_things: None\nskills: N/A",
        '// hero\n{\n  // nimble\n  "name": "Tin", // for now\n  "attributes": {"agility": 2,},}',
        "{“name”: “Tin”, “attributes”: {“agility”: 2}}",
    ],
)
def test_a_hand_typed_character_file_is_the_same_as_a_clean_one(text):
    clean = b"name: Tin\nattributes: {agility: 2}"
    assert import_bytes(text.encode(), "a.yaml") == import_bytes(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: Tin\nagility: 2", "Line 2: .* under “attributes:”"),
        ("name: Tin\nweapons: []", "Did you mean “attacks”"),
        (r"{\rtf1\ansi Tin\par Agility 2}", "rich text"),
    ],
)
def test_a_slip_is_refused_with_its_fix(text, message):
    with pytest.raises(Refusal, match=message):
        read(text, "a.yaml")


def test_an_encounter_takes_dashed_sides_and_bare_file_names(tmp_path):
    (tmp_path / "ada.yaml").write_text("name: Ada", "utf-8")
    file = tmp_path / "docks.yaml"
    file.write_text("sides:\n- Us: [ada.yaml]\n- Them:\n  - character: ada.yaml", "utf-8")
    entries = read_encounter(file).entries
    assert [(e.side, e.character.name) for e in entries] == [("Us", "Ada"), ("Them", "Ada")]
    file.write_text("sides:\n- file: ada.yaml", "utf-8")
    with pytest.raises(Refusal, match="each side's name"):
        read_encounter(file)

"""Typed files that were once merged, cut short or refused."""

import unicodedata

import pytest

from powerpatch.files.characters import import_bytes, import_file
from powerpatch.files.encounters import read_encounter
from powerpatch.files.problems import MOST_PROBLEMS, Problems
from powerpatch.files.typed.items import power_text
from powerpatch.files.untagged import USES, likely_use, remarked_on, with_uses
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.derive import derive_sheet
from tests.fights import parse_encounter
from tests.paths import ROOT

CASES = ROOT / "tests" / "cases" / "typed"


def gist(found):
    """The name, and what differs from an ordinary person."""
    hero = found.character
    parts = [f"{attribute[:3]} {rating}" for attribute, rating in hero.attributes.items()]
    parts += [f"{power.name} {power.level}" for power in hero.powers]
    parts += [f"{weapon.name} {weapon.damage}" for weapon in hero.attacks]
    return f"{hero.name}: {', '.join(parts)}"


def read(text, name=""):
    return [gist(found) for found in import_bytes(text.encode(), name)]


def problems(text, name=""):
    with pytest.raises(Problems) as refused:
        import_bytes(text.encode(), name)
    return refused.value


EXPECTED = {
    "three-blocks.txt": ["Night Owl: agi 3, wit 2", "Brick: str 5, hea 3", "Guard dog: Bite 2"],
    "three-lines.txt": ["Thug: str 2", "Sniper: wit 2, psy 2", "Brute: str 3"],
    "bullets.txt": ["Dynamo: Super Speed 5, Strength 4, Armor 3, Blast 3, Knife 2"],
    "dash.txt": ["Night Heron: agi 3, hea 2"],
    "broken-words.txt": ["Night Heron: agi 3, pro 3, Night vision 2"],
    "dice-ratings.txt": ["Rockjaw: agi 1+1, str 5"],
    "short-power.yaml": ["Blue Comet: Flight 3"],
    "portuguese.txt": [
        "Garça Noturna: agi 3, hea 2, wit 1+1, psy 1-1, pro 3, Grito sônico 4, Voo 3"
    ],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_the_characters_that_were_typed(name):
    assert [gist(found) for found in import_file(CASES / name)] == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("dash.txt", "Strength is “-”"),
        ("broken-words.txt", "“vision”"),
        ("bullets.txt", "Glock 17"),
    ],
)
def test_what_was_assumed_is_remarked_on(name, remark):
    [found] = import_file(CASES / name)
    assert remark in found.remarks[0]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_portuguese_sheet_fills_every_list(form):
    text = unicodedata.normalize(form, (CASES / "portuguese.txt").read_text("utf-8"))
    hero = import_bytes(text.encode())[0].character
    assert (hero.good_things, hero.bad_things) == (("Riqueza",), ("Inimigo: Dr. Nulo",))
    assert (len(hero.skills), len(hero.attributes)) == (2, 5)


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nAgility 3\nBo\nStrength 2",
        "Ada\n\nAttributes: Agility 3\n\nBo\n\nAttributes: Strength 2",
        "Ada\nAgility 3\n\nBo\nHe works at the docks, mostly.\nStrength 2",
        "**Ada**\nAgility 3\n**Bo**\nStrength 2",
        "**Name**: Ada\nAgility 3\n\n**Name:** **Bo**\nStrength 2",
        "Ada\nAgility 3\n\nName: Bo\nStrength 2",
        "Ada: Agi 3\nBo: Str 2",
        "- Ada: Agi 3, Wits 1\n- Bo: Str 2",
    ],
)
def test_characters_stay_apart_though_they_share_no_heading(text):
    assert read(text) == ["Ada: agi 3", "Bo: str 2"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nAgility 3\n\nCombat\nPowers: Glow 2",
        "Ada\nAgility 3\n\n## Special abilities\nPowers: Glow 2",
        "Ada\nAgility 3\n\nGear: Protection 3\nPowers: Glow 2",
        "Ada\n\nAgility 3\n\nSkills:\n\nChess\n\nSailing\n\nPowers: Glow 2",
        "Ada\nAgility: 3\nStrength: n/a\nWits: —\nPowers: Glow 2\nWeapons: N/A",
        "Name: **Ada**\nAttributes: Strength - Agility 3D6\nPowers: Glow 2d6",
        "Ada\nPowers:\n-Glow (2D6)\n\nAgility 3",
    ],
)
def test_one_character_stays_whole(text):
    assert read(text) == ["Ada: agi 3, Glow 2"]


@pytest.mark.parametrize(
    ("text", "cast"),
    [
        ("Ada\nPowers: Glow 3\nBo\nAgility 2", ["Ada: Glow 3", "Bo: agi 2"]),
        ("Ada\nWits 3\n\nGuard 2\nStr 2, Agi 2", ["Ada: wit 3", "Guard 2: agi 2, str 2"]),
        ("Ada: Agi 2, Wits 1\nWeapons: Knife\nBo: Str 3", ["Ada: agi 2, Knife 2", "Bo: str 3"]),
        ("Ada: Agi 2, Wits 1\nGear: Protection 3", ["Ada: agi 2, pro 3"]),
        ("Nome: Ana\nForça: 3\nPoderes: Voo 3 e Raio 2", ["Ana: str 3, Voo 3, Raio 2"]),
    ],
)
def test_a_list_ends_where_the_next_thing_begins(text, cast):
    assert read(text) == cast


def test_an_item_that_says_there_is_none_is_no_item():
    assert import_bytes(b"Ada\nSkills: chess, n/a")[0].character.skills == ("chess",)


@pytest.mark.parametrize("bullet", ["- ", "• ", "1. ", ""])
def test_a_listed_power_may_be_named_after_an_attribute(bullet):
    listed = "".join(f"\n{bullet}{power}" for power in ("Glow 2", "Agility 4", "Armor 3"))
    assert read(f"Ada\nAgility 3\nPowers:{listed}") == ["Ada: agi 3, Glow 2, Agility 4, Armor 3"]


@pytest.mark.parametrize(("dice", "rating"), [("1D6-3", "0"), ("2d6 - 1", "2-1"), ("1d6-2", "0+1")])
def test_dice_are_the_rating_that_rolls_them(dice, rating):
    assert read(f"Ada\nWits {dice}") == [f"Ada: wit {rating}"]
    assert read(f"name: Ada\nattributes:\n  wits: {dice}", "a.yaml") == [f"Ada: wit {rating}"]


@pytest.mark.parametrize("dice", ["2D8", "2D6+3", "2D6-3", "12D6"])
def test_dice_that_no_rating_rolls_are_refused(dice):
    assert problems(f"Ada\nAttributes: Wits {dice}").each[0].startswith("Line 2: Wits")


def test_a_word_that_has_a_hyphen_keeps_it_across_lines():
    assert read("Ada\nPowers: X-\nray eyes 2") == ["Ada: X-ray eyes 2"]


@pytest.mark.parametrize("powers", ["[Glow 2, Hum 3]", "{Glow: 2, Hum: 3}", "Glow 2, Hum PL 3"])
def test_powers_may_be_short_in_a_character_file_or_an_encounter(powers):
    assert read(f"name: Ada\npowers: {powers}", "a.yaml") == ["Ada: Glow 2, Hum 3"]
    encounter = f"sides:\n Us:\n - character:\n    name: Ada\n    powers: {powers}"
    [entry] = parse_encounter(encounter.encode()).entries
    assert entry.character.powers == (Power("Glow", 2), Power("Hum", 3))


def lines_of(refusal):
    return [int(problem.split(":")[0].removeprefix("Line ")) for problem in refusal.each]


def test_every_problem_of_a_post_has_its_line_and_the_sound_characters_are_known():
    refusal = problems(
        "Ada\nAttributes: Agility 9, Wits high,\nStrenght 2\nPowers:\n- Glow 12\n- Hum 2\n- Fizz 12"
        "\n\nBo\nAgility 2\n\nName: n/a\nAgility 2"
    )
    assert lines_of(refusal) == [2, 2, 3, 5, 7, 12]
    assert "Fizz 12" in refusal.each[4]
    assert [gist(found) for found in refusal.sound] == ["Bo: agi 2"]


def test_every_problem_of_a_character_file_has_its_line():
    refusal = problems(
        "- name: Ada\n  role: boss\n  colour: red\n  attributes: {wits: 9, agility: x}\n  powers:\n"
        "  - Glow\n  - {name: Hum, levle: 2}\n- name: Bo\n- size: 2",
        "a.yaml",
    )
    assert lines_of(refusal) == [2, 3, 4, 4, 6, 7, 9]
    assert [found.character.name for found in refusal.sound] == ["Bo"]


def test_every_problem_of_an_encounter_has_its_line():
    with pytest.raises(Problems) as refused:
        parse_encounter(
            b"nmae: Docks\nsettings: {ties: never}\nsides:\n Us:\n - count: many\n"
            b"   character: {name: A, size: big}\n - vehicle: Pogo stick\n Them: []"
        )
    assert lines_of(refused.value) == [1, 2, 5, 6, 7, 8]


def test_a_flood_of_problems_is_cut_short_and_says_so():
    lines = str(problems("- {name: A, size: x}\n" * 500, "a.yaml")).split("\n")
    assert len(lines) == MOST_PROBLEMS + 1
    assert "only the first" in lines[-1]


def test_a_file_whose_tabs_do_not_line_up_is_told_about_them():
    with pytest.raises(ValueError, match="Line 3 is indented with a tab"):
        read("name: Ada\npowers:\n\t- name: Glow\n\t\tlevel: 2\n", "a.yaml")


def test_an_encounter_entry_may_be_the_bare_name_of_a_stat_block(tmp_path):
    (tmp_path / "ada.txt").write_text("Ada\nAgility 3", "utf-8")
    (tmp_path / "docks.yaml").write_text("sides:\n  Us:\n  - ada.txt", "utf-8")
    assert [e.character.name for e in read_encounter(tmp_path / "docks.yaml").entries] == ["Ada"]


def test_an_untagged_power_does_nothing_until_its_use_is_chosen():
    [found] = import_file(CASES / "untagged-powers.txt")
    blast, strength = remarked_on(found).remarks
    assert "“Star blast 6 (ranged)”" in blast
    assert "“Super strength 5 (raises strength)”" in strength
    answered = with_uses(found, {0: USES["ranged"], 1: USES["strength"]})
    sheet = derive_sheet(answered.character)
    assert (sheet.powers[0].attack, sheet["strength"].level, answered.untagged) == ("ranged", 5, ())


@pytest.mark.parametrize("key", USES)
def test_the_tags_that_a_remark_suggests_do_what_the_answer_does(key):
    [plain] = import_bytes(b"Ada\nPowers: Glow 3")
    suggested = power_text(USES[key].given_to(plain.character.powers[0]))
    [tagged] = import_bytes(f"Ada\nPowers: {suggested}".encode())
    assert tagged.character == with_uses(plain, {0: USES[key]}).character


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("Mind blast", "mental"),
        ("Steel claws", "melee"),
        ("Armor", "protection"),
        ("Super Speed", "speed"),
        ("X-ray vision", None),
        ("Night vision", None),
    ],
)
def test_a_name_suggests_a_use(name, use):
    assert likely_use(Power(name, 3)) == use

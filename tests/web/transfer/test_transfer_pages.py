from dataclasses import replace

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.cast.members import AddCharacters, active_members
from powerpatch.files.characters import import_bytes, read_character
from tests.accessibility import violations
from tests.paths import CASES

GRANITE = read_character(CASES / "heroes" / "granite.yaml")
POST = (CASES / "typed" / "forum-post.txt").read_text("utf-8")
ROSTER = CASES / "typed" / "spreadsheet.csv"


def cast(campaign):
    with campaign.read() as (records, _):
        return {id: member.character for id, member in active_members(records).items()}


def names(campaign):
    return [character.name for character in cast(campaign).values()]


def test_a_gm_previews_a_file_and_a_pasted_post_and_then_imports_both(page, campaign):
    page.goto("/cast/import")
    page.get_by_label("Or paste").fill(POST.replace("Agility 3,", "Agilty 3,"))
    expect(page.get_by_text("Did you mean “agility”?")).to_be_visible()
    page.get_by_label("Or paste").fill(POST)
    page.get_by_label("Choose files").set_input_files(ROSTER)
    expect(page.get_by_role("heading", name="Señor Ancla")).to_be_visible()
    expect(page.get_by_text("kept as a note: Height: 1.78 m")).to_be_visible()
    page.get_by_label("Role").select_option("All NPCs")
    expect(page.get_by_text("NPC · Superhero")).to_have_count(3)
    assert violations(page) == []
    assert names(campaign) == []
    page.get_by_role("button", name="Import 3 characters").click()
    page.wait_for_url("**/cast")
    assert names(campaign) == ["Señor Ancla", "Dock rat", "Perihelion"]
    assert {character.role for character in cast(campaign).values()} == {"npc"}


def test_a_preview_keeps_markup_as_text(client):
    html = client.post("/cast/import/preview", data={"text": "<img src=x>\nWits 2\n\n<svg/>"}).text
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert "<svg" not in html


def test_an_upload_can_name_its_encoding_and_skip_names_that_are_taken(client, campaign):
    campaign.perform(AddCharacters(characters=(GRANITE,)))
    files = {"files": ("a.csv", "Name,Wits\nЖар,2\ngranite,1".encode("cp1251"))}
    client.post("/cast/import", data={"encoding": "cp1251", "existing": "skip"}, files=files)
    assert names(campaign) == ["Granite", "Жар"]


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"Name,Wits\nAda,9", "a.csv: Cell B2"), (b"x" * (2**21 + 1), "2 MB")],
    ids=["bad cell", "too big"],
)
def test_a_refused_upload_saves_nobody(client, campaign, data, message):
    response = client.post("/cast/import", data={"text": POST}, files={"files": ("a.csv", data)})
    assert response.is_client_error
    assert message in response.json()["error"]
    assert names(campaign) == []


@pytest.mark.parametrize("form", ["yaml", "json", "csv"])
def test_the_cast_downloads_in_a_file_that_imports_back(client, campaign, form):
    heroes = (GRANITE, replace(GRANITE, name="=Basalt"))
    campaign.perform(AddCharacters(characters=heroes))
    response = client.get("/cast/export", params={"format": form})
    assert response.headers["content-disposition"].endswith(f"cast.{form}")
    assert tuple(found.character for found in import_bytes(response.content)) == heroes


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [("pdf", "pdf"), ("html", "html"), ("md", "markdown"), ("txt", "plain"), ("yaml", "yaml")],
)
def test_each_sheet_is_served_under_the_characters_name(client, campaign, suffix, kind):
    campaign.perform(AddCharacters(characters=(replace(GRANITE, name='Жар "1/2"'),)))
    [id] = cast(campaign)
    headers = client.get(f"/cast/{id}/sheet.{suffix}").headers
    assert f"/{kind}" in headers["content-type"]
    assert headers["content-disposition"].endswith(f"''%D0%96%D0%B0%D1%80%20_1_2_.{suffix}")


@pytest.mark.parametrize(
    "url", ["/cast/nobody/sheet.pdf", "/cast/export?format=doc", "/cast/export"]
)
def test_what_is_not_there_is_refused(client, url):
    response = client.get(url)
    assert response.status_code == 400
    assert " no " in response.json()["error"]

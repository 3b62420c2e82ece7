import time
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.profile import Configure
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.integrity import backup_folder
from powerpatch.web import maintenance
from powerpatch.web.access import security
from powerpatch.web.access.request_limits import BodyLimit
from powerpatch.web.app import create_app
from powerpatch.web.session import Session
from tests.campaign.files import SPOILERS, contents, overwrite_the_middle, pass_turn
from tests.serving import GM_KEY


@contextmanager
def table_on(campaign):
    session = Session(campaign, GM_KEY)
    headers = {"Authorization": f"Bearer {GM_KEY}"}
    with TestClient(create_app(session), "http://127.0.0.1", headers=headers) as client:
        yield session, client
    session.campaign.close()


def test_opening_another_campaign_moves_the_table_and_is_remembered(campaign, path):
    campaign.house_rules = {"ties": "reroll"}
    with table_on(campaign) as (session, client):
        assert library.default_path() == campaign.path
        assert client.post("/campaigns/open", data={"file": str(path)}).json()["then"] == "/"
        assert "Petrel" in client.get("/api/fight").json()["order"]
        assert session.campaign.house_rules == {"ties": "reroll"}
        assert campaign.fight() is None  # a request that is under way can still finish
    assert library.default_path() == path
    with pytest.raises(StorageError, match="no longer open"):
        campaign.fight()


def test_the_table_stays_put_if_the_choice_is_damaged_or_not_listed(campaign, path, large):
    overwrite_the_middle(path)
    with table_on(campaign) as (session, client):
        for file, cause in ((path, "is damaged"), (large, "no longer in the list")):
            assert cause in client.post("/campaigns/open", data={"file": str(file)}).json()["error"]
        assert "name is empty" in client.post("/campaigns/new", data={"name": " "}).json()["error"]
        assert session.campaign is campaign


def test_a_damaged_default_opens_on_the_picker_which_restores_it(path):
    good, backup = contents(path), backups.back_up(path)
    overwrite_the_middle(path)
    damaged = path.read_bytes()
    with table_on(library.open_campaign(None, create=True)) as (session, client):
        landing = client.get("/")
        assert landing.url.path == "/campaigns" and f"{path} is damaged" in landing.text
        assert "is damaged" in client.post("/do/configure", data={"name": "Lost"}).json()["error"]
        client.post("/campaigns/restore", data={"file": str(path), "backup": backup.path.name})
        assert contents(session.campaign.path) == good
        assert library.default_path() == session.campaign.path
    assert path.read_bytes() == damaged


def test_a_server_backs_up_during_play_and_on_stopping(path, monkeypatch):
    monkeypatch.setattr(maintenance, "ROUND_SECONDS", 0.01)
    first = contents(path)
    with table_on(Campaign(path)) as (session, _):
        deadline = time.monotonic() + 60
        while not backups.backups_of(path) and time.monotonic() < deadline:
            time.sleep(0.01)
        pass_turn(session.campaign)
    assert [contents(backup.path) for backup in backups.backups_of(path)] == [contents(path), first]


def test_a_failed_automatic_backup_is_shown(path):
    backup_folder(path).write_text("in the way", "utf-8")
    with table_on(Campaign(path)) as (_, client):
        client.app.state.maintenance.back_up_if_due()
        assert "The automatic backup failed" in client.get("/campaigns").text


def test_an_upload_may_be_larger_than_other_requests_up_to_its_own_limit(client, monkeypatch):
    upload = {"file": ("big.powerpatch", bytes(3 * 2**20))}
    error = client.post("/campaigns/import", files=upload).json()["error"]
    assert error.startswith("big.powerpatch is damaged")
    monkeypatch.setitem(security._BODY_LIMITS, "/campaigns/import", BodyLimit(2**20, 0))
    assert client.post("/campaigns/import", files=upload).status_code == 413
    request = client.build_request("POST", "/campaigns/import", files=upload)
    kind = {"Content-Type": request.headers["Content-Type"]}
    unsized = client.post("/campaigns/import", content=iter([request.read()]), headers=kind)
    assert "the limit is 1 MB" in unsized.json()["error"]


@pytest.mark.parametrize("spoiler", ["empty", "newer", "middle"])
def test_a_bad_upload_is_refused_by_its_own_name_and_leaves_nothing(client, path, spoiler):
    spoil, cause = SPOILERS[spoiler]
    spoil(path)
    before = sorted(path.parent.iterdir())
    response = client.post("/campaigns/import", files={"file": ("mine", path.read_bytes())})
    assert response.status_code == 400
    assert response.json()["error"].startswith("mine ") and cause in response.json()["error"]
    assert sorted(path.parent.iterdir()) == before


def test_an_import_without_a_file_is_refused(client):
    for body in ({"data": {"file": "x"}}, {"files": {"other": ("x", b"x")}}):
        assert "Choose an exported" in client.post("/campaigns/import", **body).json()["error"]
    garbage = {"content": b"x", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}
    assert client.post("/campaigns/import", **garbage).status_code == 400


def test_a_name_stays_text_in_the_page_and_in_a_download(campaign, client):
    campaign.perform(Configure(name='<i>"Été"; x'))
    assert "<i>" not in client.get("/campaigns").text
    download = client.get("/campaigns/recap?since=")
    assert download.headers["content-disposition"].endswith("''i-%C3%A9t%C3%A9-x.md")
    assert "YYYY-MM-DD" in client.get("/campaigns/recap?since=1/2/25").json()["error"]


def test_a_gm_switches_backs_up_restores_exports_and_imports_from_the_page(page, path, tmp_path):
    page.goto("/campaigns")
    demo = page.get_by_role("listitem").filter(has_text="harbour.powerpatch")
    with page.expect_navigation():
        demo.get_by_role("button", name="Open").click()
    page.goto("/campaigns")
    demo.get_by_role("button", name="Backups").click()
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_text("Backed up.")).to_be_visible()
    with Campaign(path) as campaign:
        campaign.perform(Configure(name="A mistake"))
    expect(demo).to_contain_text("A mistake")
    demo.get_by_role("button", name="Backups").click()
    page.get_by_role("row").filter(has_text="Manual").get_by_role("button").click()
    expect(demo).to_contain_text("Port Meridian")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export to share").click()
    download.value.save_as(exported := tmp_path / download.value.suggested_filename)
    page.get_by_label("An exported campaign").set_input_files(exported)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported “Port Meridian (demo) (copy)”.")).to_be_visible()
    assert contents(exported) == contents(path)
    page.get_by_role("button", name="Remove Port Meridian (demo) (copy)").click()
    page.get_by_text("Removed (1)").click()
    page.get_by_role("button", name="Put back Port Meridian (demo) (copy)").click()
    expect(page.get_by_role("button", name="Remove Port Meridian (demo) (copy)")).to_be_visible()

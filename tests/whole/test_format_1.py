"""A campaign saved by the first release. Every later one must open it whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from powerpatch import Campaign
from powerpatch.base import codec
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.chronicle.recaps import recap
from powerpatch.campaign.play.fights import current_fight
from powerpatch.campaign.profile import PROFILE
from powerpatch.campaign.seats.seat import SEATS
from tests.paths import CASES
from tests.whole.surface import shelves

SAVED = CASES / "format-1.powerpatch"


@pytest.fixture
def campaign(tmp_path):
    with Campaign(shutil.copy(SAVED, tmp_path)) as opened:
        yield opened


def saved(query):
    with closing(sqlite3.connect(f"{SAVED.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


def keeps(now, then):
    """Whether all that was stored is still there. Later releases may add fields."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


def test_every_record_and_log_entry_is_read_with_nothing_lost(campaign):
    by_name = {shelf.name: shelf for shelf in shelves()}
    with campaign.read() as (records, log):
        for shelf, id, data in saved("SELECT * FROM records"):
            assert keeps(codec.dump(records.get(by_name[shelf], id)), json.loads(data)), shelf
        for id, play in saved("SELECT id, play FROM log"):
            assert keeps(codec.dump(log.entry(id).play), json.loads(play)), id
        assert records.one(PROFILE).name == "Format 1 “Zoë” <b>"
    assert "“The last stand” begins" in "".join(recap(campaign, working=True))


def test_every_page_opens_for_the_gm_and_for_a_seat(campaign, client):
    assert {client.get(link.path).status_code for link in client.app.state.links} == {200}
    with campaign.read() as (records, _):
        [vera] = [seat for seat in records.all(SEATS).values() if seat.name == "Vera"]
    page = client.get("/play", headers={"Authorization": f"Bearer {vera.key}"})
    assert "Vera can spend an E-point" in page.text


def test_its_paused_attack_resumes_and_its_undone_hit_is_redone(campaign):
    with campaign.read() as (_, log):
        [number] = log.pending("fight").open_questions
    campaign.answer({number: "no"})
    with campaign.read() as (records, _):
        assert current_fight(records)["Vera"].track.lost == 1
    assert "Gnolls" in campaign.redo("piles").entry.play.story.action.text


def test_it_can_be_undone_to_its_very_start(campaign):
    campaign.cancel()
    [(standing,)] = saved("SELECT count(*) FROM log WHERE undone = 0")
    with campaign.database.transaction(write=True):
        for _ in range(standing):
            campaign.undo()
    with campaign.read() as (records, _):
        assert (records.all(MEMBERS), campaign.fight()) == ({}, None)

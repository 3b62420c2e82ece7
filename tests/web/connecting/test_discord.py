"""The webhook, against a stand-in on loopback."""

import logging
import re
import time
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.secrets import SetSecrets
from powerpatch.narration.stories import Story, StoryPassage
from powerpatch.rules.combat.commands.pacing import SomethingElse
from powerpatch.rules.encounter import Encounter
from powerpatch.web.app import create_app
from powerpatch.web.discord import channel, relay, webhook
from powerpatch.web.discord.channel import (
    GREETING,
    REOPENING,
    RESTORED,
    TAKEN_BACK,
    Channel,
    messages_of,
)
from powerpatch.web.discord.webhook import Webhook
from powerpatch.web.session import Session
from tests.campaign.seats.tables import ANN, THUG, Table
from tests.fights import foe, someone
from tests.serving import GM_KEY
from tests.web.connecting.stand_in import TOKEN, standing_in


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    monkeypatch.setattr(relay, "COURTESY_SECONDS", 0)
    monkeypatch.setattr(relay, "FIRST_RETRY_SECONDS", 0.05)
    with standing_in() as standing:
        yield standing


def connect(client, discord, suffix=""):
    assert client.post("/connecting/discord", data={"webhook": discord.address + suffix}).is_success
    until(lambda: "Posting the players’ log" in client.get("/seats").text)


@pytest.fixture
def table(campaign, client, discord):
    others = (THUG, replace(foe("Lurker"), hidden=True))
    table = Table(campaign, client).with_fight(*others)
    connect(client, discord)
    return table


def say(table, text, who="Ann"):
    table.gm("something-else", text=text, actor=who, free=True)


def posted(discord, words):
    until(lambda: any(words in message for message in discord.channel))


def unescaped(message):
    return re.sub(r"\\(.)", r"\1", message)


def test_the_channel_gets_what_the_tv_shows_from_the_moment_it_is_set(table, discord):
    say(table, "plants a bomb", who="Lurker")
    table.gm("attack", "6 6", targets=["Thug"])
    say(table, "bows")
    posted(discord, "bows")
    greeting, attack, bow = discord.channel
    entry = table.tv.get("/api/log").json()["entries"][1]
    assert greeting == GREETING
    told, *dice = unescaped(attack).splitlines()
    assert entry["text"].startswith(told)
    assert any(line.startswith("-# ") and "[6 6]" in line for line in dice)
    assert not re.search("Lurker|bomb", attack + bow)


def test_users_text_pings_nobody_and_is_not_markup(table, discord):
    typed = "@everyone <@1> **a** _b_ ||c|| `d` [e](https://x.example) ~~f~~ \\"
    say(table, typed)
    posted(discord, "everyone")
    assert typed in unescaped(discord.channel[-1])
    assert not re.search(r"[@<*_|`\[~]|://", re.sub(r"\\.", "", discord.channel[-1]))
    table.client.post("/api/undo")
    posted(discord, TAKEN_BACK)
    assert [call.method for call in discord.calls] == ["POST", "POST", "PATCH"]
    for call in discord.calls:
        assert call.body["allowed_mentions"] == {"parse": []}
        assert call.agent.startswith("DiscordBot (")


@given(st.lists(st.tuples(st.sampled_from("*\\a🎲 @"), st.integers(1, 2500)), max_size=5))
def test_any_text_is_split_within_the_limit_with_nothing_lost(runs):
    text = "".join(character * times for character, times in runs)
    messages = messages_of(Story(StoryPassage([text])))
    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert "".join("".join(map(unescaped, messages)).split()) == "".join(text.split())


def test_a_long_entry_is_split_taken_back_whole_and_put_back_by_redo(campaign, client, discord):
    connect(client, discord)
    crowd = [someone(f"{n} {'*' * 90}", role="pc") for n in range(30)]
    campaign.perform(StartFight(encounter=Encounter("Riot", (ANN, *crowd))), asks_people=False)
    with Player(campaign, "").look(as_onlooker=True) as sight:
        whole = [GREETING, *messages_of(sight.cards()[0].story)]
    until(lambda: discord.channel == whole)
    assert len(whole) > 3
    client.post("/api/undo")
    until(lambda: discord.channel == [GREETING, TAKEN_BACK])
    client.post("/api/redo")
    until(lambda: discord.channel == whole)


def test_an_alias_or_hiding_also_covers_what_was_already_posted(table, discord):
    say(table, "sneers", who="Thug")
    posted(discord, "Thug")
    table.campaign.perform(SetSecrets(who="Thug", alias="The Mask"))
    until(lambda: "The Mask" in discord.channel[1])
    table.campaign.perform(SetSecrets(who="Thug", hidden=True))
    until(lambda: discord.channel[1] == TAKEN_BACK)


def test_hiding_covers_the_whole_fight_however_long_ago_it_was_posted(table, discord, monkeypatch):
    monkeypatch.setattr(channel, "_REMEMBERED", 4)
    monkeypatch.setattr(channel, "_REREAD", 2)
    for number in range(8):
        say(table, f"counts {number}", who="Ann" if number else "Thug")
        posted(discord, f"counts {number}")
    assert "Thug" in discord.channel[1]
    table.campaign.perform(SetSecrets(who="Thug", hidden=True))
    until(lambda: discord.channel[1] == TAKEN_BACK)
    assert sum("counts" in message for message in discord.channel) == 7


def test_an_archived_thread_is_reopened_once_so_that_it_can_be_corrected(table, discord):
    for words in ("sneers", "spits"):
        say(table, words, who="Thug")
        posted(discord, words)
    discord.archived = True
    table.campaign.perform(SetSecrets(who="Thug", hidden=True))
    until(lambda: discord.channel[1:4] == [TAKEN_BACK, TAKEN_BACK, REOPENING])
    until(lambda: "Discord" not in table.client.get("/fight").text)
    assert discord.channel.count(REOPENING) == 1


def test_a_refused_correction_is_shown_and_tried_again_and_holds_up_nothing(table, discord):
    def refusing_edits(call, path):
        return (400, {"code": 50083}, {}) if call.method == "PATCH" else usual(call, path)

    say(table, "sneers", who="Thug")
    posted(discord, "sneers")
    usual, discord.respond = discord.respond, refusing_edits
    table.campaign.perform(SetSecrets(who="Thug", hidden=True))
    until(lambda: "refused to correct 1 message" in table.client.get("/fight").text)
    say(table, "bows")
    posted(discord, "bows")
    until(lambda: sum(call.method == "PATCH" for call in discord.calls) > 3)
    discord.respond = usual
    until(lambda: discord.channel[1] == TAKEN_BACK)
    assert discord.channel.count(REOPENING) == 1


@pytest.mark.parametrize(
    "said, headers", [({"retry_after": 0.4}, {"Retry-After": 900}), (None, {"Retry-After": 0.4})]
)
def test_a_429_is_waited_out_and_the_order_kept(table, discord, said, headers):
    discord.troubles.append((429, said, headers))
    for words in ("first", "second"):
        say(table, words)
    posted(discord, "second")
    _, refused, again, _ = discord.calls
    assert again.at - refused.at >= 0.4
    assert "first" in discord.channel[1]


def test_an_empty_bucket_is_left_to_refill(table, discord):
    discord.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.4}
    for words in ("first", "second"):
        say(table, words)
    posted(discord, "second")
    assert discord.calls[2].at - discord.calls[1].at >= 0.4


def test_play_goes_on_while_discord_hangs_and_what_was_undone_never_goes_out(table, discord):
    discord.awake.clear()
    say(table, "first")
    until(lambda: len(discord.calls) == 2)
    say(table, "a blunder")
    table.client.post("/api/undo")
    say(table, "second")
    assert "second" in table.ann.log()[0]
    assert discord.channel == [GREETING]
    discord.awake.set()
    posted(discord, "second")
    assert [call.method for call in discord.calls] == ["POST"] * 3


def test_an_outage_is_shown_to_the_gm_alone_and_then_made_up_for(table, discord):
    discord.troubles += [(502, None, {})] * 50
    say(table, "waves")
    until(lambda: "Discord is in trouble" in table.client.get("/fight").text)
    assert "Discord" not in table.ann.get("/play").text
    discord.troubles.clear()
    posted(discord, "waves")
    until(lambda: "Discord" not in table.client.get("/fight").text)


def test_silence_and_a_refused_connection_are_both_reported(table, discord, monkeypatch):
    monkeypatch.setattr(webhook, "PATIENCE_SECONDS", 0.3)
    discord.awake.clear()
    say(table, "waves")
    until(lambda: "Discord did not answer" in table.client.get("/fight").text)
    discord.shutdown()
    discord.server_close()
    monkeypatch.setattr(webhook, "PATIENCE_SECONDS", 10)
    until(lambda: "Discord cannot be reached" in table.client.get("/fight").text)


def test_a_deleted_webhook_is_reported_and_never_called_again(table, discord):
    discord.troubles.append((404, {"message": "Unknown Webhook", "code": 10015}, {}))
    say(table, "first")
    until(lambda: "no longer accepts this webhook" in table.client.get("/fight").text)
    say(table, "second")
    connect(table.client, discord, "?thread_id=77")
    assert [call.query.get("thread_id") for call in discord.calls] == [None, None, "77"]
    assert discord.channel == [GREETING, GREETING]


def test_a_message_that_is_refused_or_deleted_does_not_stop_the_next(table, discord):
    discord.troubles.append((400, {"message": f"Blocked at {TOKEN}"}, {}))
    say(table, "swears")
    until(lambda: "refused a message: Blocked at …" in table.client.get("/seats").text)
    say(table, "waves")
    posted(discord, "waves")
    discord.messages.popitem()
    table.client.post("/api/undo")
    say(table, "bows")
    posted(discord, "bows")
    assert "could not be posted: 1." in table.client.get("/seats").text


def test_a_restart_repeats_nothing_and_can_still_correct(campaign, discord):
    def running():
        app, key = create_app(Session(campaign, GM_KEY)), {"Authorization": f"Bearer {GM_KEY}"}
        return TestClient(app, base_url="http://127.0.0.1", headers=key)

    Table(campaign).with_fight()
    with running() as client:
        connect(client, discord)
        campaign.perform(SomethingElse(text="waves"))
        (kept,) = library.data_folder().glob("discord/*.json")
        until(lambda: "waves" in kept.read_text())
    campaign.undo()
    campaign.perform(SomethingElse(text="bows"))
    with running():
        posted(discord, "bows")
    assert discord.channel[:-1] == [GREETING, TAKEN_BACK]

    kept.write_text(kept.read_text()[:80])
    with running() as client:
        until(lambda: "saved Discord webhook cannot be read" in client.get("/seats").text)


def test_a_restored_backup_is_noted_and_posting_goes_on(table, discord):
    path = table.campaign.path
    backups.back_up(path)
    saved = backups.backups_of(path)[0].path
    say(table, "waves")
    posted(discord, "waves")
    backups.restore(path, saved)
    posted(discord, RESTORED)
    say(table, "bows")
    posted(discord, "bows")
    assert len(discord.channel) == 4


def test_a_backlog_is_bounded_and_what_it_drops_is_counted(campaign, discord, monkeypatch):
    monkeypatch.setattr(channel, "_REMEMBERED", 3)
    Table(campaign).with_fight()
    waiting = Channel.from_now(discord.address, campaign)
    for number in range(5):
        campaign.perform(SomethingElse(text=f"counts {number}", actor="Ann", free=True))
        waiting.catch_up(campaign)
    waiting.catch_up(campaign)
    assert [re.search(r"counts (\d)", post.wanted[0])[1] for post in waiting.due] == list("234")
    assert waiting.missed == 3


def test_another_campaign_is_not_posted_to_this_ones_channel(table, discord):
    other = library.new_campaign("Another")
    table.client.post("/campaigns/open", data={"file": str(other)}).raise_for_status()
    until(lambda: "Post the log to a channel" in table.client.get("/seats").text)
    with Campaign(other) as elsewhere:
        Table(elsewhere).with_fight()
    table.client.post("/campaigns/open", data={"file": str(table.campaign.path.resolve())})
    say(table, "waves")
    posted(discord, "waves")
    assert len(discord.channel) == 2


def test_the_address_is_in_one_private_file_and_nowhere_else(table, discord, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    discord.troubles.append((500, None, {}))
    say(table, "waves")
    posted(discord, "waves")
    backups.back_up(table.campaign.path)
    file = {"file": str(table.campaign.path.resolve())}
    for path in ("/seats", "/fight", "/api/log", "/campaigns/export", "/campaigns/recap"):
        assert TOKEN.encode() not in table.client.get(path, params=file).raise_for_status().content
    assert "Discord is in trouble" in caplog.text
    assert TOKEN not in caplog.text
    assert table.ann.post("/connecting/discord/remove").status_code == 403

    def holders():
        files = (path for path in tmp_path.rglob("*") if path.suffix != ".part" and path.is_file())
        return [path for path in files if TOKEN.encode() in path.read_bytes()]

    assert [path.parent.name for path in holders()] == ["discord"]
    table.client.post("/connecting/discord/remove")
    assert holders() == []


def test_only_a_webhooks_address_is_taken_and_a_refusal_does_not_quote_it():
    """Only read here: nothing is sent."""
    plain = f"https://discord.com/api/webhooks/1/{TOKEN}"
    versioned = plain.replace("/api", "/api/v10")
    assert Webhook.at(f" {plain}/?wait=true&thread_id=5\n") == Webhook(versioned, "5")
    assert Webhook.at(plain.replace("discord.com/api", "ptb.discordapp.com/api/v10")).thread == ""
    swaps = [("https", "http"), (".com", ".com.example"), ("//", "//discord.com@"), ("/1/", "/")]
    for typed in ("", f"{plain}/github", *(plain.replace(*swap) for swap in swaps)):
        with pytest.raises(Refusal, match="not the address of a Discord webhook") as refused:
            Webhook.at(typed)
        assert TOKEN not in str(refused.value)

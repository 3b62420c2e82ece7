"""Real dice are read alike by the pages, the API and the command line."""

import pytest

from powerpatch.addons.tracker.arrivals import AddFighters
from powerpatch.addons.tracker.battle import TRACKER, Battle
from powerpatch.web.history import read_tool


@pytest.mark.parametrize("dice", ["18, 4", "18; 4", "18;4;"])
@pytest.mark.parametrize("by_api", [False, True])
def test_commas_or_semicolons_separate_rolls(campaign, client, dice, by_api):
    for name in ("Ann", "Bo"):
        campaign.perform(AddFighters(name=name, side=name))
    if by_api:
        reply = client.post("/api/commands/tracker-start", json={}, params={"dice": dice})
    else:
        reply = client.post("/do/tracker-start", data={"_dice": dice})
    assert reply.status_code == 200, reply.text
    battle, _ = read_tool(campaign, TRACKER, Battle)
    assert [fighter.count for fighter in battle.fighters] == [18, 4]

"""A scene in a campaign, and short ways to find things on its map."""

import yaml

from powerpatch import command
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.seats.seating import add_seat
from tests.fights import parse_encounter
from tests.paths import CASES

ROOFTOP = yaml.safe_load((CASES / "rooftop.yaml").read_text("utf-8"))


def encounter(scene):
    return parse_encounter(yaml.safe_dump(scene, sort_keys=False).encode())


def start(campaign, first="Zip", **changes):
    """The rooftop, or whatever takes the place of its keys, at the turn of `first`."""
    campaign.perform(StartFight(encounter=encounter(ROOFTOP | changes)), seed=3, asks_people=False)
    turn_of(campaign, first)


def turn_of(campaign, label):
    for _ in range(20):
        if campaign.fight().active.label == label:
            return
        give(campaign, "next")
    raise AssertionError(f"{label} never acts")


def give(campaign, kind, **fields):
    return campaign.perform(command(kind, **fields), seed=3, asks_people=False)


def seat_key(campaign, *characters):
    id = add_seat(campaign, "Ann", characters)
    with campaign.read() as (records, _):
        return records.get(SEATS, id).key


def zone(page, name):
    return page.locator(f'#map .zone[data-zone="{name}"]')


def token(within, label):
    return within.locator(f'.token[title^="{label}:"]')

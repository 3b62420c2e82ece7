"""A table set with a scene that is written in the words of an encounter file."""

import yaml

from powerpatch.campaign.play.fights import StartFight
from tests.campaign.seats.tables import Table
from tests.fights import parse_encounter
from tests.rules.scenery import one, power

BO = one("Bo", role="pc")
PUPPETRY = power("Puppetry", 4, effect={"name": "Obedient", "controls": True, "resisted": "mental"})
WOLVES = power("Howl", 3, summons={"count": 2, "character": {"name": "Wolf"}})


def staged(campaign, client, heroes, villains, neutral=(), **keys):
    """Ann, Bo and a TV are seated, and it is Ann's turn."""
    sides = {"Heroes": heroes, "Villains": villains} | ({"Neutral": neutral} if neutral else {})
    sides |= keys.pop("sides", {})
    text = yaml.safe_dump({"name": "Showdown", "sides": sides, **keys}, sort_keys=False)
    campaign.perform(
        StartFight(encounter=parse_encounter(text.encode())), seed=1, asks_people=False
    )
    return Table(campaign, client).seated()


def control(table, who, by):
    effect = {"name": "Obedient", "controls": True, "lasts": "until-removed"}
    table.gm("add-effect", targets=[who], source=by, effect=effect)

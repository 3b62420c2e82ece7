"""Scenes with every key of an encounter file in play, under awkward names."""

from dataclasses import replace

from hypothesis import strategies as st

from powerpatch.base.names import folded
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.stock import STOCK
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.scenes.chases import Pursuit
from powerpatch.rules.scenes.countdowns import Countdown, Stopper
from powerpatch.rules.scenes.goals import Goal
from powerpatch.rules.scenes.objects import SceneObject
from powerpatch.rules.scenes.openings import Opening, OpeningKind
from powerpatch.rules.scenes.orders import Flees, Orders, Punches
from powerpatch.rules.scenes.tasks import SceneTask
from powerpatch.rules.scenes.zones import Distance, Zone
from powerpatch.rules.settings import CHOICES
from powerpatch.rules.vehicles.entries import vehicle_entry
from powerpatch.rules.vehicles.showroom import VEHICLES
from tests.files import strategies
from tests.files.strategies import levels, ratings

names = strategies.names.map(str.strip).filter(folded)
tags = st.lists(names, max_size=2).map(tuple)
switch, turns, few = st.booleans(), st.integers(1, 9), st.integers(1, 3)
people = (strategies.invented | st.sampled_from(STOCK)).map(
    lambda one: replace(one, name=f"{one.name.strip()} of old")
)
house_rules = st.fixed_dictionaries(
    {"mobs": st.just("true"), "forces": st.just("true")},
    optional={
        name: st.sampled_from([str(choice).lower() for choice in choices])
        for name, choices in CHOICES.items()
        if name not in ("mobs", "forces")
    },
)
FLIER = Character("Kite", powers=(Power("Wings", 3, movement=True, flies=True),))
SIDES = ("Us & <ours>", "Them")


def maybe(strategy, otherwise=None):
    return st.just(otherwise) | strategy


@st.composite
def scenes(draw):
    places = draw(st.lists(names, min_size=2, max_size=3, unique_by=folded))
    clocks = draw(st.lists(names, min_size=1, max_size=2, unique_by=folded))
    place, side = st.sampled_from(places), st.sampled_from(SIDES)
    anywhere = maybe(place, "")

    def placed(entry, **more):
        when = {"arrives": turns} if draw(switch) else {"arrives_with": st.sampled_from(clocks)}
        fields = {"count": few, "hidden": switch, "alias": maybe(names, ""), "zone": anywhere}
        fields |= more | (when if draw(switch) else {})
        return replace(entry, **{key: draw(value) for key, value in fields.items()})

    def zone(name):
        terrain = {"high": switch, "cover": switch, "dark": switch, "hazard": maybe(levels)}
        low = st.just(False) if name == places[0] else switch  # the flier starts in the first
        terrain |= {"secret": switch, "walls": levels if name == places[1] else maybe(levels)}
        cell = {"column": maybe(few), "row": maybe(few)}
        return draw(st.builds(Zone, st.just(name), levels, low=low, tags=tags, **terrain, **cell))

    def countdown(name):
        task = st.sampled_from(["wits", "Wings"])
        stopper = st.just(Stopper("The <dam>")) | st.builds(
            Stopper, maybe(st.just("The <dam>"), ""), task, ratings, few, anywhere
        )
        harm = {"damage": levels, "zone": anywhere, "tags": tags} if draw(switch) else {}
        outcome = draw(st.sampled_from(["wins", "loses"]))
        more = {outcome: maybe(side, ""), "stopped_by": maybe(stopper), "secret": switch}
        return draw(st.builds(Countdown, st.just(name), turns, **more, **harm))

    manner = {"surprised": switch, "as_group": switch}
    post = maybe(st.sampled_from([Post.GUNNER, Post.PASSENGER]))
    rider = st.builds(Entry, people, side, few, post=post, bystander=switch, **manner)
    ride = st.builds(
        vehicle_entry, st.sampled_from(VEHICLES), side, st.lists(rider, max_size=2), switch
    )
    crowd = draw(st.sampled_from([{}, {"mob": 2, "count": 4}, {"force": 50}]))
    dam = draw(st.builds(SceneObject, st.just("The <dam>"), ratings, levels, tags))
    orders = (
        st.just(Orders(target="Kite"))
        | st.builds(Orders, place, maybe(st.just("Thug"), ""), maybe(st.sampled_from(Punches)))
        | st.just(Orders(flees=Flees.LEADERLESS, leader="Thug 1"))
    )
    entries = [
        placed(SceneObject("The egg", portable=True).entry("Neutral")),
        Entry(FLIER, SIDES[0], aloft=draw(switch)),
        Entry(STOCK[1], SIDES[1], 2, attack=draw(maybe(st.just("Club"), ""))),
        Entry(STOCK[2], SIDES[1], **crowd),
        placed(Entry(draw(people), draw(side)), **manner, orders=maybe(orders)),
        placed(Entry(STOCK[0], "Neutral", bystander=True)),
        placed(dam.entry(draw(side))),
        placed(draw(ride), **manner),
    ]
    ways = st.one_of(
        st.sampled_from([{"defeat": "Thug"}, {"defeat": "The <dam>"}, {"escape": "Thug 2"}]),
        st.fixed_dictionaries({"hold_out": turns}),
        st.fixed_dictionaries({"rescue": st.just("Bystander"), "to": place}),
        st.fixed_dictionaries({"bring": st.just("The egg"), "to": place, "at_least": st.just(1)}),
        st.fixed_dictionaries(
            {"task": st.builds(SceneTask, st.just("wits"), ratings, few, anywhere), "name": names}
        ),
        st.fixed_dictionaries({"stop": st.sampled_from(clocks)}),
        st.fixed_dictionaries({"other": names}),
    )
    goals = [
        Goal(draw(side), **way, secret=draw(switch), wins=draw(switch), note=draw(maybe(names, "")))
        for way in draw(st.lists(ways, max_size=4))
    ]
    chase = st.builds(Pursuit, st.just("Kite"), st.just("Thug 1"), few, maybe(st.just("Wings"), ""))
    apart = st.builds(Distance, st.just(tuple(places[:2])), levels)
    ends = st.just(tuple(places[:2]))
    door = st.builds(Opening, ends) | st.builds(
        Opening,
        ends,
        st.just(OpeningKind.LOCKED),
        maybe(st.just("The <gate>"), ""),
        maybe(levels),
        maybe(ratings),
    )
    return Encounter(
        draw(names),
        tuple(entries),
        draw(house_rules),
        tuple(map(zone, places)),
        tuple(draw(st.lists(apart, max_size=1))),
        tuple(map(countdown, clocks)),
        tuple(goals),
        tuple(draw(st.lists(chase, max_size=1))),
        draw(
            st.lists(names | st.sampled_from(["\n", " ", "</textarea>"]), max_size=4).map("".join)
        ),
        tuple(draw(st.lists(door, max_size=1))),
    )

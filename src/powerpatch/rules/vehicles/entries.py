"""Vehicles and their crews as entries of an encounter."""

from collections.abc import Sequence
from dataclasses import replace

from powerpatch.dice.rating import Rating
from powerpatch.errors import Refusal
from powerpatch.limits import MAX_NAME_LENGTH
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Category, Character
from powerpatch.rules.combat.carriers import Post
from powerpatch.rules.encounter import Entry
from powerpatch.rules.sheet import Role
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.vehicle import Vehicle


def vehicle_entry(
    vehicle: Vehicle, side: str, occupants: Sequence[Entry] = (), stationary: bool = False
) -> Entry:
    hull = Hull(vehicle=vehicle, stationary=stationary)
    aboard = tuple(replace(occupant, side=side) for occupant in occupants)
    return Entry(as_character(vehicle), side, track=hull, occupants=aboard)


def as_character(vehicle: Vehicle) -> Character:
    """The ratings that the ordinary combat rules read. It pulls against a hold with its Size."""
    attributes = {
        Attribute.PROTECTION: vehicle.protection,
        Attribute.SPEED: Rating(vehicle.speed),
        Attribute.STRENGTH: Rating(vehicle.size),
    }
    return Character(vehicle.name, role=Role.NPC, attributes=attributes, size=vehicle.size)


def with_crew(entry: Entry, number: int, agility: Rating = Rating(1)) -> Entry:
    """A vehicle's entry with `number` ordinary people added, at the posts that are still open."""
    assert isinstance(entry.track, Hull)
    if number < 0:
        raise Refusal("A crew cannot be fewer than nobody.")
    guns = len(entry.track.vehicle.crewed_weapons)
    posts = [Post.DRIVER, *[Post.GUNNER] * min(guns, 1), *[Post.COMMANDER] * min(guns, 1)]
    posts += [Post.GUNNER] * (guns - 1)
    stated_first = sorted(entry.occupants, key=lambda occupant: occupant.post is None)
    for occupant in stated_first:
        for _ in range(occupant.count):
            if (post := occupant.post or next(iter(posts), None)) in posts:
                posts.remove(post)
    hands = [_hand(entry, post, 1, agility) for post in posts[:number]]
    if number > len(posts):
        hands.append(_hand(entry, Post.PASSENGER, number - len(posts), agility))
    return replace(entry, occupants=(*entry.occupants, *hands))


def _hand(vehicle: Entry, post: Post, count: int, agility: Rating) -> Entry:
    title = " hand" if post is Post.PASSENGER else f" {post}"
    name = vehicle.character.name[: MAX_NAME_LENGTH - len(title)] + title
    attributes = {} if agility == Rating(1) else {Attribute.AGILITY: agility}
    character = Character(name, Category.COMMON, role=Role.NPC, attributes=attributes)
    return Entry(character, vehicle.side, count, as_group=count > 1, post=post)

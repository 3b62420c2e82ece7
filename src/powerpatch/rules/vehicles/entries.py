"""Vehicles and their crews as entries of an encounter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_NAME_LENGTH
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Category, Character
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.encounter import Entry, check_headcount
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.vehicle import Vehicle


def vehicle_entry(
    vehicle: Vehicle, side: str, occupants: Sequence[Entry] = (), stationary: bool = False
) -> Entry:
    hull = Hull(vehicle=vehicle, stationary=stationary)
    aboard = tuple(
        replace(one, side=side, post=one.post or (Post.PASSENGER if one.bystander else None))
        for one in occupants
    )
    return Entry(as_character(vehicle), side, track=hull, occupants=aboard)


def as_character(vehicle: Vehicle) -> Character:
    """The ratings that the ordinary combat rules read. It pulls against a hold with its Size."""
    attributes = {
        Attribute.PROTECTION: vehicle.protection,
        Attribute.SPEED: Rating(vehicle.speed),
        Attribute.STRENGTH: Rating(vehicle.size),
    }
    return Character(vehicle.name, role=Role.NPC, attributes=attributes, size=vehicle.size)


def with_crew(entry: Entry, number: int | None = None, agility: Rating = Rating(1)) -> Entry:
    """A vehicle's entry with ordinary people added, as for `crew_for`."""
    taken = [one.post for one in entry.occupants if _is_crew(one) for _ in range(one.count)]
    return replace(entry, occupants=(*entry.occupants, *crew_for(entry, taken, number, agility)))


def is_manned(entry: Entry) -> bool:
    return any(map(_is_crew, entry.occupants))


def _is_crew(occupant: Entry) -> bool:
    """Bystanders who only ride along leave every post open."""
    return not (occupant.bystander and occupant.post is Post.PASSENGER)


def crew_for(
    entry: Entry, taken: Sequence[Post | None], number: int | None, agility: Rating
) -> list[Entry]:
    """Ordinary people for the posts left open: by default the usual crew, if nobody is aboard."""
    assert isinstance(entry.track, Hull)
    vehicle = entry.track.vehicle
    if number is None:
        number = 0 if taken else vehicle.crew
    if number < 0:
        raise Refusal("A crew cannot be fewer than nobody.")
    check_headcount(number)
    posts = Counter(posts_for(vehicle, [*taken, *[None] * number])[len(taken) :])
    return [_hands(entry, post, count, agility) for post, count in posts.items()]


def posts_for(vehicle: Vehicle, wanted: Sequence[Post | None]) -> list[Post]:
    """A post for each person. Those who asked for none fill the vacancies in order."""
    for post in filter(None, wanted):
        if post.is_sole and wanted.count(post) > 1:
            raise Refusal(f"{vehicle.name} can have only one {post}.")
    vacant = iter(vehicle.vacancies(filter(None, wanted)))
    return [post or next(vacant, Post.PASSENGER) for post in wanted]


def _hands(vehicle: Entry, post: Post, count: int, agility: Rating) -> Entry:
    def titled(name: str) -> str:
        title = " hand" if post is Post.PASSENGER else f" {post}"
        return name and name[: MAX_NAME_LENGTH - len(title)] + title

    name, alias = titled(vehicle.character.name), titled(vehicle.alias)
    attributes = {} if agility == Rating(1) else {Attribute.AGILITY: agility}
    character = Character(name, Category.COMMON, role=Role.NPC, attributes=attributes)
    return Entry(character, vehicle.side, count, alias=alias, as_group=count > 1, post=post)

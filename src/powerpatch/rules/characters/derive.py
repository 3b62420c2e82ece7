"""From how a character was built to the sheet that play uses."""

from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.sheet import HUMAN, Sheet


def derive_sheet(character: Character) -> Sheet:
    unpowered = {attribute: character.attributes.get(attribute, HUMAN) for attribute in Attribute}
    attributes = dict(unpowered)
    for power in character.powers:
        if power.raises:
            attributes[power.raises] = max(attributes[power.raises], Rating(power.level))
    return Sheet(
        name=character.name,
        role=character.role,
        attributes=attributes,
        unpowered=unpowered,
        size=character.size,
        powers=character.powers,
        weapons=character.attacks,
        skills=character.skills,
        good_things=character.good_things,
        bad_things=character.bad_things,
        vulnerabilities=character.vulnerabilities,
    )

"""What the lab takes from a campaign: a fight to try, with nothing written back."""

from dataclasses import replace

from powerpatch.campaign.encounters import prepared_encounter
from powerpatch.campaign.fights import carried_by, fight_in_progress
from powerpatch.campaign.garage import PARKED
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.records import Records
from powerpatch.rules.encounter import Entry
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.simulation.subject import Subject


def prepared_subject(records: Records, id: str, fresh: bool = False) -> Subject:
    """The cast and their vehicles come as they are now, wounds and all, unless `fresh`."""
    encounter, settings = prepared_encounter(records, id), settings_of(records)
    if fresh:
        return Subject(encounter, settings)
    entries = tuple(_as_parked(records, entry) for entry in encounter.entries)
    return Subject(replace(encounter, entries=entries), settings, carried_by(records, entries))


def live_subject(records: Records) -> Subject:
    return Subject(fight_in_progress(records))


def _as_parked(records: Records, entry: Entry) -> Entry:
    hull = entry.track
    if isinstance(hull, Hull) and hull.garage and (parked := records.find(PARKED, hull.garage)):
        return replace(entry, track=hull.with_damage(parked.damage))
    return entry

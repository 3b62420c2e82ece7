"""What the lab takes from a campaign: a fight to try, with nothing written back."""

from powerpatch.campaign.encounters import prepared_encounter
from powerpatch.campaign.fights import carried_by, fight_in_progress
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.records import Records
from powerpatch.simulation.subject import Subject


def prepared_subject(records: Records, id: str, fresh: bool = False) -> Subject:
    """The cast come as they are now, wounds and all, unless `fresh`."""
    encounter = prepared_encounter(records, id)
    carried = {} if fresh else carried_by(records, encounter.entries)
    return Subject(encounter, settings_of(records), carried)


def live_subject(records: Records) -> Subject:
    return Subject(fight_in_progress(records))

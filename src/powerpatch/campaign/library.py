"""Where campaigns are kept, and which one opens when none is named."""

import os
from pathlib import Path

from platformdirs import user_data_path

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.demo import fill_with_demo

SUFFIX = ".powerpatch"


def data_folder() -> Path:
    return Path(os.environ.get("POWERPATCH_HOME") or user_data_path("powerpatch", appauthor=False))


def open_campaign(path: Path | None, create: bool = False) -> Campaign:
    """The named campaign, or else the default one, which starts as the demo."""
    if path is not None:
        return Campaign(path.expanduser(), create)
    path = data_folder() / f"demo{SUFFIX}"
    first_use = not path.exists()
    campaign = Campaign(path, create=True)
    if first_use:
        fill_with_demo(campaign)
    return campaign

"""An add-on's page: its state and its history, read at one moment."""

from typing import TypeVar

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.tools import tool_shelf
from powerpatch.web.history import History, history_of

S = TypeVar("S")


def read_tool(campaign: Campaign, tool: str, state_type: type[S]) -> tuple[S, History]:
    with campaign.read() as (records, log):
        return records.one(tool_shelf(tool, state_type)), history_of(log, tool)

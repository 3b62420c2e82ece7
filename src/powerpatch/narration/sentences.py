"""One sentence for each kind of event. Each feature's module registers its own."""

from functools import singledispatch

from powerpatch.dice.events import Event
from powerpatch.narration.voice import Voice


@singledispatch
def say(event: Event, voice: Voice) -> str:
    """What happened. It names people only through `voice`, and is empty if it has no news."""
    raise NotImplementedError(f"No sentence for the event {event.kind!r}")

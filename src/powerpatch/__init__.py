"""A rules engine and game table for the superhero roleplaying game Powerpatch.

The public names are those of `powerpatch.api`. They are loaded on first use, so that a quick
command does not wait for the whole package.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from powerpatch.api import *  # noqa: F403
else:

    def __getattr__(name):
        if find_spec(f"{__name__}.{name}"):
            return import_module(f"{__name__}.{name}")
        return getattr(import_module(f"{__name__}.api"), name)

    def __dir__():
        return import_module(f"{__name__}.api").__all__

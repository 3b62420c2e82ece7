"""The `powerpatch` command: finds the subcommand, and turns refusals into exit status 2."""

import gc
import importlib
import io
import pkgutil
import sys
from functools import cache
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from powerpatch.base.errors import Refusal, unknown
from powerpatch.cli import commands
from powerpatch.cli.output import printable

_SHARED_OPTIONS = {"--campaign": 1, "--set": 1, "--seed": 1, "--json": 0}  # and their values
_BAD_INPUT = 2


class _Root(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            raise unknown("command", cmd_name, self.list_commands(ctx))
        return _command(cmd_name)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.BadParameter as error:
            # Typer passes on what its validator says, which is written for programmers.
            for fault in getattr(error.__cause__, "errors", list)()[:1]:
                from powerpatch.base.codec import explain_fault

                error.message = explain_fault("it", fault)
            raise


root = _Root(
    name="powerpatch",
    help="A rules engine and game table for Powerpatch. With no command, it opens the table.",
    rich_markup_mode=None,
)


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(250_000)  # or loading modules sets off collections that find nothing
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an old console lacks many letters
    try:
        root.main(_command_first(sys.argv[1:] if arguments is None else arguments), "powerpatch")
    except Refusal as refusal:
        _refuse(str(refusal))
    except OSError as error:
        _refuse(f"Could not use {error.filename or 'a file'}: {error.strerror or error}.")
    except UnicodeEncodeError as error:
        _refuse(f"{error.object[:80]!a} has bytes that are not text in this terminal’s encoding.")


def _refuse(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    sys.exit(_BAD_INPUT)


def _command_first(arguments: list[str]) -> list[str]:
    """Let shared options stand before the command too, and let no command at all mean `serve`."""
    words, moved = list(arguments), []
    for _ in range(2):  # before a command, and between it and its subcommand
        start = int(bool(words) and not words[0].startswith("-"))
        while words[start:] and words[start].partition("=")[0] in _SHARED_OPTIONS:
            end = start + 1 + _SHARED_OPTIONS.get(words[start], 0)
            moved += words[start:end]
            del words[start:end]
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words.insert(0, "serve")
    end = words.index("--") if "--" in words else len(words)
    return [*words[:end], *moved, *words[end:]]


@cache
def _command(name: str) -> Any:
    return typer.main.get_command(importlib.import_module(f"{commands.__name__}.{name}").app)

"""How a module declares its commands to Typer."""

import inspect
from collections.abc import Callable, Iterable
from inspect import Parameter
from typing import Annotated, Any, get_type_hints

from typer import Typer
from typer.models import ArgumentInfo

from powerpatch.cli.invocation import Invocation


class Commands(Typer):
    def __init__(self, help: str | None = None) -> None:
        super().__init__(help=help, add_completion=False, rich_markup_mode=None)

    def add(self, name: str = "", help: str = "") -> Callable[[Callable[..., None]], None]:
        """Add a function whose first parameter is an `Invocation`, and the rest its own."""

        def adding(function: Callable[..., None]) -> None:
            call, *own = inspect.signature(function).parameters.values()
            title, doc = name or function.__name__, help or function.__doc__
            self._add(title, doc, function, call.annotation, own)

        return adding

    def gives(
        self,
        name: str,
        shape: type,
        carry_out: Callable[[Any, Any], None],
        help: str = "",
        /,
        call: type[Invocation] = Invocation,
        **fields: Any,
    ) -> None:
        """Add one that only fills in a game's command, with an `Argument` or `Option` a field.

        Their types and defaults are the dataclass's, and so is the help unless it is given.
        """
        known, types = inspect.signature(shape).parameters, get_type_hints(shape)
        own = [_shown(known[key], types[key], how) for key, how in fields.items()]

        def give(call: Invocation, **given: Any) -> None:
            carry_out(call, shape(**given))

        self._add(name, help or shape.__doc__, give, call, own)

    def _add(
        self,
        name: str,
        help: str | None,
        run: Callable[..., None],
        call: type[Invocation],
        own: Iterable[Parameter],
    ) -> None:
        shared = inspect.signature(call).parameters

        def gathering(**given: Any) -> None:
            run(call(**{key: given.pop(key) for key in shared}), **given)

        parameters = [*own, *reversed(list(shared.values()))]  # the commonest last
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        self.command(name, help=help)(gathering)


def _shown(field: Parameter, type: Any, how: Any) -> Parameter:
    """An argument is always asked for, even where the command could do without it."""
    default = Parameter.empty if isinstance(how, ArgumentInfo) else field.default
    return field.replace(annotation=Annotated[type, how], default=default)

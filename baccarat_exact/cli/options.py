"""This module has helpers that declare Click options and bundle several into one argument."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ..errors import BaccaratError, located
from ..quantities import parse_count

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class _File(click.Path):
    """This Click type is a path or "-". It raises an error if two arguments both read stdin."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value in ("-", "/dev/stdin") and param and ctx and "--output" not in param.opts:
            name = param.opts[-1] if isinstance(param, click.Option) else param.human_readable_name
            if earlier := ctx.meta.get("reads standard input"):
                raise BaccaratError(
                    f"{earlier} and {name} both name standard input, which can be read only once; "
                    "give one of them a file"
                )
            ctx.meta["reads standard input"] = name
        return super().convert(value, param, ctx)


FILE = _File(readable=False, allow_dash=True)


def option(
    *names: str,
    default: object = None,
    parse: Callable[[Any], object] | None = None,
    **settings: Any,
) -> Decorator:
    """Declare a Click option that raises an error if it is given twice with different values."""

    def only(context: click.Context, parameter: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(set(values)) > 1:
            raise BaccaratError(
                f"{parameter.opts[-1]} is given twice, with different values; keep one"
            )
        with located(parameter.opts[-1]):
            return None if not values else parse(values[0]) if parse else values[0]

    if default is not None:
        settings |= {"default": [str(default)], "show_default": True}
    return click.option(*names, multiple=True, callback=only, **settings)


def choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def option_group(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """Return a decorator that adds Click `options` to a command and bundles their values.

    The command receives one argument called `name`, which is `build(**values)`.
    """

    def with_options(function: Command) -> Command:
        for each in reversed(options):
            function = each(function)
        return function

    def decorate(command: Command) -> Command:
        keys = [str(each.name) for each in click.command()(with_options(lambda: None)).params]

        @wraps(command)
        def run(**values: Any) -> Any:
            built = build(**{key: values.pop(key) for key in keys})
            return command(**values, **{name: built})

        return with_options(run)

    return decorate


def given(*names: str) -> list[str]:
    """Return the flags, like "--cut-card", of the named Click parameters that the user typed."""
    context = click.get_current_context()
    return [
        parameter.opts[-1]
        for parameter in context.command.params
        if parameter.name in names
        and context.get_parameter_source(parameter.name) is click.core.ParameterSource.COMMANDLINE
    ]


seed_option = option(
    "--seed", parse=parse_count, default=0, metavar="S", help="The simulation's random seed."
)

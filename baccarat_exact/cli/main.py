"""This module defines the command group, which loads each command and reports every error."""

import errno
import os
import sys
import warnings
from functools import lru_cache
from importlib import import_module
from typing import Any

import click

from ..errors import BaccaratError, BaccaratNote, ignore_false_warnings, quoted, suggestion
from ..progress import progress_display
from ..version import __version__
from .commands import COMMANDS, SECTIONS
from .console import print_message, showing_progress


class Commands(click.Group):
    """This Click group imports each command only when needed, and prints errors as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _load(cmd_name)
        if not ctx.resilient_parsing:  # The shell is not just completing a word.
            ctx.fail(_unknown_command(cmd_name))
        return None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["arguments"] = list(args)  # The report says how to make it again.
        if args[:1] == ["help"]:
            args = [*(word for word in args[1:2] if word != "help"), "--help"]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        token = progress_display.set(lambda: showing_progress("Counting"))
        try:
            return super().invoke(ctx)
        finally:
            progress_display.reset(token)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(12), text) for name, text in commands.items()])
        click.Command.format_options(self, ctx, formatter)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("always", BaccaratNote)
            ignore_false_warnings()
            # Input that is read twice gives its notes twice.
            print_once = lru_cache(1000)(print_message)
            warnings.showwarning = lambda message, *_, **__: print_once(f"Note: {message}")
            # Click would expand the "*" of --no-card "*" on Windows.
            kwargs.update(standalone_mode=False, windows_expand_args=False)
            try:
                super().main(*args, **kwargs)
            except click.exceptions.NoArgsIsHelpError as error:
                click.echo(error.format_message())
            except click.Abort:
                print_message("Stopped.")
                sys.exit(130)
            except click.UsageError as error:
                command = error.ctx.command_path if error.ctx else "baccarat-exact COMMAND"
                print_message(f"Error: {_message_with_hint(error)} (see '{command} --help')")
                sys.exit(2)
            except BaccaratError as error:
                print_message(f"Error: {error.message}")
                for fault in error.faults:
                    print_message(fault, indent="  ")
                sys.exit(2)
            except OSError as error:  # Files report their own faults, so this is standard output.
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                if sys.platform == "win32" and error.errno == errno.EINVAL:
                    sys.exit(1)  # This is how Windows reports a closed pipe.
                print_message(
                    f"Error: cannot write the output: {error.strerror}; send it elsewhere with -o"
                )
                sys.exit(2)


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f".{name.replace('-', '_')}", __package__).command
    return command


def _unknown_command(name: str) -> str:
    from ..bets.catalogue import BUILT_IN

    advice = f"did you mean 'odds {name}'?" if name in BUILT_IN else suggestion(name, COMMANDS)
    return f"unknown command {quoted(name)}; {advice}"


def _message_with_hint(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        flag = error.option_name
        for option in error.ctx.command.params:
            if isinstance(option, click.Option) and flag[2:] in getattr(option.type, "choices", ()):
                return f"there is no option {flag}; did you mean {option.opts[-1]} {flag[2:]}?"
        owners = [name for name in COMMANDS if any(flag in x.opts for x in _load(name).params)]
        if owners:
            names = ", ".join(owners[:4]) + (" and others" if owners[4:] else "")
            return f"there is no option {flag} here; it belongs to {names}"
    return error.format_message()


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    epilog="Run 'baccarat-exact help COMMAND' for a command's options and examples.",
)
@click.version_option(__version__, message="baccarat-exact %(version)s")
def cli() -> None:
    """Exact baccarat odds for any shoe, any bet and all three games.

    A coup is one deal of the two hands, and a shoe is the cards that are left to deal.

    \b
    Examples:
      baccarat-exact odds
      baccarat-exact odds all --sort house_edge
      baccarat-exact odds --decks 6 --remove "5 5 K" -o odds.csv
    """

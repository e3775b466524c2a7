"""The `manille` command."""

import gc
import os
import re
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from manille import InputError, TimedOutError
from manille.questions.solve import build_in_use

from ..errors import ServiceError
from .speaking import in_words, terminal

BAD_INPUT, UNFINISHED, INTERRUPTED = 2, 3, 130

_COMMANDS = (
    "board",
    "solve",
    "reach",
    "trump",
    "estimate",
    "hint",
    "review",
    "explore",
    "match",
    "deal",
    "puzzle",
    "batch",
    "rules",
    "serve",
)


def _fail(fault: object, status: int) -> NoReturn:
    words = terminal()
    click.echo(words.gettext("Error: {fault}", fault=in_words(fault, words)), err=True)
    sys.exit(status)


def _drop_output() -> None:
    """Or Python would try to flush it on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


_VERSION = f"%(prog)s, version %(version)s, {build_in_use()} build"


class _Commands(click.Group):
    """Imports a command only to run it, and turns errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f".commands.{cmd_name}", __name__), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A deal may begin with a dash, for a void or a hand left out. No option is like that."""
        deals_kept = [f" {arg}" if re.match(r"-[\s.,/]", arg) else arg for arg in args]
        return super().parse_args(ctx, deals_kept)

    def invoke(self, ctx: click.Context) -> Any:
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        try:
            return super().invoke(ctx)
        except InputError as error:
            _fail(error, BAD_INPUT)
        except (TimedOutError, ServiceError) as error:
            _fail(error, UNFINISHED)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            sys.exit(0)
        except OSError as error:
            _drop_output()
            if error.filename:
                facts = {"path": error.filename, "cause": error.strerror}
                _fail(terminal().gettext("cannot open {path}: {cause}", **facts), BAD_INPUT)
            _fail(error.strerror or error, UNFINISHED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="manille-solver", message=_VERSION)
def main() -> None:
    """An exact solver for Manille, Manillen, Manilla, Botifarra and Malilla.

    \b
    Try: manille solve "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H

    \b
    Exit status: 0 done; 1 a batch had bad records; 2 bad input;
    3 timed out, or the server or the disk failed; 130 interrupted.
    """
    gc.freeze()  # what is imported lives to the end, so the collector need not go through it
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its own log would repeat our errors

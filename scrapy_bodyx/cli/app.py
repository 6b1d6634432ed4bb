"""The `bodyx` command. Each module in `commands/` adds its own `app` to it."""

import io
import sys
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Annotated

import typer

from scrapy_bodyx.cli import commands
from scrapy_bodyx.errors import BodyxError

app = typer.Typer(
    help="Get the body, publish time and source of news and notice pages, with no selectors.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(import_module(module.name).app)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"bodyx {version('scrapy-bodyx')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, Click would expand %CD% in a URL. `extract` expands its own patterns.
        app(prog_name="bodyx", windows_expand_args=False)
    except BodyxError as error:
        from scrapy_bodyx.output.terminal import plain

        sys.exit("\n".join(f"bodyx: {plain(line)}" for line in str(error).splitlines()))
    except OSError as error:
        sys.exit(
            f"bodyx: {error.filename}: {error.strerror}" if error.filename else f"bodyx: {error}"
        )

"""The command line, put together from the modules in `commands`."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Annotated

import typer

from analytics.cli import commands


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dominorank {version('dominorank')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Classification, ranking and reports for competitive dominoes.

    New here? Run `dominorank demo` to see a release, then `dominorank init FOLDER`.
    """


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """The command line. It loads only the command that `words` name, if they name one."""
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        context_settings={"help_option_names": ["--help", "-h"]},
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
    )
    _add_commands(app, commands, words)
    return app


def _add_commands(app: typer.Typer, package: ModuleType, words: Sequence[str]) -> None:
    # A trailing underscore lets a module bear the name of a keyword, such as `import`.
    found = {info.name.rstrip("_"): info for info in pkgutil.iter_modules(package.__path__)}
    for name in words[:1] if words and words[0] in found else found:
        module = import_module(f"{package.__name__}.{found[name].name}")
        if found[name].ispkg:
            group = typer.Typer(help=module.__doc__, no_args_is_help=True)
            _add_commands(group, module, words[1:])
            app.add_typer(group, name=name, rich_help_panel="Groups of commands")
        else:
            app.add_typer(module.app)

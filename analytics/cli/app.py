"""The command line, put together from the modules in `commands`."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, cast

import typer

from analytics.cli import options
from analytics.cli.help import Command, HelpGroup
from analytics.cli.main import USAGE
from analytics.cli.option_groups import expanded

# The commands of each module, in the order of `--help`.
_MODULES = {
    "folder": ("init", "lab", "desk"),
    "importing": ("check", "import", "take-over"),
    "store": ("history", "revert", "withdraw", "export", "backup", "restore"),
    "standings": ("standings",),
    "events": ("list", "pair", "federations", "audit", "sanctions"),
    "ranking": ("ranking", "qualify", "expiring", "needed"),
    "explain": ("explain",),
    "sql": ("sql", "tables", "export-tables"),
    "publishing": ("publish", "verify", "report", "demo"),
    "impact": ("impact",),
    "simulation": ("simulate", "strength"),
    "athletes": ("athletes",),
    "rules": ("rules",),
    "challenge": ("challenge",),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dominorank {version('dominorank')}")
        raise typer.Exit


def _group(context: typer.Context, lang: options.Lang = "en") -> None:
    if context.invoked_subcommand is None:
        context.get_help()
        raise typer.Exit(USAGE)


def _root(
    context: typer.Context,
    lang: options.Lang = "en",
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Classification, ranking and reports for competitive dominoes.

    New here? Run `dominorank demo` to see a release, then `dominorank init FOLDER`.
    """
    _group(context)


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """The command line. It loads only the command that `words` name, if they name one."""
    app = typer.Typer(
        cls=HelpGroup,
        callback=_root,
        invoke_without_command=True,
        add_completion=False,
        context_settings={"help_option_names": ["--help", "-h"]},
        pretty_exceptions_enable=False,
    )
    named = [module for module, names in _MODULES.items() if words and words[0] in names]
    for module in named or _MODULES:
        _copy_commands(import_module(f"analytics.cli.commands.{module}").app, app)
    return app


def _copy_commands(source: typer.Typer, app: typer.Typer) -> None:
    for one in source.registered_commands:
        add = app.command(
            one.name,
            cls=Command,
            context_settings=one.context_settings,
            hidden=one.hidden,
            rich_help_panel=one.rich_help_panel,
        )
        add(expanded(cast(Callable[..., None], one.callback)))
    for group in source.registered_groups:
        inner = cast(typer.Typer, group.typer_instance)
        _copy_commands(inner, _new_group(app, group.name, inner.info.help))


def _new_group(app: typer.Typer, name: str | None, about: str | None) -> typer.Typer:
    group = typer.Typer(cls=HelpGroup, callback=_group, invoke_without_command=True, help=about)
    app.add_typer(group, name=name, rich_help_panel="Groups of commands")
    return group

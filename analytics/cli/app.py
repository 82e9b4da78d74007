"""The command line, put together from the modules in `commands`."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.help import Command, HelpGroup
from analytics.cli.main import USAGE
from analytics.cli.option_groups import expanded

# The panels of `dominorank --help`, with the commands that each module adds to them. A command is
# the function of its name, such as `take_over`. `import_` and `list_` avoid Python's own names.
_PANELS: dict[str, dict[str, tuple[str, ...]]] = {
    "Keeping the store": {
        "folder": ("init", "desk"),
        "importing": ("check", "import", "take-over"),
        "store": ("history", "revert", "withdraw", "export", "backup", "restore"),
    },
    "Publishing": {"folder": ("lab",), "publishing": ("publish", "verify", "report", "demo")},
    "Results and rankings": {
        "standings": ("standings",),
        "events": ("list", "federations"),
        "ranking": ("ranking", "qualify", "expiring", "needed"),
        "explain": ("explain",),
    },
    "For the technical committee": {"events": ("pair", "audit", "sanctions")},
    "Studies": {
        "sql": ("sql", "tables", "export-tables"),
        "impact": ("impact",),
        "simulation": ("simulate", "strength"),
    },
}
# Each group is a module, whose docstring is the group's help.
_GROUPS = {
    "athletes": ("show", "duplicates", "merge", "unmerge", "withhold", "disclose"),
    "rules": ("show",),
    "challenge": (
        *("weeks", "seat", "bracket", "places", "audit", "replay"),
        *("leaderboard", "players", "badges", "publish", "export"),
    ),
}
# `lab` hands the options that it does not know to JupyterLab.
_SETTINGS = {"lab": {"allow_extra_args": True, "ignore_unknown_options": True}}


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
    commands = [
        (name, module, panel)
        for panel, modules in _PANELS.items()
        for module, names in modules.items()
        for name in names
    ]
    known = [*(name for name, _module, _panel in commands), *_GROUPS]
    wanted = words[:1] if words and words[0] in known else known
    for name, module, panel in commands:
        if name in wanted:
            _add_command(app, name, _loaded(module), panel)
    for name in _GROUPS:
        if name in wanted:
            _add_group(app, name, _loaded(name))
    return app


def _loaded(module: str) -> ModuleType:
    return import_module(f"analytics.cli.commands.{module}")


def _add_command(app: typer.Typer, name: str, module: ModuleType, panel: str | None = None) -> None:
    function = getattr(module, f"{name}_" if name in ("import", "list") else name.replace("-", "_"))
    add = app.command(
        name, cls=Command, context_settings=_SETTINGS.get(name), rich_help_panel=panel
    )
    add(expanded(function))


def _add_group(app: typer.Typer, name: str, module: ModuleType) -> None:
    group = typer.Typer(
        cls=HelpGroup, callback=_group, invoke_without_command=True, help=module.__doc__
    )
    for command in _GROUPS[name]:
        _add_command(group, command, module)
    app.add_typer(group, name=name, rich_help_panel="Groups of commands")

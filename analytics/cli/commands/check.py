"""`dominorank check`."""

from functools import partial
from pathlib import Path

import typer

from analytics.archive.loose import read_event
from analytics.cli import identity, options
from analytics.cli.changes import Into, Round, tell_preview
from analytics.cli.output import print_lines, tell, tell_warnings
from analytics.cli.read_options import FOR_LOOSE_FILES, reads_files
from analytics.errors import DominorankError, all_or_problems
from analytics.importing.importer import import_files, is_importable
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language, ngettext
from analytics.language.catalogue import catalogue

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
@reads_files(*FOR_LOOSE_FILES, "time_zone")
def check(
    paths: options.Paths,
    into: Into = None,
    round: Round = None,
    goal: options.Goal = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: identity.Same = None,
    *,
    reading: ReadOptions,
) -> None:
    """Find every problem in files, and show what importing them would change. Stores nothing.

    That includes the ranking. It takes whatever `import` takes, and loose results files too.

    Example: `dominorank check worlds-2025.xlsx`
    """

    def check_whole(whole: list[Path]) -> None:
        answers = identity.answers(same)
        change = import_files(
            whole,
            store=store,
            rules=rules,
            options=reading,
            same=answers,
            check_only=True,
            into=into,
            round=round,
        )
        tell_preview(change)

    def check_loose(path: Path) -> None:
        event, warnings = read_event(path, goal, rules, reading)
        tell_warnings(warnings)
        modality, entrants = event.events["modality"].item(), event.classification.height
        print_lines(
            [
                ngettext(
                    "{file}: {modality}, {count} entrant",
                    "{file}: {modality}, {count} entrants",
                    entrants,
                    file=path,
                    modality=catalogue(current_language()).word("modality", modality).lower(),
                )
            ]
        )

    whole = [path for path in paths if into or is_importable(path, reading)]
    checks = [partial(check_loose, path) for path in paths if path not in whole]
    if goal is not None and not checks:
        raise DominorankError(_("--goal is only for loose files. An event has a goal of its own."))
    if round is not None and not whole:
        raise DominorankError(_("--round is for one sheet of results. Give its event with --into."))
    all_or_problems([*checks, partial(check_whole, whole)] if whole else checks)
    tell(_("No problems in the files. Nothing was stored."))

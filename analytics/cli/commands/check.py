"""`dominorank check`."""

from functools import partial
from pathlib import Path

import typer

from analytics.archive.loose import read_event
from analytics.cli import identity, options, read_options
from analytics.cli.changes import describe, tell_doubts
from analytics.cli.output import tell, tell_warnings
from analytics.errors import all_or_problems
from analytics.importing.importer import import_files, is_importable
from analytics.intake.options import ReadOptions

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def check(
    paths: options.Paths,
    goal: options.Goal = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: identity.Same = None,
    sheet: read_options.Sheets = None,
    modality: read_options.Modality = None,
    dates: read_options.Dates = None,
    decimal: read_options.Decimal = None,
    encoding: read_options.Encoding = None,
    headers: read_options.Headers = None,
    pair_penalties: read_options.PairPenalties = None,
    time_zone: read_options.TimeZone = None,
) -> None:
    """Find every problem in files, and show what importing them would change. Stores nothing.

    It takes whatever `import` takes, and loose results files too.

    Example: `dominorank check worlds-2025.xlsx`
    """
    reading = ReadOptions(
        sheets=tuple(sheet or ()),
        modality=modality,
        dates=dates,
        decimal=decimal,
        encoding=encoding,
        headers=headers,
        pair_penalties=pair_penalties,
        time_zone=time_zone,
    )

    def check_whole(whole: list[Path]) -> None:
        answers = identity.answers(same)
        change = import_files(
            whole, store=store, rules=rules, options=reading, same=answers, check_only=True
        )
        tell_doubts(change)
        print(describe(change, in_full=True))
        if change.needs_reason:
            tell("Importing this needs a --reason.")

    def check_loose(path: Path) -> None:
        event, warnings = read_event(path, goal, rules, reading)
        tell_warnings(warnings)
        print(f"{path}: {event.events['modality'].item()}, {event.classification.height} entrants")

    whole = [path for path in paths if is_importable(path, reading)]
    checks = [partial(check_loose, path) for path in paths if path not in whole]
    all_or_problems([*checks, partial(check_whole, whole)] if whole else checks)
    tell("No problems. Nothing was stored.")

"""`dominorank standings`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.standings import read_event, standings_notices, standings_of
from analytics.cli import options
from analytics.cli.option_groups import FOR_LOOSE_FILES, read_options
from analytics.cli.output import print_table, tell_notices, tell_unapplied, tell_warnings
from analytics.errors import DominorankError
from analytics.intake.options import ReadOptions
from analytics.language import _


def standings(
    source: Annotated[
        str,
        typer.Argument(metavar="FILE|CHAMPIONSHIP/EVENT", help="A results file or a stored event."),
    ],
    round: Annotated[int | None, typer.Option(help="The table after this round.")] = None,
    goal: options.Goal = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: Annotated[ReadOptions, read_options(*FOR_LOOSE_FILES)],
) -> None:
    """Classify a results file, which needs no store, or a stored event.

    Example: `dominorank standings results.xlsx` or `dominorank standings worlds-2025/pairs`
    """
    if not (Path(source).exists() or Path(source).suffix or "/" in source):
        raise DominorankError(
            _(
                "There is no file '{file}'. For a stored event, write CHAMPIONSHIP/EVENT, as"
                " `dominorank list` shows them.",
                file=source,
            )
        )
    if _is_file(source):
        if revision is not None:
            raise DominorankError(
                _("'{file}' names a file, and --revision is only for the store.", file=source)
            )
        calculation, warnings = read_event(Path(source), goal, rules, reading)
        table, notices = standings_of(calculation, round), standings_notices(calculation, round)
        tell_warnings(warnings)
    else:
        from analytics.archive.archive import Archive

        if goal is not None or reading != ReadOptions():
            raise DominorankError(
                _(
                    "There is no file '{file}', and --goal and the options for reading are only"
                    " for files.",
                    file=source,
                )
            )
        archive = Archive(store, rules=rules, revision=revision)
        stored = options.split_event(source)
        table = archive.standings(*stored, round=round)
        notices = archive.standings_notices(*stored, round=round)
        tell_unapplied(archive.rulebook, stored[0], archive.classification_rules(stored[0]))
    print_table(_for_reading(table) if output_format == "table" else table, output_format)
    tell_notices(notices)


def _is_file(source: str) -> bool:
    """True also if it only looks like a file, so that a mistyped name is reported as missing."""
    path = Path(source)
    spreadsheets = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
    return path.exists() or "/" not in source or path.suffix.lower() in spreadsheets


def _for_reading(table: pl.DataFrame) -> pl.DataFrame:
    """Names come first, and columns that say nothing here are left out."""
    first = ["place", "entrant", "name", "federation"]
    silent = [column.name for column in table if column.null_count() == table.height > 0]
    if table["name"].equals(table["entrant"]):
        silent.append("name")
    return table.select(*first, pl.exclude(*first, "took_part", "members")).drop(
        silent, strict=False
    )

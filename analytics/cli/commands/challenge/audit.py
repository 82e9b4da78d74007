"""`dominorank challenge audit`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.series import Series
from analytics.archive.series.files import SeriesFiles
from analytics.cli import options
from analytics.cli.commands.challenge import SeriesRules
from analytics.cli.exit_status import BLOCKED
from analytics.cli.output import print_table, tell, tell_warnings
from analytics.cli.read_options import reads_files
from analytics.errors import DominorankError
from analytics.intake.options import ReadOptions
from analytics.language.catalogue import catalogue
from analytics.reporting.reports.challenge.words import worded

app = typer.Typer()


@app.command()
@reads_files("time_zone")
def audit(
    week: Annotated[str | None, typer.Argument(help="A stored week. Default: all of them.")] = None,
    files: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Audit a folder or workbook instead, before import."),
    ] = None,
    lang: options.Lang = "en",
    store: options.Store = None,
    rules: SeriesRules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: ReadOptions,
) -> None:
    """Check weeks and badge gifts against the rules.

    The exit status is 3 if there is a breach, and 0 if there are only remarks or nothing.

    Example: `dominorank challenge audit --files dcs-2026-01 --lang es`
    """
    say = catalogue(lang)
    if files and week:
        raise DominorankError("Name a stored week or give --files, not both.")
    if files:
        series = SeriesFiles(store, rules=rules, revision=revision)
        findings, warnings = series.audit(files, reading)
        tell_warnings(warnings)
    else:
        findings = Series(store, rules=rules, revision=revision).audit(week)
    first = ["week", "severity", "code", "finding"]
    rest = ["round", "table", "member"] if output_format != "table" else []
    if findings.height or output_format != "table":
        print_table(worded(findings, say).select(*first, *rest, "file", "lines"), output_format)
    breaches = findings.filter(pl.col("severity") == "breach").height
    tell(say("challenge.audited", breaches=breaches, remarks=findings.height - breaches))
    if breaches:
        raise typer.Exit(BLOCKED)

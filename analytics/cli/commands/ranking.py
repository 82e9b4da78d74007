"""`dominorank ranking`."""

from pathlib import Path
from typing import Annotated, Any

import polars as pl
import typer

from analytics.archive.results import ResultQueries
from analytics.cli import options
from analytics.cli.output import print_table, tell, tell_notices, warnings_told
from analytics.cli.read_options import reads_files
from analytics.intake.options import ReadOptions

app = typer.Typer()


@app.command(rich_help_panel=options.RESULTS)
@reads_files("sheets")
def ranking(
    as_of: options.AsOf = None,
    category: options.Category = "open",
    modality: options.Modality = None,
    gender: options.Gender = None,
    compare: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Set the list beside one that you have published."),
    ] = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: ReadOptions,
) -> None:
    """Print a ranking list. `points` includes `bonus`.

    Example: `dominorank ranking --as-of 2025-12-31 --gender female`
    """
    archive = ResultQueries(store, rules=rules, revision=revision)
    which: dict[str, Any] = {
        "as_of": as_of,
        "category": category,
        "modality": modality,
        "gender": gender,
    }
    if compare is None:
        table = archive.ranking(**which)
        print_table(table.drop("gender") if output_format == "table" else table, output_format)
    else:
        with warnings_told():
            table = archive.compare_ranking(compare, options=reading, **which)
        differing = table.filter(~pl.col("difference").is_in(["none", "below_their_list"]))
        print_table(differing if output_format == "table" else table, output_format)
        agreeing = table.filter(difference="none").height
        tell(
            f"The two lists agree on {agreeing} and differ on {differing.height} of their athletes."
        )
    tell_notices(archive.ranking_notices(**which))

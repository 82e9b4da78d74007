"""`dominorank ranking`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import WhichList
from analytics.cli import options
from analytics.cli.list_options import chooses_a_list
from analytics.cli.output import print_table, tell, tell_notices, warnings_told
from analytics.cli.read_options import reads_files
from analytics.intake.options import ReadOptions
from analytics.language import _

app = typer.Typer()

# The screen leaves these columns out while they say nothing.
_OPTIONAL = ("balance", "adjustments", "club")


@app.command(rich_help_panel=options.RESULTS)
@chooses_a_list
@reads_files("sheets")
def ranking(
    which: WhichList,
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
    archive = Archive(store, rules=rules, revision=revision)
    if compare is None:
        table = archive.ranking(**which)
        unused = [one.name for one in table.select(_OPTIONAL) if not any(one)]
        print_table(
            table.drop("gender", *unused) if output_format == "table" else table, output_format
        )
    else:
        with warnings_told():
            table = archive.compare_ranking(compare, options=reading, **which)
        differing = table.filter(~pl.col("difference").is_in(["none", "below_their_list"]))
        print_table(differing if output_format == "table" else table, output_format)
        agreeing = table.filter(difference="none").height
        tell(
            _(
                "The two lists agree on {agreeing} and differ on {differing} of their athletes.",
                agreeing=agreeing,
                differing=differing.height,
            )
        )
    tell_notices(archive.ranking_notices(**which))

"""`dominorank athletes duplicates`, `merge` and `unmerge`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.cli.output import print_table, tell
from analytics.cli.read_options import reads_files
from analytics.errors import DominorankError
from analytics.importing.athletes import merge_athletes, merge_reviewed, unmerge_athlete
from analytics.intake.options import ReadOptions
from analytics.language import _

app = typer.Typer()


@app.command()
def duplicates(
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """List pairs of ids that may be one person, the likeliest first.

    Example: `dominorank athletes duplicates --format csv > pairs.csv`
    """
    table = Archive(store, revision=revision).duplicates()
    to_review = table.with_columns(merge=pl.lit(None, pl.String))
    print_table(to_review if output_format in ("csv", "excel") else table, output_format)
    if table.is_empty():
        tell(_("No two athletes look like one person."))
    else:
        tell(
            _(
                "Check each pair. `dominorank athletes merge KEEP DUPLICATE` joins two. For many,"
                " save this with --format csv, write yes under `merge`, and run"
                " `dominorank athletes merge --from FILE`."
            )
        )


@app.command()
@reads_files()
def merge(
    athlete: Annotated[str | None, typer.Argument(metavar="KEEP", help="The id to keep.")] = None,
    duplicate: Annotated[
        str | None, typer.Argument(help="The id to read as that one from now on.")
    ] = None,
    reviewed: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="The list of `athletes duplicates`, with yes under `merge` for each pair to join.",
        ),
    ] = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    *,
    reading: ReadOptions,
) -> None:
    """Join two records of one person. `athletes unmerge` parts them again.

    Example: `dominorank athletes merge 1042 N00017`
    """
    if reviewed and not athlete:
        make_and_tell(
            lambda: merge_reviewed(
                reviewed, reason=reason, store=store, rules=rules, options=reading
            )
        )
    elif athlete and duplicate and not reviewed:
        make_and_tell(
            lambda: merge_athletes(athlete, duplicate, reason=reason, store=store, rules=rules)
        )
    else:
        raise DominorankError(_("Give two ids, or else a reviewed list with --from FILE."))


@app.command()
def unmerge(
    duplicate: Annotated[str, typer.Argument(help="The id that was merged away.")],
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Undo a merge, giving an id back the results that were entered under it.

    Example: `dominorank athletes unmerge N00017`
    """
    make_and_tell(lambda: unmerge_athlete(duplicate, reason=reason, store=store, rules=rules))

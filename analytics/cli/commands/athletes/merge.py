"""`dominorank athletes merge`."""

from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.importing.merging import merge_athletes

app = typer.Typer()


@app.command()
def merge(
    athlete: Annotated[str, typer.Argument(metavar="KEEP", help="The id to keep.")],
    duplicate: Annotated[str, typer.Argument(help="The id to read as that one from now on.")],
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Join two records of one person. `athletes unmerge` parts them again.

    Example: `dominorank athletes merge 1042 N00017`
    """
    make_and_tell(
        lambda: merge_athletes(athlete, duplicate, reason=reason, store=store, rules=rules)
    )

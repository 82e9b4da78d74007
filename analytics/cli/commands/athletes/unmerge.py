"""`dominorank athletes unmerge`."""

from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.importing.merging import unmerge_athlete

app = typer.Typer()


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

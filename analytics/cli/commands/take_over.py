"""`dominorank take-over`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import identity, options
from analytics.cli.changes import make_and_tell, tell_preview
from analytics.cli.output import tell
from analytics.cli.read_options import reads_files
from analytics.importing import published_list
from analytics.intake.options import ReadOptions
from analytics.language import _

app = typer.Typer()


@app.command("take-over", rich_help_panel=options.KEEPING)
@reads_files("sheets")
def take_over(
    file: Annotated[Path, typer.Argument(help="The list: names or ids, and points.")],
    date: Annotated[
        str, typer.Option("--date", metavar="DATE", help="The list's date, like 2024-12-31.")
    ],
    category: options.Category = "open",
    modality: Annotated[str | None, typer.Option(help="If it is one modality's list.")] = None,
    gender: Annotated[str | None, typer.Option(help="For the rows that give none.")] = None,
    federation: Annotated[str | None, typer.Option(help="For new athletes with none.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only show what would change.")] = False,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: identity.Same = None,
    *,
    reading: ReadOptions,
) -> None:
    """Store a ranking list that was kept elsewhere, as balances for later results to add to.

    The balances stand for everything up to their date. Names are matched as on import.

    Example: `dominorank take-over ranking-2024.xlsx --date 2024-12-31 --check`
    """
    taking_over = partial(
        published_list.take_over,
        file,
        date=date,
        category=category,
        modality=modality,
        gender=gender,
        federation=federation,
        store=store,
        rules=rules,
        reason=reason,
        options=reading,
        same=identity.answers(same),
    )
    if check:
        tell_preview(taking_over(check_only=True))
        tell(_("No problems in the files. Nothing was stored."))
    else:
        with identity.asking() as choose:
            make_and_tell(lambda: taking_over(choose=choose))

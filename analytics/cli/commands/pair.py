"""`dominorank pair`."""

import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell, tell_notices
from analytics.language import _

app = typer.Typer()


@app.command(rich_help_panel=options.COMMITTEE)
def pair(
    event: options.Event,
    out: options.ScoreSheet = None,
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Seat the next round of an event by the Swiss system.

    It stores nothing, and the same results always give the same round.

    Example: `dominorank pair open-2026/pairs --out open-2026/results-pairs-3.xlsx`
    """
    archive = Archive(store, rules=rules, revision=revision)
    named = options.split_event(event)
    seats = archive.pairing(*named)
    tell_notices(archive.pairing_notices(*named))
    if out:
        from analytics.render.score_sheet import with_names, write_score_sheet

        write_score_sheet(with_names(archive.score_sheet(*named), seats, named[0]), out)
        tell(
            _(
                "Wrote round {round} to {file}. Type the scores there, then import it.",
                round=seats["round"][0],
                file=out,
            )
        )
    print_table(seats, output_format)

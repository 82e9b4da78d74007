"""`dominorank list`."""

import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell
from analytics.facts.challenge import WEEK_KIND
from analytics.language import _

app = typer.Typer()


@app.command("list", rich_help_panel=options.RESULTS)
def list_events(
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """List the stored championships and their events.

    Example: `dominorank list --format csv`
    """
    archive = Archive(store, revision=revision)
    names = archive.championships().select("championship", "name")
    events = archive.events().join(names, on="championship", maintain_order="left")
    if events.is_empty():
        tell(_("No championship is stored yet. `dominorank import FOLDER` stores one."))
        if WEEK_KIND in Archive(store, revision=revision).history()["kind"]:
            tell(_("`dominorank challenge weeks` lists the Challenge Series' weeks."))
    columns = ("championship", "event", "name", "level", "end", "modality", "category", "gender")
    progress = ("entrants", "rounds_played", "rounds", "pending_tables", "finished")
    print_table(events.select(*columns, *progress), output_format)

"""`dominorank publish`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.cli.publishing_options import Day, Notebooks, Override, day_of, tell_published
from analytics.present.catalogue import catalogue
from analytics.rulebook.loading import load_rulebook
from analytics.store.location import store_path

app = typer.Typer()


@app.command("publish", rich_help_panel=options.PUBLISHING)
def publish_championship(
    championship: options.Championship,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder that holds the releases.")
    ] = Path("reports"),
    lang: options.Lang = "en",
    day: Day = None,
    override: Override = None,
    notebooks: Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
) -> None:
    """Publish a championship and the new ranking: a site, a PDF, a workbook and data.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank publish world-2026 --lang es`
    """
    from analytics.cli.progress import shown_progress
    from analytics.publish.championship import edition
    from analytics.publish.release import publish
    from analytics.publish.shelf import Shelf

    catalogue(lang)  # which refuses an unknown language
    rulebook, today = load_rulebook(rules), day_of(day)
    if rulebook.what_if:
        tell(
            "Note: A release uses the rules that each championship was played under, so these"
            f" [classification] settings are not applied: {', '.join(rulebook.what_if)}."
        )
    with shown_progress() as progress:
        progress.step("Calculating and auditing")
        planned = edition(
            store_path(store),
            rulebook,
            championship,
            shelf=Shelf(out),
            lang=lang,
            day=today,
            revision=revision,
        )
        published = publish(planned, out, today, override, notebooks=notebooks, progress=progress)
    tell_published(published)

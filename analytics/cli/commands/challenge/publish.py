"""`dominorank challenge publish`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.commands.challenge import SeriesRules, WeekArgument
from analytics.cli.publishing_options import Day, Notebooks, Override, day_of, tell_published
from analytics.rulebook.loading import load_rulebook
from analytics.store.location import store_path

app = typer.Typer()


@app.command("publish")
def publish_week(
    week: WeekArgument = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder that holds the series' releases.")
    ] = Path("reports/challenge"),
    lang: options.Lang = "en",
    day: Day = None,
    override: Override = None,
    notebooks: Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: SeriesRules = None,
    revision: options.Revision = None,
) -> None:
    """Publish a week and its season so far: a site, a PDF, a workbook and data.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank challenge publish dcs-2026-01 --lang es`
    """
    from analytics.cli.progress import shown_progress
    from analytics.publish.challenge import edition
    from analytics.publish.release import publish

    rulebook, today = load_rulebook(rules, "dcs"), day_of(day)
    with shown_progress() as progress:
        progress.step("Calculating and auditing")
        planned = edition(store_path(store), rulebook, lang, week, revision=revision)
        published = publish(planned, out, today, override, notebooks=notebooks, progress=progress)
    tell_published(published)

"""`dominorank challenge publish`."""

from functools import partial
from pathlib import Path

import typer

from analytics.cli import options
from analytics.cli.commands.challenge import SeriesRules, WeekArgument
from analytics.cli.publishing import day_of, publish_and_tell
from analytics.rulebook.loading import load_rulebook
from analytics.store.location import store_path

app = typer.Typer()


@app.command("publish")
def publish_week(
    week: WeekArgument = None,
    out: options.Releases = Path("reports/challenge"),
    lang: options.Lang = "en",
    day: options.Day = None,
    override: options.Override = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: SeriesRules = None,
    revision: options.Revision = None,
) -> None:
    """Publish a week and its season so far: a site, a PDF, a workbook and data.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank challenge publish dcs-2026-01 --lang es`
    """
    from analytics.publish.challenge import contents

    rulebook, dated = load_rulebook(rules, book="dcs"), day_of(day)
    plan = partial(contents, store_path(store), rulebook, lang, week, revision=revision)
    publish_and_tell(plan, out, lang=lang, day=dated, override=override, notebooks=notebooks)

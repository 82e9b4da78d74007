"""`dominorank publish`."""

from functools import partial
from pathlib import Path

import typer

from analytics.cli import options
from analytics.cli.played_under import tell_unapplied
from analytics.cli.publishing import day_of, publish_and_tell
from analytics.rulebook.loading import load_rulebook
from analytics.store.location import store_path

app = typer.Typer()


@app.command("publish", rich_help_panel=options.PUBLISHING)
def publish_championship(
    championship: options.Championship,
    out: options.Releases = Path("reports"),
    lang: options.Lang = "en",
    day: options.Day = None,
    override: options.Override = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
) -> None:
    """Publish a championship and the new ranking: a site, a PDF, a workbook and data.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank publish world-2026 --lang es`
    """
    from analytics.archive.results import ResultQueries
    from analytics.publish.championship import contents
    from analytics.publish.releases_folder import ReleasesFolder

    rulebook, dated = load_rulebook(rules), day_of(day)
    official = ResultQueries(store, rules=rulebook.official(), revision=revision)
    tell_unapplied(rulebook, championship, official.classification_rules(championship))
    plan = partial(
        contents,
        store_path(store),
        rulebook,
        championship,
        shelf=ReleasesFolder(out),
        lang=lang,
        day=dated,
        revision=revision,
    )
    publish_and_tell(plan, out, lang=lang, day=dated, override=override, notebooks=notebooks)

"""`dominorank publish`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.own_notebooks import Yes, confirm_own_notebooks
from analytics.cli.played_under import tell_unapplied
from analytics.cli.publishing import tell_published
from analytics.rulebook.loading import load_rulebook

app = typer.Typer()


@app.command("publish", rich_help_panel=options.PUBLISHING)
def publish_championship(
    championship: Annotated[
        str | None, typer.Argument(help="Its id, as `dominorank list` shows it.")
    ] = None,
    ranking: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Publish the ranking of this date, with no championship."
        ),
    ] = None,
    out: options.Releases = Path("reports"),
    lang: options.Lang = "en",
    day: options.Day = None,
    override: options.Override = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    yes: Yes = False,
) -> None:
    """Publish a championship or a ranking as a numbered release, and bring the site up to date.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank publish world-2026 --lang es`
    """
    from analytics import Archive, publish_release
    from analytics.cli.progress import shown_progress

    rulebook = load_rulebook(rules)
    if championship is not None:
        official = Archive(store, rules=rulebook.official(), revision=revision)
        tell_unapplied(rulebook, championship, official.classification_rules(championship))
    confirm_own_notebooks(notebooks, ["idf", "site"], yes=yes)
    with shown_progress() as progress:
        published = publish_release(
            championship,
            ranking=ranking,
            out=out,
            lang=lang,
            day=day,
            override=override,
            notebooks=notebooks,
            store=store,
            rules=rulebook,
            revision=revision,
            progress=progress,
        )
    tell_published(published)

"""Commands that publish, and check what was published."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.main import FAULT
from analytics.cli.output import tell, tell_unapplied
from analytics.cli.publishing import confirm_own_notebooks, day_of, report_and_tell, tell_published
from analytics.language import _, current_language
from analytics.rulebook.loading import load_rulebook


def publish(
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
    day: options.Day = None,
    override: options.Override = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    yes: options.Yes = False,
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
        del official  # or the whole store would stay in memory while publishing
    confirm_own_notebooks(notebooks, ["idf", "site"], yes=yes)
    with shown_progress() as progress:
        published = publish_release(
            championship,
            ranking=ranking,
            out=out,
            lang=current_language(),
            day=day,
            override=override,
            notebooks=notebooks,
            store=store,
            rules=rulebook,
            revision=revision,
            progress=progress,
        )
    tell_published(published)


def verify(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="One release, or the folder that holds them all.")
    ],
    store: options.Store = None,
) -> None:
    """Check that the published files are intact, and that the store still yields their figures.

    Example: `dominorank verify reports`
    """
    from analytics.publish import verification

    verdicts = verification.verify(folder, store)
    for verdict in verdicts:
        tell(verdict.summary)
        for line in (*verdict.faults, *(_("Note: {text}", text=note) for note in verdict.notes)):
            tell(f"  {line}")
    if any(verdict.faults for verdict in verdicts):
        raise typer.Exit(FAULT)


def report(
    name: Annotated[str, typer.Argument(help="A notebook's name, like ranking, or its file.")],
    parameter: Annotated[
        list[str] | None,
        typer.Option("--parameter", "-p", metavar="KEY=VALUE", help="Set a notebook's parameter."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write it. Default: reports/NAME.")
    ] = None,
    day: options.Day = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
) -> None:
    """Run one notebook, and write it as pages, a PDF, a workbook and data.

    Example: `dominorank report classification -p championship=world-2025 -p event=pairs`
    """
    from analytics.publish.notebooks import find_notebook, typed_parameters

    notebook = find_notebook(name, notebooks)
    book = "dcs" if notebook.layout.release == "challenge" else "idf"
    report_and_tell(
        name,
        out or Path("reports", notebook.name),
        typed_parameters(notebook, parameter or ()),
        store=store,
        rulebook=load_rulebook(rules, book=book),
        revision=revision,
        day=day_of(day),
        notebooks=notebooks,
    )


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write it.")] = Path(
        "reports", "demo"
    ),
    day: options.Day = None,
) -> None:
    """Import the invented sample into a store of its own, and publish it.

    Example: `dominorank demo --lang es`
    """
    from analytics.cli.progress import shown_progress
    from analytics.publish.demo import demo as write_demo
    from analytics.publish.progress import Progress

    with shown_progress() as shown:
        index = write_demo(out, current_language(), day_of(day), Progress(shown))
    tell(_("The demo is ready. Open {page}", page=index.absolute()))

"""`dominorank report`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.publishing import day_of, report_and_tell
from analytics.rulebook.loading import load_rulebook

app = typer.Typer()


@app.command(rich_help_panel=options.PUBLISHING)
def report(
    name: Annotated[str, typer.Argument(help="A notebook's name, like ranking, or its file.")],
    parameter: Annotated[
        list[str] | None,
        typer.Option("--parameter", "-p", metavar="KEY=VALUE", help="Set a notebook's parameter."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write it. Default: reports/NAME.")
    ] = None,
    lang: options.Lang = "en",
    day: options.Day = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
) -> None:
    """Run one notebook, and write it as pages, a PDF, a workbook and data.

    Example: `dominorank report classification -p championship=world-2025 -p event=pairs`
    """
    from analytics.publish.notebooks import find_notebook
    from analytics.publish.parameters import typed_parameters

    notebook = find_notebook(name, notebooks)
    book = "dcs" if notebook.layout.release == "challenge" else "idf"
    report_and_tell(
        name,
        out or Path("reports", notebook.name),
        typed_parameters(notebook, parameter or ()),
        store=store,
        rulebook=load_rulebook(rules, book=book),
        revision=revision,
        lang=lang,
        day=day_of(day),
        notebooks=notebooks,
    )

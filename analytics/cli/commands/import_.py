"""`dominorank import`."""

import typer

from analytics.cli import identity, options, read_options
from analytics.cli.changes import make_and_tell
from analytics.importing.importer import import_files
from analytics.intake.options import ReadOptions

app = typer.Typer()


@app.command("import", rich_help_panel=options.KEEPING)
def import_paths(
    paths: options.Paths,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: identity.Same = None,
    dates: read_options.Dates = None,
    decimal: read_options.Decimal = None,
    encoding: read_options.Encoding = None,
    headers: read_options.Headers = None,
    pair_penalties: read_options.PairPenalties = None,
    time_zone: read_options.TimeZone = None,
) -> None:
    """Store championships or challenge weeks: all of them, or none.

    Repeat it as rounds come in. Changing what is stored needs a reason, and the earlier version
    is kept. A championship keeps the classification rules that it is first imported under.

    Example: `dominorank import worlds-2025.xlsx --reason "Table 4 was mistyped"`
    """
    reading = ReadOptions(
        dates=dates,
        decimal=decimal,
        encoding=encoding,
        headers=headers,
        pair_penalties=pair_penalties,
        time_zone=time_zone,
    )
    make_and_tell(
        lambda: import_files(
            paths,
            store=store,
            rules=rules,
            reason=reason,
            options=reading,
            same=identity.answers(same),
            choose=identity.asker(),
        )
    )

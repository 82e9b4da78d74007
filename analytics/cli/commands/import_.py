"""`dominorank import`."""

import typer

from analytics.cli import identity, options
from analytics.cli.changes import Into, Round, make_and_tell
from analytics.cli.read_options import reads_files
from analytics.importing.importer import import_files
from analytics.intake.options import ReadOptions

app = typer.Typer()


@app.command("import", rich_help_panel=options.KEEPING)
@reads_files("pair_penalties", "time_zone")
def import_paths(
    paths: options.Paths,
    into: Into = None,
    round: Round = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: identity.Same = None,
    *,
    reading: ReadOptions,
) -> None:
    """Store championships, a round's sheet, balances or challenge weeks: all of them, or none.

    Repeat it as rounds come in. Changing what is stored needs a reason, and the earlier version
    is kept. A championship keeps the classification rules that it is first imported under.

    Example: `dominorank import worlds-2025.xlsx --reason "Table 4 was mistyped"`

    Example: `dominorank import round-3.csv --into worlds-2025/pairs`
    """
    with identity.asking() as choose:
        make_and_tell(
            lambda: import_files(
                paths,
                store=store,
                rules=rules,
                reason=reason,
                options=reading,
                same=identity.answers(same),
                choose=choose,
                into=into,
                round=round,
            )
        )

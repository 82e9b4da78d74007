"""Commands that look back, undo and copy."""

from functools import partial
from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.changes import describe, make_and_tell
from analytics.cli.output import print_lines, print_table, tell
from analytics.errors import DominorankError
from analytics.importing import undoing
from analytics.importing.export import export_championship
from analytics.importing.undoing import change_made_by
from analytics.language import _
from analytics.reporting.file_names import file_names
from analytics.shipped import store_path
from analytics.store.backup import back_up
from analytics.store.backup import restore as put_back
from analytics.store.store import Store

_rows = partial(typer.Option, rich_help_panel="For a table of the register")


def history(
    document: Annotated[
        str | None,
        typer.Argument(
            metavar="[CHAMPIONSHIP]", help="Only this one's revisions, or those of the `register`."
        ),
    ] = None,
    changes: Annotated[
        int | None, typer.Option(metavar="REVISION", help="Show all that this revision changed.")
    ] = None,
    rules: options.Rules = None,
    store: options.Store = None,
    output_format: options.Format = "table",
) -> None:
    """List the store's revisions, with each one's time, reason and source files.

    CSV and JSON also give the files' hashes. Any calculation takes `--revision N`.

    Example: `dominorank history worlds-2025`
    """
    if changes is not None:
        if document or output_format != "table":
            raise DominorankError(
                _("--changes takes no championship and no --format. Leave them out.")
            )
        print_lines(describe(change_made_by(changes, store=store, rules=rules), in_full=True))
        return
    table = Archive(store).history(document)
    if output_format == "table":
        columns = ("revision", "time", "action", "kind", "document")
        files = pl.col("files").list
        others = pl.when(files.len() > 1).then(
            pl.format(" " + _("and {count} more", count="{}"), files.len() - 1)
        )
        table = table.select(*columns, files.first() + others.fill_null(""), "reason")
    print_table(table, output_format)


def revert(
    revision: Annotated[int, typer.Argument(help="As `dominorank history` lists it.")],
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Undo a revision by adding a new one. With no reason, it only shows what would change.

    Example: `dominorank revert 7 --reason "The wrong file was imported"`
    """
    make_and_tell(lambda: undoing.revert(revision, reason=reason, store=store, rules=rules))


def withdraw(
    championship: Annotated[
        str, typer.Argument(help="Its id, or a table of the register, such as balances.")
    ],
    date: Annotated[
        str | None, _rows("--date", metavar="DATE", help="The rows of this date.")
    ] = None,
    athlete: Annotated[str | None, _rows(metavar="ID", help="This athlete's rows.")] = None,
    category: Annotated[str | None, _rows(help="This category's rows.")] = None,
    modality: Annotated[str | None, _rows(help="This modality's rows.")] = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Take a championship, a challenge week, balances or adjustments out of every calculation.

    `revert` brings them back. With no reason, it only shows what would change.

    Example: `dominorank withdraw cup-2025 --reason "Not endorsed"`

    Example: `dominorank withdraw adjustments --date 2025-07-01 --athlete 1042 --reason "Appeal"`
    """
    make_and_tell(
        lambda: undoing.withdraw(
            championship,
            reason=reason,
            store=store,
            rules=rules,
            date=date,
            athlete=athlete,
            category=category,
            modality=modality,
        )
    )


def export(
    championship: options.Championship,
    out: options.Export = None,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write a stored championship back out, as files that import to the same results.

    `export register` writes the balances, adjustments and other tables of no championship.

    Example: `dominorank export worlds-2025 --out worlds-2025.xlsx`
    """
    out = out or Path(f"{file_names([championship])[championship]}-export")
    export_championship(championship, out, store=store, revision=revision)
    tell(_("Wrote {name} to {out}.", name=championship, out=out))


def backup(
    file: Annotated[Path, typer.Argument(help="The new file.")], store: options.Store = None
) -> None:
    """Write a complete copy of the store, with every revision. The copy is itself a store.

    Example: `dominorank backup backups/2025-10-26.duckdb`
    """
    back_up(file, store=store)
    tell(_("Copied the store to {file}. `dominorank restore` puts it back.", file=file))


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `dominorank backup` wrote.")],
    store: options.Store = None,
) -> None:
    """Make a backup the store again. The store that it replaces is kept under another name.

    Example: `dominorank restore backups/2025-10-26.duckdb`
    """
    replaced = put_back(file, store=store)
    revision = Store(store_path(store)).revision()
    tell(_("Restored {file}. The store is at revision {revision}.", file=file, revision=revision))
    if replaced:
        tell(_("The store that it replaces is now {file}.", file=replaced))

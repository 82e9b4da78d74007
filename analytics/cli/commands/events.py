"""Commands about stored events: listing, pairing, medals and the committee's checks."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.main import BLOCKED
from analytics.cli.option_groups import RuledArchive, StoredArchive
from analytics.cli.output import print_lines, print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.facts.challenge import WEEK_KIND
from analytics.language import _, current_language
from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.findings import AuditFindings
from analytics.rules.audit.codes import BLOCKING

_Day = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The day on which to judge appeals. Default: today."),
]
_Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Also write the committee's report (HTML and PDF) here."),
]


def list_(archive: StoredArchive, output_format: options.Format = "table") -> None:
    """List the stored championships and their events.

    Example: `dominorank list --format csv`
    """
    names = archive.championships().select("championship", "name")
    events = archive.events().join(names, on="championship", maintain_order="left")
    if events.is_empty():
        tell(_("No championship is stored yet. `dominorank import FOLDER` stores one."))
        if WEEK_KIND in archive.history()["kind"]:
            tell(_("`dominorank challenge weeks` lists the Challenge Series' weeks."))
    columns = ("championship", "event", "name", "level", "end", "modality", "category", "gender")
    progress = ("entrants", "rounds_played", "rounds", "pending_tables", "finished")
    print_table(events.select(*columns, *progress), output_format)


def pair(
    event: options.Event,
    out: options.ScoreSheet = None,
    *,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Seat the next round of an event by the Swiss system.

    It stores nothing, and the same results always give the same round.

    Example: `dominorank pair open-2026/pairs --out open-2026/results-pairs-3.xlsx`
    """
    named = options.split_event(event)
    seats = archive.pairing(*named)
    tell_notices(archive.pairing_notices(*named))
    if out:
        from analytics.render.score_sheet import with_names, write_score_sheet

        write_score_sheet(with_names(archive.score_sheet(*named), seats, named[0]), out)
        tell(
            _(
                "Wrote round {round} to {file}. Type the scores there, then import it.",
                round=seats["round"][0],
                file=out,
            )
        )
    print_table(seats, output_format)


def federations(
    championship: options.Championship,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Show a championship's medal table, with each federation's athletes and points.

    Example: `dominorank federations worlds-2025 --format csv`
    """
    print_table(archive.federations(championship), output_format)
    tell_notices(archive.federations_notices(championship))


def audit(
    championship: options.Championship,
    as_of: _Day = None,
    out: _Out = None,
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Check a championship against the regulations, before the committee signs it.

    The exit status is 3 if a finding blocks publication, and 0 if none does.

    Example: `dominorank audit worlds-2025 --lang es --out reports/audit`
    """
    say = catalogue(current_language())
    archive = Archive(store, rules=rules, revision=revision)
    audited = AuditFindings(archive, championship, say, as_of=as_of)
    findings = audited.rows
    if output_format == "table":
        _print_findings(findings, say)
    else:
        print_table(findings, output_format)
    tell(audited.verdict)
    tell(audited.finality)
    if out:
        report_and_tell(
            "audit",
            out,
            {"championship": championship, "as_of": as_of},
            store=store,
            rulebook=archive.rulebook.official(),
            revision=archive.revision,
        )
    if BLOCKING in findings["severity"]:
        raise typer.Exit(BLOCKED)


def _print_findings(findings: pl.DataFrame, say: Catalogue) -> None:
    """A paragraph a finding, since sentences do not fit in columns."""
    for row in findings.iter_rows(named=True):
        severity = say.word("severity", row["severity"]).upper()
        article = say("Art. {article}", article=row["article"])
        heading = " · ".join(filter(None, [severity, article, row["where"]]))
        details = (row["finding"], row["rows"], f"{say.column('cure').label}: {row['cure']}")
        print_lines([f"{heading} [{row['code']}]", *(f"  {text}" for text in details if text), ""])


def sanctions(
    as_of: options.AsOf = None, *, archive: RuledArchive, output_format: options.Format = "table"
) -> None:
    """Show each athlete's count of cards in the year. It gives ids, so do not publish it.

    Example: `dominorank sanctions --as-of 2025-12-31 --format csv`
    """
    counts = archive.sanctions(as_of=as_of)
    if counts.is_empty():
        tell(_("No card counts in that year, up to that date."))
    print_table(counts, output_format)
    for row in archive.suspensions(as_of=as_of).iter_rows(named=True):
        tell(_("Note: Athlete {athlete} is suspended from {start} to {end}.", **row))

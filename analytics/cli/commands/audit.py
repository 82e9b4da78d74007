"""`dominorank audit`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.exit_status import BLOCKED
from analytics.cli.output import print_lines, print_table, tell
from analytics.cli.publishing import report_and_tell
from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.findings import AuditFindings
from analytics.rules.audit.codes import BLOCKING

app = typer.Typer()

_Day = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The day on which to judge appeals. Default: today."),
]
_Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Also write the committee's report (HTML and PDF) here."),
]


@app.command(rich_help_panel=options.COMMITTEE)
def audit(
    championship: options.Championship,
    as_of: _Day = None,
    out: _Out = None,
    lang: options.Lang = "en",
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Check a championship against the regulations, before the committee signs it.

    The exit status is 3 if a finding blocks publication, and 0 if none does.

    Example: `dominorank audit worlds-2025 --lang es --out reports/audit`
    """
    say = catalogue(lang)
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
            lang=lang,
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

"""`dominorank impact`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from analytics.analysis.impact.proposal import Proposal
from analytics.analysis.impact.replay import TableName, named_table
from analytics.analysis.impact.study import Study
from analytics.archive.archive import Archive
from analytics.archive.replays import Choice, baseline_for, replay_of
from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.option_groups import ChosenList
from analytics.cli.output import print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.errors import DominorankError
from analytics.language import _, current_language
from analytics.language.catalogue import Notice, catalogue
from analytics.reporting.classes.studies import study_findings, sweep_findings
from analytics.reporting.proposals import ProposalStudy

Baseline = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="FILE", help="The baseline. Default: dominorank.toml, else built in."
    ),
]
Show = Annotated[
    TableName | None,
    typer.Option(metavar="TABLE", help="The table to print. Default: ranking."),
]
SweepText = Annotated[
    str | None,
    typer.Option(
        metavar="SETTING=VALUES",
        help="Try FROM:TO:STEP or A,B,C, on top of the first proposal if there is one.",
    ),
]
OfSeries = Annotated[
    bool, typer.Option("--challenge", help="Study the Challenge Series' leaderboard.")
]
Season = Annotated[str | None, typer.Option(help="A Challenge Series season. Default: the latest.")]


def impact(
    proposals: options.Proposals = None,
    *,
    show: Show = None,
    sweep: SweepText = None,
    out: options.Report = None,
    which: ChosenList,
    series: OfSeries = False,
    season: Season = None,
    store: options.Store = None,
    rules: Baseline = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Replay the stored results under a proposal, and show what would have changed.

    Example: `dominorank impact best-four --out reports/best-four --lang es`

    Example: `dominorank impact --sweep ranking.participation_bonus=0:50:5`
    """
    files = proposals or []
    _refuse_mixtures(files, show, sweep, out)
    baseline = baseline_for(files, rules, series=series or season is not None)
    opened = Series if baseline.book == "dcs" else Archive
    archive = opened(store, rules=baseline, revision=revision)
    choice = Choice(**which, season=season)
    replay, say = replay_of(archive, choice), catalogue(current_language())
    studies = replay.studies(files) or [Study(replay.history, Proposal("", ()))]
    worded = [ProposalStudy(study, say) for study in studies]
    tried = None if sweep is None else worded[0].sweep(sweep)
    if out is not None:
        paths = [study.proposal.path for study in studies]
        parameters = {"proposals": paths, "sweep": sweep, **asdict(choice)}
        parameters["season"] = replay.history.scope.season
        report_and_tell(
            "impact", out, parameters, store=store, rulebook=baseline, revision=archive.revision
        )
    elif tried is not None:
        print_table(tried.table.drop("in_words"), output_format)
        _tell(sweep_findings(archive, tried, say), [*worded[0].notices, *tried.notices])
    else:
        print_table(named_table(studies, show or "ranking"), output_format)
        for study in worded:
            tell("\n" + _("“{name}”: what would have happened", name=study.name))
            changes = [f"{row[0]}: {row[1]} → {row[2]}" for row in study.changes.rows()]
            _tell([*changes, *study_findings(archive, study, say)], study.notices)


def _refuse_mixtures(
    files: Sequence[Path], show: TableName | None, sweep: str | None, out: Path | None
) -> None:
    if not files and (sweep is None or out is not None):
        raise DominorankError(
            _("Name a proposal: its file, or an example, as in `dominorank impact best-four`.")
        )
    if show and (sweep or out):
        raise DominorankError(_("--show prints one table. Use it without --sweep and --out."))
    if sweep and out is None and len(files) > 1:
        raise DominorankError(_("A sweep's table is of one proposal at most. Name just that one."))


def _tell(sentences: Sequence[str], notices: Sequence[Notice]) -> None:
    for sentence in sentences:
        tell(f"- {sentence}")
    tell_notices({str(notice): notice for notice in notices}.values())

"""`dominorank impact`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, get_args

import typer

from analytics.analysis.impact.study import Study
from analytics.analysis.impact.tables import TableName, named_table
from analytics.archive.pinned import Pinned
from analytics.archive.replays import Choice, baseline_for, open_replay
from analytics.archive.results import WhichList
from analytics.cli import options
from analytics.cli.list_options import chooses_a_list
from analytics.cli.output import print_table, tell
from analytics.cli.publishing import report_and_tell
from analytics.errors import DominorankError
from analytics.language.catalogue import catalogue
from analytics.language.notice import Notice
from analytics.reporting.reports.impact.summary import summary, sweep_summary
from analytics.reporting.reports.impact.wording import Wording

app = typer.Typer()

Baseline = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="FILE", help="The baseline. Default: dominorank.toml, else built in."
    ),
]
Show = Annotated[
    TableName | None,
    typer.Option(
        metavar="TABLE", help=f"One of: {', '.join(get_args(TableName))}. Default: ranking."
    ),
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


@app.command(rich_help_panel=options.STUDIES)
@chooses_a_list
def impact(
    proposals: options.Proposals = None,
    *,
    show: Show = None,
    sweep: SweepText = None,
    out: options.Report = None,
    which: WhichList,
    series: OfSeries = False,
    season: Season = None,
    store: options.Store = None,
    rules: Baseline = None,
    revision: options.Revision = None,
    lang: options.Lang = "en",
    output_format: options.Format = "table",
) -> None:
    """Replay the stored results under a proposal, and show what would have changed.

    Example: `dominorank impact best-four --out reports/best-four --lang es`

    Example: `dominorank impact --sweep ranking.participation_bonus=0:50:5`
    """
    files = proposals or []
    _refuse_mixtures(files, show, sweep, out)
    baseline = baseline_for(files, rules, series=series or season is not None)
    revision = Pinned(store, rules=baseline, revision=revision).revision
    choice = Choice(**which, season=season)
    replay = open_replay(store, baseline, revision, choice)
    words = Wording(catalogue(lang), replay.history.scope)
    studies = replay.studies(files)
    tried = None if sweep is None else replay.sweep(sweep, studies[0] if studies else None)
    if out is not None:
        paths = [study.proposal.path for study in studies]
        parameters = {"proposals": paths, "sweep": sweep, **asdict(choice)}
        parameters["season"] = replay.history.scope.season
        report_and_tell(
            "impact", out, parameters, store=store, rulebook=baseline, revision=revision, lang=lang
        )
    elif tried is not None:
        print_table(tried.table, output_format)
        notices = studies[0].notices if studies else replay.history.listing(baseline).notices
        _tell(sweep_summary(tried, words), [*notices, *tried.notices], words)
    else:
        print_table(named_table(studies, show or "ranking"), output_format)
        _tell_studies(studies, words)


def _refuse_mixtures(
    files: Sequence[Path], show: TableName | None, sweep: str | None, out: Path | None
) -> None:
    if not files and (sweep is None or out is not None):
        raise DominorankError(
            "Name a proposal: its file, or an example, as in `dominorank impact best-four`."
        )
    if show and (sweep or out):
        raise DominorankError("--show prints one table. Use it without --sweep and --out.")
    if sweep and out is None and len(files) > 1:
        raise DominorankError("A sweep's table is of one proposal at most. Name just that one.")


def _tell_studies(studies: Sequence[Study], words: Wording) -> None:
    for study in studies:
        changes = [
            f"{words.setting(change.setting)}: {' → '.join(words.change(change))}"
            for change in study.changes
        ]
        tell(f"\n{words('title', name=words.proposal(study.proposal))}")
        _tell([*changes, *summary(study, words)], study.notices, words)


def _tell(sentences: Sequence[str], notices: Sequence[Notice], words: Wording) -> None:
    for sentence in sentences:
        tell(f"- {sentence}")
    for note in dict.fromkeys(map(words.notice, notices)):
        tell(words.say("word.note", text=note))

"""The Domino Challenge Series. `dominorank import` stores its weeks and its members."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
import typer

from analytics.archive.series import Series
from analytics.archive.series_files import SeriesFiles
from analytics.challenge.audit import worded
from analytics.cli import options
from analytics.cli.main import BLOCKED
from analytics.cli.option_groups import RuledSeries, StoredSeries, read_options
from analytics.cli.output import print_table, tell, tell_notices, tell_warnings
from analytics.cli.publishing import confirm_own_notebooks, day_of, tell_published
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.challenge import INCIDENTS
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language
from analytics.language.catalogue import catalogue
from analytics.reporting.file_names import file_names
from analytics.rulebook.loading import load_rulebook
from analytics.shipped import store_path

WeekArgument = Annotated[
    str | None, typer.Argument(help="As `challenge weeks` shows it. Default: the latest.")
]
SeasonArgument = Annotated[str | None, typer.Argument(help="Such as 2025. Default: the latest.")]


def weeks(
    season: SeasonArgument = None, *, series: StoredSeries, output_format: options.Format = "table"
) -> None:
    """List a season's weeks, and who won each.

    Example: `dominorank challenge weeks 2025`
    """
    print_table(series.weeks(season), output_format)


def seat(
    week: WeekArgument = None,
    out: options.ScoreSheet = None,
    *,
    series: StoredSeries,
    output_format: options.Format = "table",
) -> None:
    """Seat a week's next round: the first from the sign-ups, later ones from those who advance.

    It stores nothing. Keep the file in the week's folder, under a name that starts with "results".

    Example: `dominorank challenge seat dcs-2026-01 --out dcs-2026-01/results-round-2.xlsx`
    """
    seats, notices = series.seating(week), series.seating_notices(week)
    if seats.is_empty():
        raise DominorankError(str(notices[0]))
    tell_notices(notices)
    if out:
        from analytics.render.score_sheet import write_score_sheet

        write_score_sheet(seats, out, incidents=INCIDENTS)
        tell(
            _(
                "Wrote round {round} to {file}. Add the scores, then import the week.",
                round=seats["round"][0],
                file=out,
            )
        )
    print_table(seats.drop("score", "draw"), output_format)


def bracket(
    week: WeekArgument = None, *, series: StoredSeries, output_format: options.Format = "table"
) -> None:
    """Show every table of a week, with the scores and who went through.

    Example: `dominorank challenge bracket dcs-2025-01`
    """
    tell_notices(series.week_notices(week))
    print_table(series.bracket(week), output_format)


def places(
    week: WeekArgument = None, *, series: StoredSeries, output_format: options.Format = "table"
) -> None:
    """Show a week's final places.

    Example: `dominorank challenge places dcs-2025-01 --format csv`
    """
    tell_notices(series.week_notices(week))
    print_table(series.places(week).drop("sharing"), output_format)


def audit(
    week: Annotated[str | None, typer.Argument(help="A stored week. Default: all of them.")] = None,
    files: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Audit a folder or workbook instead, before import."),
    ] = None,
    store: options.Store = None,
    rules: options.SeriesRules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: Annotated[ReadOptions, read_options("time_zone")],
) -> None:
    """Check weeks and badge gifts against the rules.

    The exit status is 3 if there is a breach, and 0 if there are only remarks or nothing.

    Example: `dominorank challenge audit --files dcs-2026-01 --lang es`
    """
    say = catalogue(current_language())
    if files and week:
        raise DominorankError(_("Name a stored week or give --files, not both."))
    if files:
        series = SeriesFiles(store, rules=rules, revision=revision)
        findings, warnings = series.audit_files(files, reading)
        tell_warnings(warnings)
    else:
        findings = Series(store, rules=rules, revision=revision).audit(week)
    first = ["week", "severity", "code", "finding"]
    rest = ["round", "table", "member"] if output_format != "table" else []
    if findings.height or output_format != "table":
        print_table(worded(findings, say).select(*first, *rest, "file", "lines"), output_format)
    breaches = findings.filter(pl.col("severity") == "breach").height
    tell(
        say(
            "Breaches: {breaches}. Remarks: {remarks}.",
            breaches=breaches,
            remarks=findings.height - breaches,
        )
    )
    if breaches:
        raise typer.Exit(BLOCKED)


def replay(
    file: Annotated[Path, typer.Argument(help="A play log, or a week's folder or workbook.")],
    show: Annotated[
        Literal["plays", "hands", "totals"],
        typer.Option(help="Each play, each hand's award, or each game's totals."),
    ] = "plays",
    game: Annotated[str | None, typer.Option(help="Show only this game.")] = None,
    tiles_left: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="game, hand, seat, tiles: needed to score a lock."),
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="game, seat, score: the result to compare with."),
    ] = None,
    week: Annotated[
        str | None, typer.Option(help="Compare with this stored week, under its own rules.")
    ] = None,
    store: options.Store = None,
    rules: options.SeriesRules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: Annotated[ReadOptions, read_options("sheets", "time_zone")],
) -> None:
    """Score a play log move by move, to settle a disputed result.

    The log's columns are game, hand, move, seat, tile and arm.

    Example: `dominorank challenge replay plays.csv --results results.csv --show totals`
    """
    dispute = SeriesFiles(store, rules=rules, revision=revision).dispute(
        file, reading, tiles_left=tiles_left, results=results, week=week
    )
    replayed, totals = dispute.replay, dispute.replay.totals
    if game is not None and game not in totals["game"]:
        raise UnknownNameError("game", game, set(totals["game"]))
    wanted = pl.lit(True) if game is None else pl.col("game") == game
    if dispute.comparison is not None:
        totals = dispute.comparison.drop("round", "table")
    tell_warnings(dispute.warnings)
    tables = {"plays": replayed.plays, "hands": replayed.hands, "totals": totals}
    print_table(tables[show].filter(wanted), output_format)
    if dispute.comparison is not None:
        _tell_comparison(totals.filter(wanted))


def _tell_comparison(totals: pl.DataFrame) -> None:
    for row in totals.filter(pl.col("difference") != 0).iter_rows(named=True):
        differs = _(
            "Game '{game}', seat {seat}: {recorded} is recorded, but the log gives {total}.", **row
        )
        tell(differs if row["complete"] else f"{differs} {_('The log has gaps, or stops early.')}")
    games = totals.group_by("game", maintain_order=True).agg(
        known=pl.col("recorded").is_not_null().any(), agrees=(pl.col("difference") == 0).all()
    )
    if unknown := games.filter(~pl.col("known"))["game"].to_list():
        tell(
            _(
                "No scores by seat are recorded for game {games}. Call a game"
                " as the results do under game, or else like R2T1 for round 2, table 1.",
                games=", ".join(map(repr, unknown)),
            )
        )
    if (known := games.filter("known")).height:
        tell(
            _(
                "Games that agree with the record: {agreeing} of {games}.",
                agreeing=known["agrees"].sum(),
                games=known.height,
            )
        )


def leaderboard(
    season: SeasonArgument = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="As it stood on this date.")
    ] = None,
    show: Annotated[
        Literal["totals", "weeks"],
        typer.Option(help="Each player's total, or what each week gave them."),
    ] = "totals",
    *,
    series: RuledSeries,
    output_format: options.Format = "table",
) -> None:
    """Show a season's leaderboard.

    Example: `dominorank challenge leaderboard 2025 --as-of 2025-09-20`
    """
    tell_notices(series.leaderboard_notices(season, as_of=as_of))
    view = series.points if show == "weeks" else series.leaderboard
    print_table(view(season, as_of=as_of), output_format)


def players(
    season: SeasonArgument = None, *, series: StoredSeries, output_format: options.Format = "table"
) -> None:
    """Show each player's statistics for a season.

    Example: `dominorank challenge players 2025 --format csv`
    """
    print_table(series.players(season), output_format)


def badges(
    season: SeasonArgument = None,
    show: Annotated[
        Literal["badges", "gifts"], typer.Option(help="Each badge, or each gift of one.")
    ] = "badges",
    *,
    series: StoredSeries,
    output_format: options.Format = "table",
) -> None:
    """Show who won each Elite Six badge of a season, and who holds it now.

    Example: `dominorank challenge badges 2025 --show gifts`
    """
    tell_notices(series.badges_notices(season))
    print_table(series.gifts(season) if show == "gifts" else series.badges(season), output_format)


def publish(
    week: WeekArgument = None,
    out: options.Releases = Path("reports/challenge"),
    day: options.Day = None,
    override: options.Override = None,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
    rules: options.SeriesRules = None,
    revision: options.Revision = None,
    yes: options.Yes = False,
) -> None:
    """Publish a week and its season so far: a site, a PDF, a workbook and data.

    Earlier releases are kept, and none is added unless something has changed.

    Example: `dominorank challenge publish dcs-2026-01 --lang es`
    """
    from analytics.cli.progress import shown_progress
    from analytics.publish import release
    from analytics.publish.challenge import contents
    from analytics.publish.progress import Progress

    rulebook, dated = load_rulebook(rules, book="dcs"), day_of(day)
    confirm_own_notebooks(notebooks, ["challenge"], yes=yes)
    plan = partial(
        contents, store_path(store), rulebook, current_language(), week, revision=revision
    )
    with shown_progress() as shown:
        done = release.publish(
            plan, out, dated, override, notebooks=notebooks, progress=Progress(shown)
        )
    tell_published(done)


def export(
    week: WeekArgument = None,
    out: options.Export = None,
    roster: Annotated[
        bool, typer.Option("--roster", help="Write the members, bans and gifts instead.")
    ] = False,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write a stored week back out, as files that import to the same results.

    Example: `dominorank challenge export dcs-2025-01 --out dcs-2025-01.xlsx`
    """
    if week and roster:
        raise DominorankError(_("Name a week or give --roster, not both."))
    series = SeriesFiles(store, revision=revision)
    name = "roster" if roster else week or "week"
    out = out or Path(f"{file_names([name])[name]}-export")
    if roster:
        series.write_roster(out)
    else:
        series.write_week(week, out)
    tell(_("Wrote {file}.", file=out))

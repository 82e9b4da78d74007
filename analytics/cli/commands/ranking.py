"""Commands that print a ranking list, or look ahead from one."""

import warnings
from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import WhichList
from analytics.cli import options
from analytics.cli.option_groups import ChosenList, RuledArchive, read_options
from analytics.cli.output import print_table, tell, tell_notices, tell_what_if
from analytics.errors import DominorankError
from analytics.intake.options import ReadOptions
from analytics.language import N_, _

# The screen leaves these columns out when they hold only zeros or empty cells.
_OPTIONAL = ("balance", "adjustments", "club")

_ANSWERS = {
    "place": N_("To reach number {target}, {name} needs at least place {place}."),
    "taking_part": N_("To reach number {target}, {name} only needs to take part."),
    "already": N_("{name} will be number {rank} even without playing."),
    "out_of_reach": N_("No place in this event would make {name} number {target}."),
}


def ranking(
    which: ChosenList,
    compare: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Set the list beside one that you have published."),
    ] = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: Annotated[ReadOptions, read_options("sheets")],
) -> None:
    """Print a ranking list. `points` includes `bonus`.

    Example: `dominorank ranking --as-of 2025-12-31 --gender female`
    """
    archive = Archive(store, rules=rules, revision=revision)
    if compare is None:
        table = archive.ranking(**which)
        unused = [one.name for one in table.select(_OPTIONAL) if not any(one)]
        print_table(
            table.drop("gender", *unused) if output_format == "table" else table, output_format
        )
    else:
        with warnings.catch_warnings(action="always", category=UserWarning):
            table = archive.compare_ranking(compare, options=reading, **which)
        differing = table.filter(~pl.col("difference").is_in(["none", "below_their_list"]))
        print_table(differing if output_format == "table" else table, output_format)
        agreeing = table.filter(difference="none").height
        tell(
            _(
                "The two lists agree on {agreeing} and differ on {differing} of their athletes.",
                agreeing=agreeing,
                differing=differing.height,
            )
        )
    tell_notices(archive.ranking_notices(**which))
    tell_what_if(archive.rulebook, rules)


def qualify(
    which: ChosenList,
    places: Annotated[
        int | None, typer.Option(min=1, help="How many qualify. Default: the rulebook's.")
    ] = None,
    per_federation: Annotated[
        int | None, typer.Option(min=1, help="The most from one federation.")
    ] = None,
    *,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Show who qualifies from a ranking list, who is over the quota and who is in reserve.

    Example: `dominorank qualify --places 32 --per-federation 4`
    """
    if places is None:
        settings = archive.rulebook.qualification
        places, per_federation = settings.places, per_federation or settings.per_federation
    if not places:
        raise DominorankError(_("Say how many qualify, as in --places 32."))
    table = archive.qualify(places, per_federation=per_federation, **which)
    print_table(table, output_format)
    if "tied" in table["status"]:
        tell(_("A shared place decides who goes. The federation must settle that tie."))
    tell_notices(archive.ranking_notices(**which))


def expiring(
    which: ChosenList,
    athlete: Annotated[
        str | None, typer.Argument(help="An id or a name. Default: everyone.")
    ] = None,
    months: Annotated[int, typer.Option(min=1, help="How far to look ahead.")] = 12,
    *,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Show the points that will age or expire after a list's date, if nothing more is played.

    A result that starts to count in place of an expired one shows as a negative loss.

    Example: `dominorank expiring 1271 --months 6`
    """
    table = archive.expiring(athlete, months=months, **which)
    print_table(table, output_format)
    day = archive.about_ranking(**which)["as_of"].item()
    tell(_("This looks {months} months ahead from the list of {date}.", months=months, date=day))
    tell_notices(archive.ranking_notices(**which))


def needed(
    athlete: options.Athlete,
    rank: Annotated[int, typer.Option(min=1, help="The place in the list to reach.")],
    on: Annotated[str, typer.Option(metavar="DATE", help="The day of the coming event.")],
    level: Annotated[str, typer.Option(help="Its level, such as world.")],
    entrants: Annotated[int, typer.Option(min=1, help="How many entrants it will have.")],
    which: ChosenList,
    event_modality: Annotated[
        str | None, typer.Option(help="Its modality. Default: the list's, else individual.")
    ] = None,
    weight: Annotated[float, typer.Option(min=0, help="Its own weight.")] = 1,
    wins: Annotated[int, typer.Option(min=0, help="The games that the athlete wins there.")] = 0,
    *,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Find the lowest place at a coming event that would bring an athlete to a given rank.

    Example: `dominorank needed 1271 --rank 10 --on 2027-06-01 --level world --entrants 400`
    """
    answer = archive.needed(
        athlete,
        rank,
        on=on,
        level=level,
        entrants=entrants,
        event_modality=event_modality,
        weight=weight,
        wins=wins,
        **which,
    )
    row = answer.row(0, named=True)
    print_table(answer.drop("assumptions") if output_format == "table" else answer, output_format)
    tell(f"{_(_ANSWERS[row['outcome']], **row)}\n{row['assumptions']}")
    tell_notices(archive.ranking_notices(**(which | WhichList(as_of=which["as_of"] or on))))

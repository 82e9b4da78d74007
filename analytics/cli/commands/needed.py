"""`dominorank needed`."""

from typing import Annotated

import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import WhichList
from analytics.cli import options
from analytics.cli.athlete import Athlete
from analytics.cli.list_options import chooses_a_list
from analytics.cli.output import print_table, tell, tell_notices
from analytics.language import N_, _

app = typer.Typer()

_ANSWERS = {
    "place": N_("To reach number {target}, {name} needs at least place {place}."),
    "taking_part": N_("To reach number {target}, {name} only needs to take part."),
    "already": N_("{name} will be number {rank} even without playing."),
    "out_of_reach": N_("No place in this event would make {name} number {target}."),
}


@app.command(rich_help_panel=options.RESULTS)
@chooses_a_list
def needed(
    athlete: Athlete,
    rank: Annotated[int, typer.Option(min=1, help="The place in the list to reach.")],
    on: Annotated[str, typer.Option(metavar="DATE", help="The day of the coming event.")],
    level: Annotated[str, typer.Option(help="Its level, such as world.")],
    entrants: Annotated[int, typer.Option(min=1, help="How many entrants it will have.")],
    which: WhichList,
    event_modality: Annotated[
        str | None, typer.Option(help="Its modality. Default: the list's, else individual.")
    ] = None,
    weight: Annotated[float, typer.Option(min=0, help="Its own weight.")] = 1,
    wins: Annotated[int, typer.Option(min=0, help="The games that the athlete wins there.")] = 0,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Find the lowest place at a coming event that would bring an athlete to a given rank.

    Example: `dominorank needed 1271 --rank 10 --on 2027-06-01 --level world --entrants 400`
    """
    archive = Archive(store, rules=rules, revision=revision)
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

"""The tables that belong to no championship: transfers, balances, adjustments and the like."""

from collections.abc import Mapping, Sequence

import polars as pl

from analytics.facts import register
from analytics.facts.document import Document, Facts, Source
from analytics.facts.register import BALANCES
from analytics.facts.table import SOURCE, FactTable
from analytics.intake.context import Intake
from analytics.intake.layouts.championship_sheets import REGISTER_TABLES, ChampionshipFiles
from analytics.intake.layouts.roster import provisional_id, with_id_and_name
from analytics.intake.layouts.tables import as_table
from analytics.language import _

Frames = Mapping[FactTable, Sequence[pl.DataFrame]]


def register_rows(files: ChampionshipFiles) -> Frames:
    """Each table's rows, a frame for each sheet."""
    frames = {table: files.every_sheet(table) for table in REGISTER_TABLES}
    return frames | {BALANCES: [with_id_and_name(rows, files.intake) for rows in frames[BALANCES]]}


def read_register(found: Sequence[Frames], sources: Sequence[Source], intake: Intake) -> Document:
    """One document from the rows that all the paths have for the register."""
    tables, provisional = {}, []
    for table in REGISTER_TABLES:
        if not (frames := [rows for each in found for rows in each[table]]):
            continue
        rows = pl.concat(frames, how="diagonal")
        if table is BALANCES:
            rows = rows.with_columns(athlete=pl.coalesce("id", provisional_id()))
            unknown = rows.filter(pl.col("id").is_null()).drop_nulls("athlete")
            provisional = unknown["athlete"].unique(maintain_order=True).to_list()
        tables[table] = as_table([_without_copies(table.conform(rows), table)], table, intake)
    facts = Facts(tables).with_id(register.ID)
    intake.warn_rows(
        facts[register.ADJUSTMENTS].filter(points=0),
        _("This adjustment is of 0 points, and changes nothing."),
        _("Write the points to add, or with a minus sign, those to take off."),
    )
    files = tuple(dict.fromkeys(sources))
    return Document(register.KIND, register.ID, facts, files, tuple(provisional))


def _without_copies(rows: pl.DataFrame, table: FactTable) -> pl.DataFrame:
    """Several championships may carry the same row, and it is kept once.

    A row of points that is twice in one sheet stays twice, so that it is refused as a mistake.
    """
    facts = [name for name in table.schema if name not in SOURCE]
    if table in register.POINTS_TABLES:
        return rows.filter(pl.col("file") == pl.col("file").first().over(facts))
    return rows.unique(facts, keep="first", maintain_order=True)

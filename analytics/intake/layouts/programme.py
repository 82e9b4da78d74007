"""A championship's own row and its events, and which event each row of its other tables is in."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.errors import suggestion
from analytics.facts.championship import MODALITIES
from analytics.intake.cells.words import fold
from analytics.intake.context import Intake
from analytics.intake.formats.sheet import Sheet
from analytics.language import _


def checked_id(about: pl.DataFrame, intake: Intake) -> str:
    """The championship's id, or nothing if its table is wrong."""
    if about.height > 1:
        fault = _("This table has {count} rows.", count=about.height)
        cure = _("Keep one: each championship has a folder or workbook of its own.")
        intake.refuse(fault, cure, about["file"][0], about["line"].head(100))
    intake.refuse_rows(
        about.filter(pl.col("championship").str.contains("/", literal=True)),
        _("The id '{championship}' holds a slash, which commands take for the start of an event."),
        _("Use a hyphen instead."),
    )
    intake.refuse_rows(
        about.filter(pl.col("end") < pl.col("start")),
        _("The championship ends on {end}, before it starts on {start}."),
        _("Correct the dates."),
    )
    return str(about["championship"].first() or "")


@dataclass(frozen=True)
class Programme:
    events: pl.DataFrame

    @classmethod
    def of(cls, rows: pl.DataFrame, championship: str) -> "Programme":
        once = rows.drop_nulls("event").unique("event", keep="first", maintain_order=True)
        order = pl.coalesce("order", pl.int_range(1, pl.len() + 1))
        return cls(once.with_columns(championship=pl.lit(championship), order=order))

    @cached_property
    def ids(self) -> list[str]:
        return self.events["event"].to_list()

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each event's id by its folded form, unless two share that."""
        folded = [fold(event) for event in self.ids]
        return {
            text: e for text, e in zip(folded, self.ids, strict=True) if folded.count(text) == 1
        }

    @cached_property
    def names(self) -> dict[str, str]:
        """What may name an event in a sheet's name: its id, or a modality that only it has."""
        sole = self.events.drop_nulls("modality").filter(pl.col("modality").is_unique())
        by_modality = {
            fold(word): event
            for event, modality in sole.select("event", "modality").rows()
            for word in (modality, *MODALITIES[modality])
        }
        return by_modality | self.spellings

    def with_event(self, rows: pl.DataFrame, sheet: Sheet, intake: Intake) -> pl.DataFrame:
        """`rows` with their `event`. Those of no known event are refused, and left out."""
        implied = sheet.event_among(self.names) or (self.ids[0] if len(self.ids) == 1 else None)
        if "event" not in rows:
            if implied is None and self.ids and rows.height:
                cure = _(
                    "Add a column 'event', or put the event's id in the name of the file or sheet."
                )
                intake.refuse(_("This does not say which event it is of."), cure, sheet.file)
            return rows.with_columns(event=pl.lit(implied, pl.String)).drop_nulls("event")
        written = rows["event"].drop_nulls().unique()
        meant = {e: self.spellings.get(fold(e), e) for e in written if e not in self.ids}
        event = pl.col("event").replace(meant) if meant else pl.col("event")
        rows = rows.with_columns(event.fill_null(pl.lit(implied, pl.String)))
        is_known = pl.col("event").is_in(self.ids).fill_null(False)
        if self.ids:
            self._refuse(rows.filter(~is_known), intake)
        return rows.filter(is_known)

    def _refuse(self, strays: pl.DataFrame, intake: Intake) -> None:
        empty = strays.filter(pl.col("event").is_null(), ~pl.col("faulty"))
        intake.refuse_rows(empty, _("The event is empty."), _("Fill it in."))
        unknown = strays.drop_nulls("event").with_columns(known=pl.lit(suggestion("", self.ids)))
        fault = _("There is no event '{event}'.")
        intake.refuse_clashes(unknown, ["event"], fault, _("{known} Or add it to the events."))

"""A championship's athletes, and whom an id or a name in its other tables means."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property

import polars as pl

from analytics.errors import suggestion
from analytics.facts.championship import ATHLETES
from analytics.intake.cells.words import halves_of, members_in, name_key
from analytics.intake.checks.names import warn_of_made_up_names
from analytics.intake.context import Intake
from analytics.language import _

# Looking for a near match is slow in a long list, so only this many unknown ids get one.
_MOST_SUGGESTIONS = 25


def with_id_and_name(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """A list of people, each of whom must have a name."""
    people = id_and_name(rows)
    names = people["name"].drop_nulls()
    if "name" not in rows and len(names) and not names.str.contains(r"\pL{2}").any():
        cure = _("Add it, beside the ids.")
        intake.refuse(_("There is no column of names."), cure, rows["file"][0])
    nameless = people.filter(pl.col("name").is_null(), ~pl.col("faulty"))
    intake.refuse_rows(nameless, _("The name is empty."), _("Fill it in."))
    return people


def provisional_id(taken: Collection[str] = ()) -> pl.Expr:
    """The name, with the federation added where the name alone would mean somebody else too."""
    name = pl.col("name")
    is_taken = (pl.col("federation").n_unique().over("name") > 1) | name.is_in(list(taken))
    return pl.coalesce(pl.when(is_taken).then(pl.format("{} ({})", name, "federation")), name)


def id_and_name(rows: pl.DataFrame) -> pl.DataFrame:
    """`Jugador` heads the ids if there are names beside it, and otherwise the names."""
    if "athlete" in rows:
        meaning = "name" if "name" not in rows else "id" if "id" not in rows else None
        rows = rows.rename({"athlete": meaning}) if meaning else rows.drop("athlete")
    rows = rows.with_columns(
        pl.lit(None, pl.String).alias(n) for n in ("id", "name") if n not in rows
    )
    if "surname" in rows:
        whole = pl.concat_str("name", "surname", separator=" ", ignore_nulls=True)
        rows = rows.with_columns(name=whole.replace("", None))
    return rows


@dataclass
class Roster:
    """`provisional` are the temporary ids of athletes who came with only a name."""

    rows: pl.DataFrame = field(default_factory=lambda: ATHLETES.no_rows)
    provisional: list[str] = field(default_factory=list)

    def adding(self, people: pl.DataFrame) -> "Roster":
        """With `people` added, who have a `name`, a `federation` and perhaps an `id`."""
        added = people.with_columns(athlete=pl.coalesce("id", provisional_id(self.ids)))
        new = added.filter(pl.col("id").is_null())["athlete"].drop_nulls().to_list()
        return Roster(pl.concat([self.rows, ATHLETES.conform(added)]), self.provisional + new)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(self.rows["athlete"].drop_nulls())

    @cached_property
    def _named(self) -> dict[tuple[str, ...], list[tuple[str, str]]]:
        named: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        for athlete, name, federation in self.rows.select("athlete", "name", "federation").rows():
            named.setdefault(name_key(name or ""), []).append((athlete, federation))
        return named

    def named(self, name: str, federation: str | None = None) -> list[str]:
        """The ids of those with this name, whatever its case and accents."""
        found = self._named.get(name_key(name), []) if name_key(name) else []
        return [athlete for athlete, own in found if federation in (None, own)]

    def ids_for_names(self, written: Iterable[str | None]) -> dict[str, str]:
        """Each text that is no id but is the name of exactly one athlete, with that one's id."""
        found = {text: self.named(text) for text in written if text and text not in self.ids}
        return {text: ids[0] for text, ids in found.items() if len(ids) == 1}

    def with_ids(self, rows: pl.DataFrame, columns: Iterable[str]) -> pl.DataFrame:
        """`rows` with the athlete's id in place of each name in `columns`."""
        return rows.with_columns(pl.col(c).replace(self.ids_for_names(rows[c])) for c in columns)

    def athletes_in(self, text: str) -> list[str]:
        """The ids of those whom one cell names. A part that is nobody's name stays as written."""

        def one(part: str) -> str:
            return part if part in self.ids else self.ids_for_names([part]).get(part, part)

        if text in self.ids or self.named(text):
            return [one(text)]
        readings = [[*map(one, parts)] for parts in (*halves_of(text), members_in(text))]
        known = {frozenset(ids): ids for ids in readings if self.ids.issuperset(ids)}
        if len(known) == 1:
            return known.popitem()[1]
        return readings[-1] if not known and self.ids.intersection(readings[-1]) else [text]

    def refuse_unknown(
        self, rows: pl.DataFrame, column: str, intake: Intake, cure: str = ""
    ) -> None:
        """Refuses each value of `column` that is no athlete, naming every line that has it."""
        if self.ids.issuperset(rows[column].unique()):
            return
        unknown = rows.select("file", "line", who=column).filter(
            ~pl.col("who").is_in(list(self.ids))
        )
        firsts = unknown["who"].unique(maintain_order=True).head(_MOST_SUGGESTIONS)
        hints = {who: f"{self._hint(who)} ".lstrip() for who in firsts}
        hint = pl.col("who").replace_strict(hints, default="", return_dtype=pl.String)
        intake.refuse_clashes(
            unknown.with_columns(hint=hint),
            ["who"],
            _("'{who}' is not among the athletes."),
            "{hint}" + (cure or _("Correct it, or add them to the athletes.")),
        )

    def _hint(self, written: str) -> str:
        if namesakes := self.named(written):
            return _("It could be any of {ids}: write the id.", ids=", ".join(namesakes))
        strangers = [part for part in self.athletes_in(written) if part not in self.ids]
        written = strangers[0] if strangers else written
        if padded := [known for known in self.ids if known.lstrip("0") == written.lstrip("0")]:
            return _("Did you mean '{id}'? Format the column as text to keep zeros.", id=padded[0])
        near = get_close_matches(written[:100].casefold(), self._lowered, n=1)
        return (
            suggestion(near[0], [self._lowered[near[0]]])
            if near and not written.isdecimal()
            else ""
        )

    @cached_property
    def _lowered(self) -> dict[str, str]:
        return {
            text.casefold(): text for text in (*sorted(self.ids), *self.rows["name"].drop_nulls())
        }


def roster_of(rows: pl.DataFrame, intake: Intake) -> Roster:
    roster = Roster().adding(with_id_and_name(rows, intake))
    intake.refuse_clashes(
        roster.rows.drop_nulls("athlete").filter(pl.col("athlete").is_duplicated()),
        ["athlete"],
        _("More than one row is for the athlete '{athlete}'."),
        _("Keep one. If they are different people, give each an id of their own."),
    )
    intake.refuse_clashes(
        roster.rows.drop_nulls("number").filter(pl.col("number").is_duplicated()),
        ["number"],
        _("More than one athlete has the number {number}."),
        _("Give each a number of their own: sanctions are announced by it."),
    )
    warn_of_made_up_names(roster.rows.filter(~pl.col("stand_in")), "name", intake)
    return roster

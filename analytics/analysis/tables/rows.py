"""The rows of the declared tables: what the rules worked out, joined to names and dates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.analysis.careers import Careers, sanctions
from analytics.analysis.federations.medals import medals
from analytics.analysis.federations.turnout import growth
from analytics.analysis.participation import earnings, field_sizes, with_entrant_names
from analytics.analysis.progress import match_result
from analytics.analysis.tables.declared import TABLES
from analytics.facts.championship import ATHLETE_KEY, ATHLETES, CHAMPIONSHIP, ENTRANT_KEY, EVENT_KEY
from analytics.facts.consecutive_rows import looked_up
from analytics.facts.register import ADJUSTMENTS, BALANCES, TRANSFERS, WITHHELD
from analytics.facts.table import FactTable
from analytics.rulebook.loading import load_rulebook, uses_example_points
from analytics.rules.athlete_details import athletes_as_of
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, athletes_matches
from analytics.rules.lists import RankingList
from analytics.rules.match import FIGURES, MATCH_KEY

_IN_TURN = ("date", "start", "championship", "order", "event")
_YEAR = pl.col("date").dt.year().alias("year")


def _at(number: str, rows: pl.DataFrame) -> list[pl.Expr]:
    """The columns of `rows` at each row's `number`. A lazy frame fetches only those it needs."""
    return [pl.lit(column).gather(number) for column in rows]


@dataclass(frozen=True)
class ArchiveTables:
    """Each table is the property of its name, worked out when it is first asked for.

    Those with rows for every match are lazy, since they would be too large to keep.

    `ranking_list` gives the list of a date (None: the default date) and a category.
    """

    calculation: Calculation
    ranking_list: Callable[[date | None, str], RankingList]
    revision: int

    def rows(self, name: str, columns: Sequence[str]) -> pl.DataFrame:
        schema = TABLES[name].schema
        rows: pl.DataFrame | pl.LazyFrame = getattr(self, name)
        return rows.lazy().select(pl.col(one).cast(schema[one]) for one in columns).collect()

    def _stored(self, table: FactTable) -> pl.DataFrame:
        return self.calculation.facts[table].drop("file", "line")

    @cached_property
    def _careers(self) -> Careers:
        return Careers(self.calculation, date.max)

    @cached_property
    def _people(self) -> pl.DataFrame:
        return athletes_as_of(self.calculation.facts)

    @cached_property
    def _stand_ins(self) -> pl.DataFrame:
        return self._stored(ATHLETES).filter("stand_in").sort("championship")

    def _named(self, rows: pl.DataFrame) -> pl.DataFrame:
        names = pl.concat(one.select("athlete", "name") for one in (self._people, self._stand_ins))
        latest = names.unique("athlete", keep="first")
        return rows.join(latest, on="athlete", how="left", maintain_order="left")

    def _in_turn(self, rows: pl.DataFrame, *then: str) -> pl.DataFrame:
        """`rows` in the order of play, each with the `turn` of its event."""
        turns = self.events.select(EVENT_KEY).with_row_index("turn")
        return (
            looked_up(rows, turns, EVENT_KEY)
            .drop_nulls("turn")
            .sort("turn", *then, nulls_last=True)
        )

    def _detailed(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """`rows` with the details of the event whose `turn` they have."""
        details = self.events.drop(rows.collect_schema().names(), strict=False)
        return rows.with_columns(_at("turn", details))

    def _with_event(self, rows: pl.DataFrame, *then: str) -> pl.DataFrame:
        return self._detailed(self._in_turn(rows, *then).lazy()).drop("turn").collect()

    @cached_property
    def _held(self) -> pl.DataFrame:
        return (
            self._stored(CHAMPIONSHIP)
            .with_columns(championship_name="name", date="end")
            .with_columns(_YEAR)
            .sort("end", "start", "championship")
        )

    @cached_property
    def championships(self) -> pl.DataFrame:
        if self._held.is_empty():
            return TABLES["championships"].schema.to_frame()
        turnout = growth(self.calculation, self._held["championship"][-1], by_federation=False)
        compared = turnout.select("championship", "partial", previous="compared_with")
        return self._held.join(compared, on="championship", how="left", maintain_order="left")

    @cached_property
    def events(self) -> pl.DataFrame:
        held = self._held.select("championship", "championship_name", "date", "year")
        return (
            self.calculation.events.join(field_sizes(self.calculation), on=EVENT_KEY)
            .join(held, on="championship")
            .sort(_IN_TURN, nulls_last=True)
        )

    @cached_property
    def athletes(self) -> pl.DataFrame:
        withheld = self._stored(WITHHELD)["athlete"].to_list()
        return self._careers.totals.with_columns(withheld=pl.col("athlete").is_in(withheld))

    @cached_property
    def appearances(self) -> pl.DataFrame:
        events = self.entries.filter("took_part").group_by(ATHLETE_KEY).len("events")
        represented = self._stored(ATHLETES).select(*ATHLETE_KEY, "federation", "club")
        return (
            self._named(events.join(represented, on=ATHLETE_KEY))
            .join(self._held.drop("name"), on="championship")
            .sort("date", "start", "championship", "athlete")
        )

    @cached_property
    def entries(self) -> pl.DataFrame:
        return self._with_event(self._named(self._careers.events), "place", "athlete")

    @cached_property
    def _listings(self) -> pl.DataFrame:
        return self._named(self._stored(ATHLETES).select(*ATHLETE_KEY, "federation", "stand_in"))

    @cached_property
    def _seat_numbers(self) -> pl.DataFrame:
        """Each seat's `row` of the scored matches, its athlete's `listing`, and its `sitting`.

        That numbers the matches of the whole archive. Numbers are small, and quick to join on.
        """
        units = self.calculation.matches.select(*MATCH_KEY, "round", "side", "unit")
        units = units.with_row_index("row")
        listings = self._listings.select(ATHLETE_KEY).with_row_index("listing")
        seated = athletes_matches(units.select("row", *UNIT_KEY, "round"), self.calculation.lineups)
        who = seated.join(listings, on=ATHLETE_KEY, how="left").select("row", "athlete", "listing")
        rows = units.join(who, on="row", how="left", maintain_order="left")
        return self._in_turn(rows, "round", "match", "side", "unit", "athlete").select(
            "turn", "row", "athlete", "listing", sitting=pl.struct("turn", "match").rle_id()
        )

    @property
    def _seats(self) -> pl.LazyFrame:
        scored = self.calculation.matches.select(
            "match", "round", "table", "side", "entrant", "unit", *FIGURES, result=match_result()
        )
        return self._seat_numbers.lazy().with_columns(
            *_at("row", scored), *_at("listing", self._listings.drop(ATHLETE_KEY))
        )

    @property
    def seats(self) -> pl.LazyFrame:
        return self._detailed(self._seats)

    @property
    def _counting(self) -> pl.LazyFrame:
        """The seats of known athletes in matches that count. A bye gets a side of its own."""
        seats = self._seats.filter(played=1).drop_nulls("athlete")
        return seats.with_columns(side=pl.coalesce("side", "unit"))

    @property
    def matches(self) -> pl.LazyFrame:
        seats = self._counting.with_row_index("seat")
        others = seats.select("sitting", "side", partner="athlete", partner_name="name")
        partners = (
            seats.select("seat", "sitting", "side", "athlete")
            .join(others, on=["sitting", "side"])
            .filter(pl.col("athlete") != pl.col("partner"))
            .group_by("seat")
            .agg(pl.col("partner", "partner_name").get(pl.col("partner").arg_min()))
        )
        return self._detailed(
            seats.filter(pl.col("stand_in").ne_missing(True))
            .join(partners, on="seat", how="left", maintain_order="left")
            .with_columns(nth=pl.int_range(1, pl.len() + 1).over("athlete"))
        )

    @property
    def opponents(self) -> pl.LazyFrame:
        others = self._counting.select(
            "sitting",
            opposing_side="side",
            opponent="athlete",
            opponent_name="name",
            opponent_federation="federation",
        ).sort("sitting", "opponent")
        at_one_table = self.matches.join(others, on="sitting", maintain_order="left_right")
        return at_one_table.filter(pl.col("side") != pl.col("opposing_side"))

    @cached_property
    def standings(self) -> pl.DataFrame:
        rows = with_entrant_names(self.calculation.classification, self.calculation)
        return self._with_event(rows, "place", "entrant")

    @property
    def progress(self) -> pl.LazyFrame:
        scored = self.calculation.matches.filter(~pl.col("pending"))
        played = scored.select(*EVENT_KEY, "round").drop_nulls().unique()
        after = [
            self.calculation.from_results(number).join(events, on=EVENT_KEY)
            for (number,), events in played.group_by("round")
        ]
        if not after:
            return TABLES["progress"].schema.to_frame(eager=False)
        names = self.standings.select(*ENTRANT_KEY, "name", "federation")
        rows = pl.concat(after, how="diagonal").join(names, on=ENTRANT_KEY, how="left")
        return self._detailed(self._in_turn(rows, "round", "place", "entrant").lazy())

    @cached_property
    def placings(self) -> pl.DataFrame:
        earned = earnings(self.calculation).select(*MEMBER_KEY, "points", "bonus")
        rows = (
            self.calculation.placings.select(*MEMBER_KEY, "federation", "place", "entrant")
            .join(earned, on=MEMBER_KEY, how="left")
            .with_columns(pl.col("points", "bonus").fill_null(0))
        )
        return self._with_event(self._named(rows), "place", "athlete")

    @cached_property
    def medals(self) -> pl.DataFrame:
        names = self.standings.select(*ENTRANT_KEY, "name")
        won = medals(self.calculation).join(names, on=ENTRANT_KEY)
        return self._with_event(won, "place", "entrant", "federation")

    @cached_property
    def ranking(self) -> pl.DataFrame:
        return self.ranking_list(None, "open").table

    @cached_property
    def ranking_history(self) -> pl.DataFrame:
        latest = self.ranking_list(None, "open").as_of
        changes = (
            self.events.filter("finished"),
            self._stored(BALANCES).filter(pl.col("modality").is_null()),
            self._stored(ADJUSTMENTS),
        )
        dated = pl.concat(rows.select("date", "category") for rows in changes)
        days = (
            pl.concat([dated, dated.with_columns(date=pl.lit(latest))])
            .unique()
            .sort("date", "category")
            .with_columns(_YEAR, until=pl.col("date").shift(-1).over("category"))
        )
        lists = [
            day.join(
                self.ranking_list(day["date"].item(), day["category"].item()).places,
                how="cross",
                maintain_order="right",
            )
            for day in days.iter_slices(1)
        ]
        none = TABLES["ranking_history"].schema.to_frame()
        return self._named(pl.concat([none, *lists], how="diagonal_relaxed").drop("name"))

    @cached_property
    def balances(self) -> pl.DataFrame:
        rows = self._stored(BALANCES).drop("name").sort("date", "category", "modality", "athlete")
        return self._named(rows)

    @cached_property
    def adjustments(self) -> pl.DataFrame:
        return self._named(self._stored(ADJUSTMENTS).sort("date", "category", "athlete", "reason"))

    @cached_property
    def transfers(self) -> pl.DataFrame:
        return self._named(self._stored(TRANSFERS).sort("date", "athlete"))

    @cached_property
    def about(self) -> pl.DataFrame:
        rulebook, day = self.calculation.rulebook, self.ranking_list(None, "open").as_of
        official = self.calculation.under(load_rulebook())
        return pl.select(
            revision=self.revision,
            date=day,
            example_points=uses_example_points(rulebook, day),
            what_if=(official.rules, official.rulebook.ranking)
            != (self.calculation.rules, rulebook.ranking),
            invented=self._held["invented"].any(),
        )

    @cached_property
    def birth_dates(self) -> pl.DataFrame:
        return self._people.drop_nulls("birth_date")

    @cached_property
    def sanctions(self) -> pl.DataFrame:
        return sanctions(self.calculation.facts, date.max)

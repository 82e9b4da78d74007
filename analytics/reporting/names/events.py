"""Entrants, podiums and medals in words, as several notebooks show them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS, PODIUM
from analytics.reporting.exhibits import Item, Link, Medallist, Podium
from analytics.reporting.names.ids import IdNames


class EventNames(IdNames):
    @cached_property
    def _participants(self) -> dict[str, pl.DataFrame]:
        return {}

    def entrants(self, championship: str, event: str) -> pl.DataFrame:
        """An event's standings, ready to be linked to athletes' pages.

        `name` lists a name for each of `athlete_ids`. `remarks` tell of a team's members, a
        stand-in, a substitute or a withdrawal. `roster` lists the same, with their `roster_ids`.
        A `tie_break` and its `margin` say why an entrant is below the one above.
        """
        say, nobody = self._say, pl.lit(None, pl.String)
        members = (
            self._members(championship, event).group_by("entrant").agg(names="name", ids="athlete")
        )
        standings = self._archive.standings(championship, event)
        rows = standings.join(members, on="entrant", how="left", maintain_order="left")
        close = self._archive.close_places(championship, event).filter(rows["took_part"].any())
        tie_breaks = close.select("margin", entrant="next_entrant", tie_break="decided_by")
        rows = rows.join(tie_breaks, on="entrant", how="left", maintain_order="left")
        about = self._programme(championship)[event]
        is_team = pl.lit(about["modality"] == "teams")
        by_members = pl.col("names").is_not_null() & ~is_team
        # Results place every entrant but an excluded athlete, who is a member, and a stand-in.
        stands_in = pl.col("names").is_null() & pl.col("place").is_null() & (not about["by_places"])
        absent = ~pl.col("took_part") & (pl.col("played") > 0)
        remark = _joined(
            pl.format(say("Substitute from round {}"), "substitute_from"),
            pl.format(say("Withdrawn from round {} on"), "withdrawn_from"),
            pl.when(stands_in).then(pl.lit(say("Stand-in"))),
            pl.when(absent).then(pl.lit(say("Did not play"))),
        )
        team, ids = (pl.when(is_team).then(one).fill_null([]) for one in ("names", "ids"))
        roster = team.list.concat(remark).list.drop_nulls()
        return rows.with_columns(
            name=pl.when(by_members).then("names").otherwise(pl.concat_list("name")),
            athlete_ids=pl.when(by_members).then("ids").otherwise(pl.concat_list(nobody)),
            remarks=_joined(pl.when(is_team).then("members"), remark),
            roster=roster,
            roster_ids=ids.list.concat(nobody).list.head(roster.list.len()),
        ).drop("names", "ids")

    def _members(self, championship: str, event: str) -> pl.DataFrame:
        if championship not in self._participants:
            self._participants[championship] = self._archive.participants(championship)
        return self._participants[championship].filter(event=event)

    def podium(self, championship: str, event: str, *, titled: bool = False) -> Podium | None:
        """An unfinished event has none. The bulletin prints only those that are `titled`."""
        standings = self._archive.standings(championship, event)
        top = standings.filter("took_part", pl.col("place") <= PODIUM).to_dicts()
        about = self._programme(championship)[event]
        if not top or not about["finished"]:
            return None
        medallists = [self._medallist(about, row) for row in top]
        if not titled:
            return Podium(medallists, bulletin=False)
        return Podium(medallists, self.event(championship, event), link=Link("event", event))

    def _medallist(self, event: Mapping[str, Any], row: Mapping[str, Any]) -> Medallist:
        known = row["won"] is not None and row["lost"] is not None
        record = self._say("{won} won, {lost} lost", **row) if known else ""
        detail = " / ".join(map(self.federation, (row["federation"] or "").split(" / ")))
        members = self._members(event["championship"], event["event"])
        own = members.filter(entrant=row["entrant"])
        athletes = [Item(one["name"], Link("athlete", one["athlete"])) for one in own.to_dicts()]
        if event["modality"] == "teams":
            return Medallist(row["place"], row["name"], detail, record, members=athletes)
        in_turn = " / ".join(map(self.federation, own["federation"].unique(maintain_order=True)))
        return Medallist(row["place"], row["name"], in_turn or detail, record, athletes)

    def medals(self, row: Mapping[str, Any]) -> str:
        """A row's `gold`, `silver` and `bronze` in words, such as "2 golds and 1 bronze"."""
        say = self._say
        won = (
            row["gold"] and say.plural("1 gold", "{count} golds", row["gold"]),
            row["silver"] and say.plural("1 silver", "{count} silvers", row["silver"]),
            row["bronze"] and say.plural("1 bronze", "{count} bronzes", row["bronze"]),
        )
        return say.value(list(filter(None, won)))

    def medal_leaders(self, federations: pl.DataFrame) -> str:
        """Who tops a medal table and how many won a medal; empty if nobody did."""
        say, winners = self._say, federations.filter(pl.sum_horizontal(MEDALS) > 0)
        if winners.is_empty():
            return ""
        first = winners.filter(place=1)
        ahead = say.plural(
            "{names} tops the medal table with {medals}.",
            "{names} share the top of the medal table, each with {medals}.",
            first.height,
            names=self.few(map(self.federation, first["federation"])),
            medals=self.medals(winners.row(0, named=True)),
        )
        if winners.height == federations.height:
            spread = say("Every federation won a medal.")
        else:
            spread = say.plural(
                "One of the {all} federations won a medal.",
                "Of the {all} federations, {count} won a medal.",
                winners.height,
                all=federations.height,
            )
        return f"{ahead} {spread}" if federations.height > 1 else ahead


def _joined(*parts: pl.Expr) -> pl.Expr:
    return pl.concat_str(parts, separator=" · ", ignore_nulls=True).replace("", None)

"""Exhibits about the events: their champions, medals, top tens and pairings."""

from collections import Counter

import polars as pl

from analytics.analysis.federations.medals import MEDALS, PODIUM
from analytics.analysis.impact.comparison import TOP
from analytics.analysis.impact.events import EventReplay
from analytics.facts.championship import EVENT_KEY
from analytics.reporting.exhibits import Details, Exhibit, Group, Paragraph, Table
from analytics.reporting.reports.impact.wording import Wording
from analytics.reporting.tables import table


def _titled(rows: pl.DataFrame, events: EventReplay, words: Wording) -> pl.DataFrame:
    """Adds each event's `title`, with its id if it has a namesake, and where it was `held`."""
    described = events.summary.rows(named=True)
    titles = [(row["championship"], words.event(row)) for row in described]
    copies = Counter(titles)
    names = events.summary.select(EVENT_KEY).with_columns(
        title=pl.Series(
            [
                title if copies[held, title] == 1 else f"{title} ({row['event']})"
                for row, (held, title) in zip(described, titles, strict=True)
            ],
            dtype=pl.String,
        ),
        held=pl.Series([words.championship(held) for held, _ in titles], dtype=pl.String),
    )
    return rows.join(names, on=EVENT_KEY, maintain_order="left")


def medals(events: EventReplay, words: Wording) -> Group:
    """Who would win or lose a medal, and what that adds up to for each federation."""
    if events.moved_within(PODIUM).is_empty():
        return Group([Paragraph(words("events.same_medals"))])
    exhibits: list[Exhibit] = [_places(events, PODIUM, words, "medal-changes")]
    if events.medals.height:
        gained = [words.column(f"{medal}_gained", style="signed") for medal in MEDALS]
        title = words("events.federations")
        rows = words.groups(events.medals, "federation")
        columns = [words.column("group", label=words.say("column.federation")), *gained]
        exhibits.append(table(rows, columns, words.say, title=title, data="medals"))
    return Group(exhibits)


def _places(events: EventReplay, top: int, words: Wording, data: str) -> Table:
    columns = [
        words.column("title", under="held"),
        words.column("name", under="federation"),
        words.column("place_before", medal=True),
        words.column("place_after", medal=True),
    ]
    rows = _titled(events.moved_within(top), events, words)
    title = words(f"events.{data}")
    return table(rows, columns, words.say, title=title, data=data, keep=[*EVENT_KEY, "entrant"])


def event_by_event(events: EventReplay, words: Wording) -> Group:
    changed = events.summary.filter(pl.col("moved") > 0)
    if changed.is_empty():
        return Group()
    rows = _titled(changed, events, words).join(
        events.pairings.drop("rounds_played"), on=EVENT_KEY, how="left", maintain_order="left"
    )
    columns = [
        words.column("title", under="held"),
        words.column("champion_changes"),
        words.column("top_ten_changes"),
        words.column("moved"),
        words.column("entrants", wide=True),
        words.column("first_round", wide=True, missing="–"),
    ]
    summary = table(
        rows,
        columns,
        words.say,
        title=words("events.each"),
        note=words("events.each_note"),
        data="events",
        keep=[*EVENT_KEY, "champion_before", "champion_after"],
    )
    top_ten = _places(events, TOP, words, "top-ten-changes")
    tables = [one for one in (summary, top_ten) if one.height]
    return Group([Details(words("events.by_event"), tables, bulletin=True)])

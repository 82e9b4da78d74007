"""Each table's rows and columns in words. The listing, the export and the manual come from here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl

from analytics.errors import DominorankError, suggestion
from analytics.language import N_, _

_TYPES: dict[str, pl.DataType] = {
    "text": pl.String(),
    "integer": pl.Int64(),
    "number": pl.Float64(),
    "date": pl.Date(),
    "boolean": pl.Boolean(),
}

# A column has the same type and meaning in every table, unless the table gives its own meaning.
COLUMNS = {
    "championship": ("text", N_("The championship's id")),
    "championship_name": ("text", N_("The championship's name")),
    "level": ("text", N_("The championship's level, such as world or regional")),
    "start": ("date", N_("The championship's first day")),
    "end": ("date", N_('Its last day. SQL needs the quotes in "end"')),
    "date": ("date", N_("The championship's last day")),
    "year": ("integer", N_("The year of `date`")),
    "host": ("text", N_("Where it was held")),
    "previous": (
        "text",
        N_("The last championship of its level that had at least half of its federations"),
    ),
    "partial": ("boolean", N_("Whether some of those who played are unknown")),
    "invented": ("boolean", N_("Whether its results are invented")),
    "event": ("text", N_("The event's id within its championship")),
    "modality": ("text", N_("individual, pairs or teams")),
    "category": ("text", N_("u12, u15, u18 or open")),
    "gender": ("text", N_("female or male; an event may be mixed")),
    "goal": ("integer", N_("The points that win a match")),
    "rounds_played": ("integer", N_("Rounds that have results")),
    "entrants": ("integer", N_("The size of the field")),
    "finished": ("boolean", N_("Whether the event is over, so that it gives points and medals")),
    "athlete": ("text", N_("The athlete's id, the same in every championship")),
    "name": ("text", N_("The athlete's latest name")),
    "federation": ("text", N_("The federation represented at the time")),
    "club": ("text", N_("The club at the time")),
    "entrant": ("text", N_("The id of the athlete, pair or team that is classified")),
    "place": ("integer", N_("The place, which may be shared; empty if unplaced")),
    "took_part": ("boolean", N_("False for an entrant who never came to a table")),
    "round": ("integer", N_("The round; empty in a plain match log")),
    "table": ("integer", N_('The table\'s number. SQL needs the quotes in "table"')),
    "match": ("integer", N_("The match's number within its event")),
    "side": ("text", N_("a or b; empty for a bye")),
    "unit": ("text", N_("The id of the athlete or fixed pair that sits there")),
    "nth": ("integer", N_("1 for the athlete's first match ever, 2 for the next, and so on")),
    "partner": ("text", N_("The partner's id; empty for a bye without one")),
    "partner_name": ("text", N_("The partner's latest name")),
    "opponent": ("text", N_("The opponent's id")),
    "opponent_name": ("text", N_("The opponent's latest name")),
    "opponent_federation": ("text", N_("The federation that the opponent represented")),
    "result": ("text", N_("won or lost at the table; otherwise bye, walkover or forfeit")),
    "played": ("integer", N_("Matches played, with byes, walkovers and forfeits")),
    "won": ("integer", N_("Matches won: 1 or 0 in a row for one match")),
    "lost": ("integer", N_("Matches lost: 1 or 0 in a row for one match")),
    "effectiveness": ("integer", N_("Effectiveness (Art. 64)")),
    "points_for": ("integer", N_("Points scored, less penalties")),
    "points_against": ("integer", N_("Points scored by the other side")),
    "championships": ("integer", N_("Championships taken part in")),
    "events": ("integer", N_("Events taken part in")),
    "first_played": ("date", N_("The first day of their first championship")),
    "last_played": ("date", N_("The last day of their latest championship")),
    "gold": ("integer", N_("First places")),
    "silver": ("integer", N_("Second places")),
    "bronze": ("integer", N_("Third places")),
    "withheld": ("boolean", N_("Whether their name must be left out of whatever is published")),
    "medal": ("text", N_("gold, silver or bronze")),
    "points": ("number", N_("Ranking points, with the bonus")),
    "bonus": ("number", N_("The part of `points` that is for taking part (Art. 45)")),
    "place_points": ("number", N_("The part of `points` that is for places")),
    "win_points": ("number", N_("The part of `points` that is for matches won")),
    "balance": ("number", N_("The part of `points` that comes from a balance")),
    "adjustments": ("number", N_("The part of `points` that comes from adjustments")),
    "decided_by": ("text", N_("What puts this row above the next")),
    "until": ("date", N_("The day of the category's next list; empty for its latest")),
    "ranked": ("integer", N_("How many athletes the list has")),
    "reason": ("text", N_("The reason given. It is exported only on request")),
    "birth_date": ("date", N_("The date of birth")),
    "sanction": ("text", N_("warning, yellow, red, black, disqualification or suspension")),
    "article": ("text", N_("The article that it was given under")),
    "by_accumulation": ("boolean", N_("Whether earlier cards added up to it")),
    "revoked_on": ("date", N_("The day on which an appeal revoked it")),
    "revision": ("integer", N_("The revision of the store")),
    "example_points": (
        "boolean",
        N_("Whether the points table is this project's example, not the federation's"),
    ),
    "what_if": ("boolean", N_("Whether the rules differ from the official ones")),
}
# A reason is free text, which may tell of a sanction.
PRIVATE_COLUMNS = ("reason",)


@dataclass(frozen=True)
class FlatTable:
    rows: str  # what a row stands for
    columns: str  # their names, in order
    meanings: Mapping[str, str] = field(default_factory=dict)
    private: bool = False

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({name: _TYPES[COLUMNS[name][0]] for name in self.columns.split()})


_WHEN = "championship_name level date year"
_EVENT = f"modality category {_WHEN}"
_WHO = "athlete name federation"
_FIGURES = "won lost effectiveness points_for points_against"
_LATEST = {"federation": N_("The latest federation"), "club": N_("The latest club")}
_DATED = {"date": N_("The day from which it counts")}
_NAMED_ENTRANT = {
    "name": N_("The team's name, or the names of the entrant's members"),
    "federation": N_("The federations of the entrant's members"),
}

TABLES = {
    "championships": FlatTable(
        N_("A championship"),
        "championship name level start end date year host previous partial invented",
        {"name": N_("The championship's name")},
    ),
    "events": FlatTable(
        N_("An event of a championship"),
        f"championship event gender goal rounds_played entrants finished {_EVENT}",
    ),
    "athletes": FlatTable(
        N_("An athlete, with the figures of their whole career"),
        f"{_WHO} gender club championships events first_played last_played played {_FIGURES}"
        " gold silver bronze withheld",
        _LATEST,
    ),
    "appearances": FlatTable(
        N_("An athlete who took part in a championship"),
        f"championship {_WHO} club events {_WHEN}",
    ),
    "entries": FlatTable(
        N_("An athlete in an event, finished or not, with the figures of their own matches"),
        f"championship event {_WHO} entrant place entrants finished took_part played {_FIGURES}"
        f" {_EVENT}",
    ),
    "matches": FlatTable(
        N_("An athlete in a match that counts: not pending, and not void"),
        f"championship event round {_WHO} partner partner_name {_FIGURES} result entrant table"
        f" match nth {_EVENT}",
    ),
    "opponents": FlatTable(
        N_("An athlete and one of their opponents in such a match"),
        f"championship event round {_WHO} opponent opponent_name opponent_federation partner"
        f" partner_name {_FIGURES} result match nth {_EVENT}",
    ),
    "seats": FlatTable(
        N_("A seat at any table, pending or void too. Stand-ins and unknown athletes are here"),
        f"championship event round table match side entrant unit {_WHO} result played {_FIGURES}"
        f" {_EVENT}",
        {"result": N_("won, lost, bye, walkover, forfeit, pending or void")},
    ),
    "standings": FlatTable(
        N_("An athlete, pair or team in an event's classification"),
        f"championship event place entrant name federation played {_FIGURES} took_part finished"
        f" {_EVENT}",
        _NAMED_ENTRANT,
    ),
    "progress": FlatTable(
        N_("An entrant in an event's classification as it stood after a round"),
        f"championship event round place entrant name federation played {_FIGURES} {_EVENT}",
        _NAMED_ENTRANT,
    ),
    "placings": FlatTable(
        N_("An athlete in a finished event, with what it earned there"),
        f"championship event {_WHO} place entrant entrants points bonus {_EVENT}",
    ),
    "medals": FlatTable(
        N_("A medal. A pair or team wins one for each federation in it"),
        f"championship event place medal entrant name federation {_EVENT}",
        {"name": _NAMED_ENTRANT["name"]},
    ),
    "ranking": FlatTable(
        N_("An athlete in the list that `dominorank ranking` prints"),
        f"place {_WHO} points bonus events place_points win_points decided_by balance adjustments"
        " gender club",
        _LATEST,
    ),
    "ranking_history": FlatTable(
        N_("An athlete in a category's list after each championship, balance or adjustment"),
        f"date year until category place {_WHO} points bonus events ranked",
        {"date": N_("The list's date")},
    ),
    "balances": FlatTable(
        N_("A row of a list that was kept elsewhere"),
        f"date {_WHO} points category modality",
        _DATED,
    ),
    "adjustments": FlatTable(
        N_("Points added or deducted on a date"),
        "date athlete name points category reason",
        {**_DATED, "points": N_("The points added; negative if deducted")},
    ),
    "transfers": FlatTable(
        N_("A recorded change of federation"),
        f"date {_WHO}",
        {**_DATED, "federation": N_("The new federation")},
    ),
    "about": FlatTable(
        N_("One row, which says what these figures rest on"),
        "revision date example_points what_if invented",
        {
            "date": N_("The date of `ranking`"),
            "invented": N_("Whether any championship is invented"),
        },
    ),
    "birth_dates": FlatTable(
        N_("An athlete whose birth date is known. It is exported only on request"),
        "athlete birth_date",
        private=True,
    ),
    "sanctions": FlatTable(
        N_("A sanction. It is exported only on request: never publish it with a name (Art. 66)"),
        "athlete date championship event round sanction article by_accumulation until revoked_on",
        {**_DATED, "until": N_("A suspension's last day")},
        private=True,
    ),
}


def meanings() -> pl.DataFrame:
    """A row a column, with its `table`, what a row of that table is, its `type` and `meaning`."""
    return pl.DataFrame(
        {
            "table": name,
            "row": _(table.rows),
            "column": column,
            "type": COLUMNS[column][0],
            "meaning": _(table.meanings.get(column, COLUMNS[column][1])),
        }
        for name, table in TABLES.items()
        for column in table.columns.split()
    )


def tables_named(query: str) -> set[str]:
    """The tables that a query may read. A column's name can add one, which only costs time."""
    return TABLES.keys() & re.findall(r"\w+", query.lower())


def known_table(name: str) -> str:
    if name not in TABLES:
        cure = suggestion(str(name), TABLES, most_listed=len(TABLES))
        raise DominorankError(_("There is no table '{name}'. {cure}", name=name, cure=cure))
    return name

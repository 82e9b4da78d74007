"""A new championship from a form, with its athletes pasted as lines of text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import polars as pl

from analytics.desk import files
from analytics.desk.jobs.review import Review, import_review
from analytics.errors import DominorankError, InputError, Problem
from analytics.facts.spellings import spelt
from analytics.importing.export_files import write_tables
from analytics.importing.form import start_championship
from analytics.intake.cells.words import fold
from analytics.language import _

# What a line gives, by modality. In a team, the pair is only for those who play as fixed pairs.
_CELLS = {
    "individual": ("name", "federation"),
    "pairs": ("name", "federation", "pair"),
    "teams": ("name", "federation", "team", "pair"),
}
_EVENT = ("modality", "category", "gender", "goal", "rounds")


class ChampionshipForm:
    def __init__(self) -> None:
        self.details: dict[str, Any] = {"name": "", "level": "regional"}
        self.events: list[dict[str, Any]] = []
        self.add_event()

    def add_event(self) -> None:
        usual = {"modality": "individual", "category": "open", "gender": "mixed", "goal": "200"}
        self.events.append({**usual, "rounds": "", "athletes": ""})

    def review(self) -> Review:
        """The form becomes a championship's files, which are checked like any others."""
        about = self.details
        if not (files.slug(about["name"]) and about.get("start") and about.get("end")):
            raise DominorankError(_("Give the championship's name, first day and last day."))
        year = str(about["start"].year)
        id = files.slug(about["name"] if year in about["name"] else f"{about['name'][:50]} {year}")
        events, lists = self._tables()
        write_tables(lists, written := files.new_download("lists"))
        review = import_review()
        review.folder = start_championship(
            files.new_folder(files.RECEIVED),
            {"championship": id, **about},
            events,
            athletes=written / "athletes.csv",
            entries=written / "entries.csv",
        )
        review.check()
        return review

    def _tables(self) -> tuple[list[dict[str, str]], dict[str, pl.DataFrame]]:
        events, lines, problems = [], [], list[Problem]()
        kinds = Counter[str]()
        for number, event in enumerate(self.events, 1):
            words = (event[key] for key in _EVENT[:3] if event[key] not in ("open", "mixed"))
            kinds[kind := "-".join(words)] += 1
            id = kind if kinds[kind] == 1 else f"{kind}-{kinds[kind]}"
            events.append({"event": id, **{key: event[key] for key in _EVENT}})
            place = _("Event {number}", number=number)
            if not event["rounds"].strip():
                problems.append(Problem(_("Say how many rounds will be played."), "", place))
            lines += [{"event": id, **line} for line in _lines(event, place, problems)]
        if problems:
            raise InputError(problems)
        schema = dict.fromkeys(("event", "name", "federation", "pair", "team"), pl.String)
        rows = pl.DataFrame(lines, schema)
        pair = pl.concat_str("team", "pair", separator=" ", ignore_nulls=True)
        entrant = pl.when(pl.col("pair").is_not_null()).then(pair).otherwise("name")
        return events, {
            "athletes": rows.select("name", "federation").unique(maintain_order=True),
            "entries": rows.select("event", "team", entrant=entrant, athlete="name"),
        }


def _lines(event: dict[str, Any], place: str, problems: list[Problem]) -> Iterator[dict[str, str]]:
    names = _CELLS[event["modality"]]
    headers = {"federation", *map(fold, spelt("headers", "federation"))}
    if not event["athletes"].strip():
        problems.append(Problem(_("Nobody is entered."), how_to_list(event["modality"]), place))
    for number, line in enumerate(event["athletes"].splitlines(), 1):
        cells = [cell.strip() for cell in re.split(r"[\t;]", line.rstrip("\t; "))]
        if any(fold(cell) in headers for cell in cells[1:2]):
            continue  # The columns were copied with their headers.
        if all(cells) and min(len(names), 3) <= len(cells) <= len(names):
            yield dict(zip(names, cells, strict=False))
        elif any(cells):
            fault = _("'{line}' does not have the right parts.", line=line[:200])
            problems.append(Problem(fault, how_to_list(event["modality"]), place, (number,)))


def how_to_list(modality: str) -> str:
    return {
        "individual": _("One athlete a line: name; federation."),
        "pairs": _("One athlete a line: name; federation; the pair's number."),
        "teams": _(
            "One athlete a line: name; federation; team. If pairs are fixed, add the pair's number."
        ),
    }[modality]

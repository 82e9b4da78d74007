"""Round by round: pair, print, take the scores, and see the table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from markupsafe import Markup

from analytics.archive.archive import Archive
from analytics.desk.controls import Controls, Widget, redraw
from analytics.desk.jobs.rounds import StoredRound, TypedScores
from analytics.desk.markup import address, label_for, local, macros, note, worded
from analytics.desk.pages.effects import incidents
from analytics.desk.pages.loading import championships
from analytics.desk.pages.review import DeskPage
from analytics.language import N_, _, current_language, ngettext
from analytics.reporting.names import Names

_STANDINGS = ("place", "name", "federation", "played", "won", "effectiveness", "points_for")


class RoundsPage(DeskPage):
    title = N_("Rounds")

    def __init__(self) -> None:
        self._form: dict[str, Any] = {}
        self._typed = TypedScores()

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        archive, form = Archive(), self._form
        yield ui.heading(_(self.title))
        if not (stored := championships(archive, form)):
            yield ui.nothing_stored()
            return
        names, afresh = Names(archive, local()), partial(form.update, round=None)
        held = ui.choice(label_for("championship"), form, "id", stored, "wide", afresh)
        events = archive.events(form["id"]).sort("finished", maintain_order=True)
        titles = {event: names.event(form["id"], event) for event in events["event"]}
        which = ui.choice(label_for("event"), form, "event", titles, then=afresh)
        about = events.filter(event=form["event"]).row(0, named=True)
        last = archive.matches(form["id"], form["event"]).sort("round")["round"].last() or 0
        numbers = {number: str(number) for number in range(int(str(last)), 0, -1)}
        when = numbers and ui.choice(label_for("round"), form, "round", numbers, "narrow", redraw)
        yield ui.row(held, which, when)
        round = StoredRound(archive, form["id"], form["event"], form["round"] if numbers else 0)
        is_over = about["by_places"] or (about["rounds"] and round.number >= about["rounds"])
        if round.number == last and not round.waiting and not is_over:
            text = _("Pair round {round}", round=round.number + 1)
            yield ui.button(text, partial(self._pair, round), "main")
        if round.number:
            title = f"{names.championship(form['id'])['name']} · {titles[round.event]}"
            yield from self._round(ui, round, title)
        standings = archive.standings(round.championship, round.event).select(_STANDINGS)
        if about["by_places"] or standings["played"].sum():
            notices = worded(archive.standings_notices(round.championship, round.event), archive)
            yield ui.card(_("Classification"), ui.notes("plain", notices), ui.table(standings))

    def _pair(self, round: StoredRound) -> Markup:
        notices = worded(round.pair_next(), round.archive)
        self._form["round"] = None
        text = _("Round {round} is paired, and its seats are stored.", round=round.number + 1)
        return Markup().join(
            [note("done", text, arrives=True), *(note("plain", n) for n in notices)]
        )

    def _round(self, ui: Controls, round: StoredRound, title: str) -> Iterator[Widget | None]:
        name = _("Round {round}", round=round.number)
        state = _("Every table has its result.")
        if round.waiting:
            state = ngettext(
                "One table has no result yet.", "{count} tables have no result yet.", round.waiting
            )
        slips = partial(_slips, round, f"{title} · {name}")
        sheets = ui.row(
            round.tables and ui.button(_("Print the score sheets"), slips),
            ui.download(_("Wall sheet (PDF)"), partial(round.wall_sheet, ui.progress)),
            ui.download(_("Sheet to fill in (Excel)"), round.workbook),
        )
        byes = round.byes and ui.text(_("Byes: {names}", names=", ".join(round.byes)))
        yield ui.card(name, sheets, byes, about=state)
        drop = ui.drop(
            _("Or drop the filled sheet here"), lambda dropped: self.start(round.review(), dropped)
        )
        lost = ui.notes("warning", map(_overruled, self._typed.overruled(round)))
        yield ui.card(_("Scores"), lost, self._scores(ui, round) if round.tables else None, drop)

    def _scores(self, ui: Controls, round: StoredRound) -> Widget:
        values = round.fields() | self._typed.of(round)
        form = macros().scores(round.tables, values, _words(), {"": "–", **incidents()})
        keep = partial(self._typed.keep, round)
        return ui.form(form, keep, lambda: self.start(round.typed(self._typed.of(round))))


def _overruled(table: int) -> str:
    return _(
        "Table {table} has been stored with another score than the one you typed. The stored one"
        " is shown. Compare it with the score sheet.",
        table=table,
    )


def _slips(round: StoredRound, title: str) -> Markup:
    file = round.file(".html")
    file.write_text(macros().slips(current_language(), title, round.tables, _words()), "utf-8")
    return Markup(macros().ready(address(file), _("Open the score sheets, to print them")))


def _words() -> dict[str, str]:
    usual = {"table": "table", "a": "side_a", "b": "side_b", "points": "points", "name": "name"}
    return {key: label_for(column) for key, column in usual.items()} | {
        "more": _("Penalty or incident"),
        "add": _("Add"),
        "penalty": _("Penalty"),
        "penalty_hint": _("40 or 20%"),
        "incident": _("Incident"),
        "signature": _("Signature"),
        "print": _("Print"),
        "check": _("Check the scores"),
    }

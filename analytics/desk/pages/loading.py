"""Two ways for a championship to come in: dropped as files, or started from a form."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from analytics.archive.archive import Archive
from analytics.desk.controls import Controls, Widget, redraw
from analytics.desk.jobs import downloads
from analytics.desk.jobs.new_championship import ChampionshipForm, how_to_list
from analytics.desk.jobs.review import import_review
from analytics.desk.markup import label_for, local
from analytics.desk.pages.effects import column_in_words
from analytics.desk.pages.review import DeskPage
from analytics.intake.layouts.saved_headers import HOUSE_FILE, IGNORE, save_header
from analytics.language import N_, _
from analytics.rulebook.overlay import read_overlay


def championships(archive: Archive, form: dict[str, Any]) -> dict[str, str]:
    """Their names by id, the latest first. The form's choice moves to a new latest one."""
    rows = archive.championships().reverse().select("championship", "name", "end").rows()
    if rows and form.get("latest") != rows[0][0]:
        form.update(latest=rows[0][0], id=rows[0][0], round=None, override="")
    return {id: f"{name} · {local().date(end, 'medium')}" for id, name, end in rows}


class LoadingPage(DeskPage):
    title = N_("Load results")

    def __init__(self) -> None:
        self._form: dict[str, Any] = {}

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        about = _("The files are checked first. You see what would change, and then you confirm.")
        yield ui.heading(_(self.title), about)
        text = _("Drop a championship's workbook or CSV files here")
        hint = ui.text(_("No workbook yet? Fill in a blank one, or go to New championship."))
        blank = ui.download(_("Download a blank workbook"), downloads.blank_workbook)
        drop = ui.drop(text, lambda dropped: self.start(import_review(), dropped))
        yield ui.card("", drop, ui.row(hint, blank))
        if stored := championships(Archive(), self._form):
            which = ui.choice(label_for("championship"), self._form, "id", stored, "wide")
            export = ui.download(
                _("Download its workbook"), lambda: downloads.stored_workbook(self._form["id"])
            )
            about = _("To correct one, change its workbook and drop it above.")
            yield ui.card(_("Stored championships"), ui.row(which, export), about=about)
        if rows := [*_remembered(ui)]:
            yield ui.card(_("Columns that are remembered"), *rows)


def _remembered(ui: Controls) -> Iterator[Widget]:
    saved = read_overlay(Path(HOUSE_FILE)).sections if Path(HOUSE_FILE).is_file() else {}
    for header, column in saved.items():
        meaning = _("Do not read it") if column == IGNORE else column_in_words(str(column))
        forget = ui.button(_("Forget"), partial(save_header, header, None))
        yield ui.row(ui.text(f"{header} → {meaning}"), forget)


class NewChampionshipPage(DeskPage):
    title = N_("New championship")

    def __init__(self) -> None:
        self.job = ChampionshipForm()

    def stored(self) -> None:
        self.job = ChampionshipForm()

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        job, about = self.job, self.job.details
        yield ui.heading(_(self.title), _("Once it is stored, go to Rounds to pair the first one."))
        levels = local().words("level") | {
            level: local().word("level", level)
            for _day, formula in Archive().rulebook.ranking.formulas()
            for level in formula.level_weight
        }
        details = (
            ui.field(label_for("name"), about, "name", "wide"),
            ui.choice(
                label_for("level"), about, "level", levels | {"other": _("Another level")}, "narrow"
            ),
            ui.date(_("First day"), about, "start"),
            ui.date(_("Last day"), about, "end"),
        )
        yield ui.card("", ui.row(*details))
        for number, event in enumerate(job.events, 1):
            yield ui.card(_("Event {number}", number=number), *self._event(ui, event))
        check = ui.button(_("Check"), lambda: self.start(job.review()), "main")
        yield ui.row(check, ui.button(_("Add an event"), job.add_event))

    def _event(self, ui: Controls, event: dict[str, Any]) -> Iterator[Widget | None]:
        say, modality = local(), event["modality"]
        yield ui.row(
            *(
                ui.choice(label_for(key), event, key, say.words(key), "narrow", then)
                for key, then in (("modality", redraw), ("category", None), ("gender", None))
            ),
            ui.field(label_for("rounds"), event, "rounds", "narrow"),
            ui.field(_("Points to win"), event, "goal", "narrow"),
        )
        paste = _("You can paste the columns from a spreadsheet.")
        yield ui.lines(
            label_for("athletes"), event, "athletes", f"{how_to_list(modality)}\n{paste}"
        )
        if len(self.job.events) > 1:
            yield ui.button(_("Remove this event"), partial(self.job.events.remove, event))

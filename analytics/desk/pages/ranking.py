"""The ranking: its list, an old list taken over, and a proposal tried and adopted."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from analytics.archive.archive import Archive
from analytics.desk.controls import Controls, Widget, redraw, setter
from analytics.desk.jobs.proposal import ProposalForm, Trial
from analytics.desk.jobs.review import Review
from analytics.desk.markup import label_for, local, note, worded
from analytics.desk.pages.effects import example_points, moves
from analytics.desk.pages.review import DeskPage
from analytics.errors import DominorankError
from analytics.importing.change import Change
from analytics.importing.published_list import take_over
from analytics.language import N_, _
from analytics.reporting.rulebook_text import label_of, value_in_words
from analytics.rulebook.loading import load_rulebook
from analytics.rulebook.ranking import Formula

_MOVES = ("name", "federation", "place_before", "place_after", "points_before", "points_after")


def has_ranking(archive: Archive) -> bool:
    try:
        return not archive.athletes().is_empty()
    except DominorankError:  # There is neither a championship nor an old list.
        return False


class ListPage(DeskPage):
    title = N_("Ranking")

    def __init__(self) -> None:
        self._list: dict[str, Any] = {"category": "open", "as_of": None}
        self._old: dict[str, Any] = {"category": "open"}

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        archive, say, old = Archive(), local(), self._old
        yield ui.heading(_(self.title))
        categories = say.words("category")
        if has_ranking(archive):
            which = self._list
            rows = archive.ranking(**which).select(
                "place", "name", "federation", "points", "events"
            )
            day = say.date(archive.about_ranking(**which)["as_of"].item())
            choices = ui.row(
                ui.choice(label_for("category"), which, "category", categories, "narrow", redraw),
                ui.date(_("Another date"), which, "as_of"),
                ui.button(_("Show"), redraw),
            )
            notices = ui.notes("plain", worded(archive.ranking_notices(**which), archive))
            yield ui.card(_("List of {date}", date=day), choices, notices, ui.table(rows))
        genders = {code: say.word("gender", code) for code in ("female", "male")}
        details = ui.row(
            ui.date(label_for("date"), old, "date"),
            ui.choice(_("Category of the list"), old, "category", categories, "narrow"),
            ui.choice(
                label_for("modality"),
                old,
                "modality",
                {None: _("All of them")} | say.words("modality"),
                "narrow",
            ),
            ui.choice(
                label_for("gender"), old, "gender", {None: _("Everyone")} | genders, "narrow"
            ),
            ui.field(_("Federation, if the list gives none"), old, "federation"),
        )
        about = _(
            "The list needs names and points. They stand for everything up to its date, and later"
            " championships add to them."
        )
        drop = ui.drop(_("Drop the old list here"), self._take_over)
        yield ui.card(_("Take over an old list"), details, drop, about=about)

    def _take_over(self, dropped: dict[str, bytes]) -> None:
        if not self._old.get("date") or len(dropped) > 1:
            raise DominorankError(_("Give the list's date first, then drop its one file."))

        def plan(review: Review) -> Change:
            return take_over(review.path, **self._old, **review.answers)

        self.start(Review(plan), dropped)


class ProposalPage(DeskPage):
    title = N_("Try a proposal")
    job: ProposalForm | None = None

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        about = _("Change a few settings and see who moves. Nothing changes until you adopt them.")
        yield ui.heading(_(self.title), about)
        if not has_ranking(Archive()):
            yield ui.nothing_stored()
            return
        if not self.job or (not self.job.trial and self.job.rulebook != load_rulebook()):
            self.job = ProposalForm()
        job = self.job
        if job.trial:
            yield from self._trial(ui, job, job.trial)
        else:
            fields = [_field(ui, job, name) for name in job.form]
            example = ui.notes("plain", example_points())
            yield ui.card("", example, fields[0], ui.row(*fields[1:], classes="row grid"))
            yield ui.button(_("See who moves"), job.try_out, "main")

    def _trial(self, ui: Controls, job: ProposalForm, trial: Trial) -> Iterator[Widget | None]:
        say, back = local(), ui.button(_("Back to the settings"), setter(job, "trial", None))
        changes = (
            f"{label_of(f'ranking.{key}', say)}: {value_in_words(f'ranking.{key}', value, say)}"
            for key, value in trial.settings.items()
        )
        yield ui.card(_("The proposal"), ui.notes("plain", changes), back)
        title = _("If these settings had always applied")
        if trial.adoption and job.when["dated"]:
            title = _("If they are adopted from {date}", date=say.date(job.when["from"]))
        titles = _("Changed ranking points or places:"), _("The current list does not change.")
        shown = moves(ui, trial.moves.select(_MOVES), *titles)
        yield ui.card(title, ui.notes("plain", worded(trial.notices, Archive())), *shown)
        if trial.adoption:
            yield ui.button(_("Confirm and adopt"), lambda: self._adopt(job), "main")
            return
        whens = {True: _("From a day"), False: _("For the whole history")}
        when = ui.choice(_("They apply"), job.when, "dated", whens, then=redraw)
        day = ui.date(_("First day"), job.when, "from") if job.when["dated"] else None
        yield ui.card(_("Adopt them"), ui.row(when, day, ui.button(_("Adopt…"), job.prepare)))

    def _adopt(self, job: ProposalForm) -> Markup:
        job.adopt()
        self.job = None
        return note("done", _("The settings are adopted."), arrives=True)


def _field(ui: Controls, job: ProposalForm, name: str) -> Widget:
    say, value = local(), job.values[name]
    label, special = label_of(f"ranking.{name}", say), Formula.label(name.partition(".")[0]).values
    if isinstance(value, bool):
        return ui.choice(label, job.form, name, {one: say.value(one) for one in (False, True)})
    if isinstance(value, str):
        return ui.choice(label, job.form, name, {code: say(word) for code, word in special.items()})
    return ui.field(f"{label} (0: {say(special[0])})" if special else label, job.form, name)

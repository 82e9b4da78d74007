"""The audit, the release and the site."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

from markupsafe import Markup

from analytics.archive.archive import Archive
from analytics.desk import files
from analytics.desk.controls import Controls, Widget
from analytics.desk.jobs import downloads
from analytics.desk.markup import local, note
from analytics.desk.pages.effects import example_points
from analytics.desk.pages.loading import championships
from analytics.desk.pages.ranking import has_ranking
from analytics.desk.pages.review import DeskPage
from analytics.errors import DominorankError, Problem
from analytics.language import N_, _, current_language, languages
from analytics.language.catalogue import catalogue
from analytics.reporting.findings import AuditFindings

_TONES = {"blocking": "fault", "warning": "warning", "note": "plain"}


class PublishingPage(DeskPage):
    title = N_("Publish")

    def __init__(self) -> None:
        self._form: dict[str, Any] = {"date": date.today(), "override": ""}

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        archive, form = Archive(), self._form
        about = _("This makes the website, a PDF and a workbook, on this computer.")
        yield ui.heading(_(self.title), about)
        if not has_ranking(archive):
            yield ui.nothing_stored()
            return
        if (index := files.SITE / "index.html").exists():
            site = ui.row(
                ui.link(_("Open the website"), index, main=True),
                ui.download(_("Download it as a zip"), downloads.zipped_site),
                ui.button(_("Verify it"), partial(_verify, ui)),
            )
            about = _("To put it on the internet, give the zip to whoever runs your server.")
            yield ui.card(_("Website"), site, about=about)
        form.setdefault("lang", current_language())
        subjects = championships(archive, form) | {"": _("Only the ranking of a date")}
        language_names = {lang: catalogue(lang).word("language", "name") for lang in languages()}
        afresh = partial(form.update, override="")
        what = ui.choice(_("What to publish"), form, "id", subjects, "wide", afresh)
        day = None if form["id"] else ui.date(_("The list's date"), form, "date")
        yield ui.row(what, day, ui.choice(_("Language"), form, "lang", language_names, "narrow"))
        if form["id"]:
            yield _audit(ui, archive, form["id"])
        cure = _("To set your own, or to adopt these, go to Try a proposal.")
        examples = (f"{notice} {cure}" for notice in example_points())
        yield ui.notes("warning", [*examples, *_own_notebooks()])
        label = _("Optional: why it may be final in spite of the audit or the example points")
        yield ui.row(
            ui.field(label, form, "override", "wide"),
            ui.button(_("Publish now"), partial(self._publish, ui), "main"),
        )

    def _publish(self, ui: Controls) -> Markup:
        from analytics.publish.publishing import publish_release

        form = self._form
        if not (form["id"] or form["date"]):
            raise DominorankError(_("Give the list's date."))
        published = publish_release(
            form["id"] or None,
            ranking=None if form["id"] else form["date"],
            out=files.SITE,
            lang=form["lang"],
            override=form["override"].strip() or None,
            progress=ui.progress,
        )
        doubts = (note("warning", one) for one in (*published.holds, *published.warnings))
        return Markup().join([note("done", published.summary, arrives=True), *doubts])


def _own_notebooks() -> Iterator[str]:
    from analytics.publish.notebooks import OWN_FOLDER, own_notebooks

    added, edited = own_notebooks(["idf", "site"], OWN_FOLDER)
    if names := ", ".join(file.name for file in (*added, *edited)):
        yield f"{_('These notebooks of yours change what is published:')} {names}"


def _audit(ui: Controls, archive: Archive, championship: str) -> Widget:
    say = local()
    findings = AuditFindings(archive, championship, say)
    notes = []
    for row in findings.rows.iter_rows(named=True):
        article = row["article"] and _("Art. {article}", article=row["article"])
        place = (say.word("severity", row["severity"]), article, row["where"], row["rows"])
        problem = Problem(row["finding"], row["cure"], " · ".join(filter(None, place)))
        notes.append(note(_TONES[row["severity"]], problem))
    about = f"{findings.verdict} {findings.finality}"
    return ui.card(_("Audit"), ui.html(*notes) if notes else None, about=about)


def _verify(ui: Controls) -> Markup:
    from analytics.publish.verification import verify

    notes = []
    for one in verify(files.SITE, progress=ui.progress):
        text = "\n".join((one.summary, *one.faults, *one.notes))
        notes.append((not one.faults, note("fault" if one.faults else "done", text, arrives=True)))
    return Markup().join(text for _passed, text in sorted(notes, key=lambda one: one[0]))

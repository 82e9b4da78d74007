"""The frame around the pages: the menu, the language, and what happens on every click."""

import os
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import ipywidgets as widgets
from IPython.display import HTML, display
from markupsafe import Markup
from polars.exceptions import PanicException

from analytics.desk import files, markup
from analytics.desk.controls import Action, Controls, Widget, redraw, setter
from analytics.desk.markup import macros, note
from analytics.desk.pages.history import HistoryPage
from analytics.desk.pages.loading import LoadingPage, NewChampionshipPage
from analytics.desk.pages.publishing import PublishingPage
from analytics.desk.pages.ranking import ListPage, ProposalPage
from analytics.desk.pages.review import DeskPage
from analytics.desk.pages.rounds import RoundsPage
from analytics.errors import DominorankError, InputError, file_fault
from analytics.language import LANGUAGE_FILE, LANGUAGE_VARIABLE, _, current_language, languages
from analytics.language.catalogue import catalogue

_MOST_MESSAGES = 20


class Screen:
    """Each click runs one action, and then the whole screen is drawn afresh."""

    def __init__(self) -> None:
        self.pages: list[DeskPage] = [
            LoadingPage(),
            NewChampionshipPage(),
            RoundsPage(),
            PublishingPage(),
            ListPage(),
            ProposalPage(),
            HistoryPage(),
        ]
        self.page = self.pages[0]
        self.root = widgets.VBox(_dom_classes=["desk"])
        self._working = widgets.HTML(_dom_classes=["working"])
        self._controls = Controls(self.act, self._progress)
        self._messages: list[Markup] = []
        self._view: object = None
        self.act(redraw)

    def act(self, action: Action) -> None:
        self._progress(_("One moment…"))
        self.root.add_class("busy")
        self._messages = []
        with self._catching_faults():
            if message := action():
                self._messages.insert(0, message)
        old, self._controls = self._controls, Controls(self.act, self._progress)
        self.root.children = [*self._drawn(self._controls), self._working]
        self.root.remove_class("busy")
        old.close()

    def _progress(self, doing: str, done: int = 0, total: int = 1) -> None:
        self._working.value = str(macros().working(doing, done, total))

    def _drawn(self, ui: Controls) -> Iterator[Widget]:
        content: list[Widget] = []
        with self._catching_faults():
            content.extend(self.page.drawn(ui))
        title = ui.heading(_("Results desk"), level=1)
        # After a change of page, the browser scrolls to the top.
        before, self._view = self._view, (self.page, self.page.review)
        top = "top" if before == self._view else "top arrives"
        yield ui.row(title, ui.row(*map(partial(self._language, ui), languages())), classes=top)
        tabs = (
            ui.button(_(one.title), setter(self, "page", one), "current" * (one is self.page))
            for one in self.pages
        )
        yield ui.row(*tabs, classes="menu")
        messages = [*dict.fromkeys(self._messages)][:_MOST_MESSAGES]
        yield ui.column("page", [messages and ui.html(*messages), *content])

    def _language(self, ui: Controls, lang: str) -> Widget:
        def speak() -> None:
            os.environ[LANGUAGE_VARIABLE] = lang
            Path(LANGUAGE_FILE).write_text(f"{lang}\n", encoding="ascii")
            for review in filter(None, (page.review for page in self.pages)):
                review.check()

        name = catalogue(lang).word("language", "name")
        return ui.button(name, speak, "current" * (lang == current_language()))

    @contextmanager
    def _catching_faults(self) -> Iterator[None]:
        """Whatever goes wrong inside becomes a message, and the screen goes on."""
        faults: list[object] = []
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UserWarning)
            try:
                yield
            except InputError as error:
                faults += error.problems
            except DominorankError as error:
                faults.append(error)
            except OSError as error:
                faults.append(file_fault(error))
            except (Exception, PanicException):
                faults.append(_logged())
        self._messages += [note("fault", one, arrives=one is faults[0]) for one in faults]
        self._messages += [note("warning", doubt.message) for doubt in doubts]


def _logged() -> str:
    with suppress(OSError):
        files.LOG.parent.mkdir(exist_ok=True)
        with files.LOG.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now()}\n{traceback.format_exc()}\n")
    return _(
        "The program failed at this step. What you confirmed before is safe. Try again, and if it"
        " fails again, send the file {log} to whoever looks after the program.",
        log=files.LOG,
    )


def open_desk() -> None:
    """Shows the desk in a notebook, for the working folder. `desk.ipynb` is just this call.

    >>> open_desk()  # doctest: +ELLIPSIS
    <IPython.core.display.HTML object>...<h1>Results desk</h1>...
    """
    style, script = ((markup.STATIC / f"desk.{kind}").read_text("utf-8") for kind in ("css", "js"))
    assets = HTML(f"<style>{style}</style><script>{script}</script>")  # type: ignore[no-untyped-call]
    display(assets, Screen().root)  # type: ignore[no-untyped-call]

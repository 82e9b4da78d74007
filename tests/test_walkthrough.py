"""Follows the walk-through as it is written: its commands, its edits and what it quotes."""

import re
import shlex
from pathlib import Path

import fastexcel
import pytest
from xlsxwriter.utility import xl_cell_to_rowcol

from tests.intake.typing_up import workbook
from tests.publish.publishing import without_notebooks

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {"en": "walkthrough.md", "es": "walkthrough.es.md"}
STEP = re.compile(
    r"^```(?P<kind>\w+)\n(?P<block>.*?)^```|^\| (?P<edit>[^|]+ \| [A-Z]\d+ \| [^\n]+) \|$",
    re.MULTILINE | re.DOTALL,
)


def steps(lang):
    """Each is ("sh", a command's words), ("text" or "toml", lines) or ("edit", a table's row)."""
    for found in STEP.finditer((DOCS / PAGES[lang]).read_text(encoding="utf-8")):
        if found["edit"]:
            yield "edit", found["edit"].split(" | ")
        elif found["kind"] == "sh":
            yield from (("sh", shlex.split(line)) for line in found["block"].splitlines())
        else:
            yield found["kind"], found["block"].splitlines()


def retype(file, tab, cell, says, typed):
    book = fastexcel.read_excel(Path(file).read_bytes())
    sheets = {}
    for name in book.sheet_names:
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        sheets[name] = [[text or "" for text in row] for row in sheet.to_polars().rows()]
    row, column = xl_cell_to_rowcol(cell)
    assert sheets[tab][row][column] == says
    sheets[tab][row][column] = typed
    workbook(file, sheets)


def in_any_language(lang):
    def bare(words):
        return re.sub(r" --lang es|(?<=--reason ).*", "", " ".join(words))

    return [bare(words) for kind, words in steps(lang) if kind != "text"]


def test_both_languages_give_the_same_commands_and_edits():
    assert in_any_language("en") == in_any_language("es")
    assert in_any_language("en").count("dominorank publish copa-2025") == 2


@pytest.mark.slow
@pytest.mark.parametrize("lang", PAGES)
def test_the_walkthrough_does_what_it_says(lang, run, monkeypatch):
    # Notebooks are slow, and print nothing, so only the last of the four releases runs them.
    turns = iter([False, False, lang == "es", lang == "es"])  # each release, and then its site
    without_notebooks(monkeypatch, unless=lambda notebooks: next(turns))
    printed, statuses = [], []
    for kind, step in steps(lang):
        if kind == "edit":
            retype("copa.xlsx", *step)
        elif kind == "toml":
            with Path("dominorank.toml").open("a", encoding="utf-8") as rulebook:
                print("", *step, sep="\n", file=rulebook)
        elif kind == "text":
            unread = iter(printed)
            assert [line for line in step if line != "…" and line not in unread] == [], printed
            printed = []
        elif step[0] == "cd":
            monkeypatch.chdir(step[1])
        else:
            assert step[0] == "dominorank"
            ran = run(*step[1:])
            printed += [*ran.out.splitlines(), *ran.err.splitlines()]
            statuses.append(ran.status)
    assert [at for at, status in enumerate(statuses) if status] == [2]  # the check for a mistake
    [reason] = [step[-1] for _, step in steps(lang) if "--reason" in step]
    changes = Path("reports/releases/2/about-correction.html").read_text(encoding="utf-8")
    assert reason in changes
    assert "Óscar Leal" in changes
    assert "releases/2/index.html" in Path("reports", lang, "releases/index.html").read_text(
        encoding="utf-8"
    )

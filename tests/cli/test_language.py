import csv
import io
import warnings
from pathlib import Path

import polars as pl
import pytest

import analytics
from analytics.cli.output import as_text
from analytics.errors import Problem, warn_of
from analytics.language import speaking
from tests.surface import commands

SHEET = "round,table,pair a,pair b,points_a,points_b\n1,1,Núñez; hijo,=Pinos,200,85\n"


@pytest.fixture(autouse=True)
def sheet(monkeypatch):
    monkeypatch.delenv("DOMINORANK_LANG", raising=False)
    Path("sheet.csv").write_text(SHEET, encoding="utf-8")


@pytest.mark.parametrize(
    ("flag", "variable", "folder", "heading"),
    [
        ([], "", None, "place"),
        ([], "", b"es\n", "Puesto"),
        ([], "", "es\r\n".encode("utf-8-sig"), "Puesto"),
        ([], "", "ES\r\n".encode("utf-16"), "Puesto"),
        ([], "", b"", "place"),
        ([], "es_VE.UTF-8", None, "Puesto"),
        ([], "en", b"es", "place"),
        (["--lang", "en"], "es", b"es", "place"),
        (["--lang=es"], "en", b"en", "Puesto"),
    ],
)
def test_the_language_is_the_flags_then_the_variables_then_the_folders(
    run, monkeypatch, flag, variable, folder, heading
):
    monkeypatch.setenv("DOMINORANK_LANG", variable)
    if folder is not None:
        Path("language.txt").write_bytes(folder)
    assert run("standings", "sheet.csv", *flag).out.split()[0] == heading


def test_the_language_may_come_before_the_command_and_does_not_outlast_it(run):
    assert run("--lang", "es", "standings", "sheet.csv").out.startswith("Puesto")
    assert run("standings", "sheet.csv").out.startswith("place")


def test_an_unknown_language_is_refused_with_the_places_that_set_it(run):
    Path("language.txt").write_text("klingon", encoding="utf-8")
    ran = run("list")
    assert ran.status == 1
    assert all(word in ran.err for word in ("'klingon'", "es", "language.txt"))


@pytest.mark.parametrize("form", ["csv", "json", "excel"])
def test_output_for_programs_is_the_same_in_every_language(run, form):
    english = run("standings", "sheet.csv", "--format", form).out
    assert "points_for" in english
    assert run("standings", "sheet.csv", "--format", form, "--lang", "es").out == english


def test_a_table_in_the_terminal_has_local_headings_codes_and_decimals():
    table = pl.DataFrame(
        {"modality": ["pairs"], "points": [1.5], "name": ["pairs"], "mine": [True]}
    )
    with speaking("es"):
        heading, _rule, row = map(str.split, as_text(table).splitlines())
        assert as_text(table, worded=False).split()[:2] == ["modality", "points"]
    assert heading == ["Modalidad", "Puntos", "Nombre", "mine"]
    assert row == ["Parejas", "1,5", "pairs", "sí"]


def test_the_excel_form_has_a_mark_semicolons_and_decimal_commas(run):
    out = run("standings", "sheet.csv", "--format", "excel").out
    assert out[0] == "\ufeff"
    rows = csv.DictReader(io.StringIO(out[1:]), delimiter=";")
    assert [(row["place"], row["entrant"]) for row in rows] == [
        ("1", "Núñez; hijo"),
        ("2", "'=Pinos"),
    ]


def test_a_problem_names_its_line_in_the_language(run):
    Path("sheet.csv").write_text(SHEET.replace("85", "-5"), encoding="utf-8")
    assert "sheet.csv, line 2: " in run("standings", "sheet.csv").err
    assert "sheet.csv, línea 2: " in run("standings", "sheet.csv", "--lang", "es").err


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("lisst", "No existe el comando 'lisst'. ¿Quiso decir 'list'?"),
        ("explain", "Falta el argumento 'ATLETA'."),
        ("list --formt csv", "No existe la opción --formt (Opciones posibles: --format"),
        ("list --store", "La opción '--store' necesita un valor."),
        ("list --help=1", "La opción '--help' no admite un valor."),
        ("list extra", "Sobra un argumento: extra."),
        ("list --format xml", "Valor no válido para '--format': 'xml' no es ninguno de estos:"),
        ("list --revision x", "Valor no válido para '--revision': Indique un número entero."),
        ("simulate --spread x", "Indique un número, como 0.5."),
        ("standings a --goal 0", "Indique 1 o más."),
        ("standings a --goal 100001", "Indique 100000 o menos."),
    ],
)
def test_a_wrong_command_line_is_explained_in_the_language(run, monkeypatch, words, told):
    monkeypatch.setenv("DOMINORANK_LANG", "es")
    ran = run(*words.split())
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err


def test_every_command_has_help_in_the_language_without_pythons_types(run):
    for name in ["", "challenge", *commands()]:
        ran = run(*name.split(), "--help", "--lang", "es")
        assert ran.status == 0, name
        assert all(word in ran.out for word in ("Uso: dominorank", "Opciones", "--lang")), name
        assert not any(word in ran.out for word in ("<bool>", "<str>", "<list")), name


def test_an_examples_reason_is_in_the_language(run):
    assert "No avalado" in " ".join(run("withdraw", "--help", "--lang", "es").out.split())


def test_no_command_shows_the_help(run):
    ran = run("athletes")
    assert ran.status == 2
    assert "merge" in ran.out


@pytest.mark.filterwarnings("default")
def test_a_python_warning_is_a_plain_line(run, monkeypatch):
    monkeypatch.setattr(
        "analytics.cli.commands.events.print_table", lambda *_: warnings.warn("Ojo.", stacklevel=1)
    )
    assert run("list", "--lang", "es").err.endswith("\nAdvertencia: Ojo.\n")


def test_the_library_speaks_the_folders_language_too():
    Path("language.txt").write_text("es", encoding="utf-8")
    with pytest.raises(analytics.DominorankError, match="No existe el campeonato 'x'"):
        analytics.Archive().events("x")


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="Odd") as caught:
        warn_of([Problem("Odd.", "")])
    assert caught[0].filename == __file__

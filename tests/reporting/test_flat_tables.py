import polars as pl

from analytics.reporting.flat_tables import as_csv, as_excel_csv


def test_csv_keeps_text_from_running_as_a_formula_and_numbers_plain():
    table = pl.DataFrame({"name": ["=1+1", "-Ana", "-7"], "points": [290.0, 1 / 3, -0.0]})
    assert as_csv(table).splitlines() == ["name,points", "'=1+1,290", "'-Ana,0.333333", "-7,0"]


def test_csv_for_excel_has_decimal_commas_and_quotes_a_list():
    table = pl.DataFrame({"names": [["Ana", "J. Paz"]], "points": [1234.5]})
    assert as_excel_csv(table) == '\ufeffnames;points\n"Ana; J. Paz";1234,5\n'

"""A tiny invented championship, as the files that a user would drop."""

import io

import xlsxwriter

NAMES = [
    *("Ana Pérez", "Luis Gómez", "Marta Díaz", "José Rivas"),
    *("Elena Soto", "Raúl Núñez", "Inés Campos", "Óscar Vega"),
]
FEDERATIONS = ["VEN", "DOM", "PUR", "PAN"] * 2
RESULTS = ["prueba", "ronda", "mesa", "a1", "a2", "b1", "b2", "puntos a", "puntos b"]


def tables(*, first_table=(200, 150), id="copa", day="2026-03-14", names=NAMES, ids=True):
    """One round. Athletes 5 and 6 win by 100 and lead, then 1 and 2, who win by 50."""
    athletes = [[n, *one] for n, one in enumerate(zip(names, FEDERATIONS, strict=True), 1)]
    seats = range(1, 9) if ids else names
    return {
        "campeonato": [
            ["campeonato", "nombre", "nivel", "inicio", "fin", "invented"],
            [id, "Copa de ejemplo", "regional", day, day, "sí"],
        ],
        "pruebas": [["prueba", "modalidad", "rondas"], ["individual", "individual", 1]],
        "atletas": [row[not ids :] for row in (["atleta", "nombre", "federación"], *athletes)],
        "resultados": [
            list(RESULTS),
            ["individual", 1, 1, *seats[:4], *first_table],
            ["individual", 1, 2, *seats[4:], 200, 100],
        ],
    }


def workbook(sheets):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def csv_files(sheets):
    return {
        f"{name}.csv": "\n".join(";".join(map(str, row)) for row in rows).encode()
        for name, rows in sheets.items()
    }

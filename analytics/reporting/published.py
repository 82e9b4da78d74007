"""The ranking lists of an earlier release, which movement is measured against."""

import os

import polars as pl

from analytics.shipped import PathLike

LISTS = pl.Schema(
    {
        "as_of": pl.Date(),
        **dict.fromkeys(("category", "modality", "gender", "athlete"), pl.String()),
        "place": pl.Int64(),
        "points": pl.Float64(),
        "rules_mark": pl.String(),  # differs where the ranking's rules do
    }
)


def published_lists(file: PathLike | None) -> pl.DataFrame | None:
    """Reads a notebook's `previous`. A list of every modality or gender has a null there.

    >>> from pathlib import Path
    >>> n = Path("last.json").write_text('[{"category": "open", "athlete": "7", "place": 1}]')
    >>> published_lists("last.json").select("category", "modality", "athlete", "place").rows()
    [('open', None, '7', 1)]
    """
    return None if file is None else pl.read_json(os.fspath(file), schema=LISTS)

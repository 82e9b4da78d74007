"""The Challenge Series' columns and findings, in a catalogue's words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Column


def column(say: Catalogue, name: str, **style: Any) -> Column:
    """The series words some columns its own way: it plays tables, not matches."""
    label, meaning = say(f"challenge.column.{name}"), say(f"challenge.meaning.{name}")
    return Column(name, label, meaning=meaning, **style)


def discreet(bracket: pl.DataFrame) -> pl.DataFrame:
    """A page with names says only "forfeit" of an expulsion."""
    return bracket.with_columns(pl.col("incident").replace("expelled", "forfeit"))


def worded(findings: pl.DataFrame, say: Catalogue) -> pl.DataFrame:
    sentences = [_sentence(finding, say) for finding in findings.iter_rows(named=True)]
    return findings.with_columns(finding=pl.Series(sentences, dtype=pl.String))


def _sentence(finding: Mapping[str, Any], say: Catalogue) -> str:
    reason = finding["reason"] and say(f"challenge.reason.{finding['reason']}")
    return say(f"challenge.finding.{finding['code']}", **{**finding, "reason": reason})

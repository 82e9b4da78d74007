"""Writes the sample again: `python -m analytics.sample.idf`."""

from analytics.sample.idf.generating import championships
from analytics.sample.idf.records import files
from analytics.shipped import shipped

for records in championships():
    folder = shipped("data") / "sample" / records.plan.championship
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files(records).items():
        (folder / name).write_text(text, encoding="utf-8", newline="")
    print(folder)

"""Sizes far above real use. Past them a file is refused before it can exhaust the memory."""

FILE_BYTES = 300_000_000
UNPACKED_BYTES = 500_000_000
MARKUP_BYTES = 30_000_000
ROWS = 12_000_000
COLUMNS = 1_000
CELLS = 100_000_000
WORKBOOK_CELLS = 20_000_000
# The time that a small xls workbook may take to open. A larger one has longer.
OPENING_SECONDS = 30

# A header must stand within this many rows that hold anything.
HEADER_ROWS = 50
# One fault is listed for this many rows, and the rest are counted.
LISTED_ROWS = 1_000

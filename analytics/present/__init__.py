"""Words, tables and charts: how figures are shown to people."""

"""The append-only DuckDB store. Nothing else imports duckdb."""

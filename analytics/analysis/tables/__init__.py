"""The whole archive as flat tables, for SQL, for polars and for export."""

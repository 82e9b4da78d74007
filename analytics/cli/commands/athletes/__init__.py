"""Athletes: their records, and keeping one record a person."""

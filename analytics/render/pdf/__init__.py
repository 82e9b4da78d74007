"""Exhibits as a PDF. Typst gets them as JSON, so no name is ever read as markup."""

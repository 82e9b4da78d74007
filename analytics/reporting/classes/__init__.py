"""The `*Report` classes. They hold no content: each method runs a cell of a shipped notebook."""

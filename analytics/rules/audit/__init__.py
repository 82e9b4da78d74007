"""The audit of a championship against the regulations: one module for each kind of check."""

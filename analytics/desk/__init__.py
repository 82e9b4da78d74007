"""The desk: the results table's jobs on one screen. It holds no rules, and calls the library."""

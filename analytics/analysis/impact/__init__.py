"""Replay: what a proposal would have changed, with every match held as it was played."""

"""The desk: widgets only, over the public API."""

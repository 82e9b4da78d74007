"""The commands, as plain functions. `cli/app.py` lists them, and loads only the one called."""

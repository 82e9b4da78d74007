"""The tables that hold what happened. Everything else is calculated from them."""

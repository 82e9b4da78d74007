"""Changes to the store: who is who, what would change, and the commit."""

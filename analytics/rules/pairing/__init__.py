"""Swiss pairing (Art. 63): the next round of an event, and whether past rounds followed it."""

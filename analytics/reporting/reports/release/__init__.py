"""The exhibits of a championship's release. Its notebooks own the headings and the order."""

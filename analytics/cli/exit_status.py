"""What a command's exit status means."""

FAULT = 1
USAGE = 2
BLOCKED = 3
INTERRUPTED = 130

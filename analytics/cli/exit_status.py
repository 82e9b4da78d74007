"""What a command's exit status means. typer itself gives 2 for a wrong command line."""

FAULT = 1
BLOCKED = 3
INTERRUPTED = 130

"""One module a command, or one package a group of them. Each module has a Typer `app`."""

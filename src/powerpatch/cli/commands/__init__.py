"""One module a command, named after it, with a Typer `app`. Each is imported only to run."""

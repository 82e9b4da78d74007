"""From users' files to checked tables, each row remembering its file and line."""

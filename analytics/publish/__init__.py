"""From notebooks to a release: run, write, record, move into place."""

import sys

# jsonschema builds a grammar from this optional package on import, which would be most of every
# kernel's start-up. It serves a check of addresses that neither nbformat nor Altair asks for.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

"""Games as text. `docs/reference/formats.md` describes the forms."""

"""One module a format. Each has `read(document)`, which yields records and skips."""

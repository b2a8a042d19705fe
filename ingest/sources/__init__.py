"""One module a service. Each has a `SOURCE`, which gives its records a page at a time."""

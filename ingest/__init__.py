"""Files and services become clean papers in the library."""

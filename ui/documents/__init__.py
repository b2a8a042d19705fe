"""An answer, table or survey as plain text, Markdown or a page of its own."""

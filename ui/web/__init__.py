"""The page, the HTTP API and the MCP tools, behind one guard."""

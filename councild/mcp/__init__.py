"""This is the front end for coding agents: an MCP server on stdio. Start at `tools`."""

"""Each result laid out as tables, for the commands and the report alike."""

"""Text in and out: reading what people and models write, and writing prompts and reports."""

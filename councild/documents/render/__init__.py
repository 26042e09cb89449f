"""This package prints pages, prompts, comments and SARIF from a report or a job."""

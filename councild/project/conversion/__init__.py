"""This package turns PDF, DOCX and HTML documents into redacted text with page numbers.

`converter` keeps the cache and runs `worker`, a process of its own that holds the parsers.
`pages` says how the text marks its pages.
"""

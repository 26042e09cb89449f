"""This package reads what people and models write, and prints prompts and reports.

It holds no policy: what depends on a council's rules comes in as data.
"""

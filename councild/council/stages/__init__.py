"""This package holds the stages from a request to a verdict. `council/planner.py` orders them.

`asking`, `bridges` and `deliberation` are no stages, but parts of `opinions` and `debate`.
"""

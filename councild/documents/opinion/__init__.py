"""Councillor files, in and out.

Reading goes `lines` → `outline` and `sections` → `notes` → `weighing`; JSON joins at `notes`, so
both forms are weighed by the same rules. `writing` goes the other way, through `markup`.
"""

from councild.documents.opinion.notices import is_notice
from councild.documents.opinion.reading import read
from councild.documents.opinion.writing import render

__all__ = ["is_notice", "read", "render"]

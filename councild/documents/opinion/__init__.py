"""This package reads and writes councillor files.

`reading` chooses among three readers: `typed` for JSON in our `contract`, `exact` for the Markdown
that `writing` makes, and `loose` for anything else. `form` names the parts of that Markdown, and
`markup` keeps the text inside it from stating anything.
"""

from councild.documents.opinion.notices import is_notice
from councild.documents.opinion.reading import read
from councild.documents.opinion.writing import render

__all__ = ["is_notice", "read", "render"]

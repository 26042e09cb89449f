"""What the source must avoid, to be right on every Python that it claims."""

import re
from pathlib import Path

POSSESSIVE_GROUP = re.compile(r"\)s?(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, as on Debian 12, that matches wrongly. Write `(?>(?:x)*)` instead."""
    files = list((Path(__file__).parents[1] / "councild").rglob("*.py"))
    assert files
    assert [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text())] == []

"""This package holds what every kind of document needs before its meaning is read.

`decoding` turns bytes into text, `front_matter` and `plain_yaml` find its keys, `settings` types
them, and `seal` reads the comment that ends a generated file. A Problem from the first three begins
with "line N:" when it has a place, and the caller adds the file's name.
"""

from councild.documents.text.decoding import Decoded, decode, decoded, normalise, refuse_conflicts
from councild.documents.text.front_matter import split, split_with_lines
from councild.documents.text.plain_yaml import dump, load

__all__ = [
    "Decoded",
    "decode",
    "decoded",
    "dump",
    "load",
    "normalise",
    "refuse_conflicts",
    "split",
    "split_with_lines",
]

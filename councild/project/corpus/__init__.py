"""This package gives a sitting its share of the corpus.

`shelf` lists and reads the documents, `passages` cuts and ranks them, and `share` copies them to
an export and chooses what goes into the pack.
"""

"""This package makes findings, votes, vetoes, proposals and the report out of the answers."""

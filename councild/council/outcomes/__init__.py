"""This package makes findings, votes, vetoes, proposals and the report out of the answers.

`Form.case` in `council/modes.py` calls on it, and `doubts.weigh` completes the case.
"""

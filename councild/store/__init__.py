"""This package owns what lasts on disk.

A session's `folder` holds what was asked and answered. The `ledger` holds what was approved and
spent, outside any project.
"""

"""This package writes and reads THREAD.md and dismissed.md, which are both lists of items."""

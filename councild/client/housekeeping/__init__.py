"""This package puts councils away: `archive` moves one aside, and `forget` removes one."""

"""Executors start, await and cancel calls. `base.create` picks the one that a kind asks for."""

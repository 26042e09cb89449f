"""Locks, processes and signals. No other package knows which system it runs on."""

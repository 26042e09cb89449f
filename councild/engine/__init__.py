"""The engine reads a session, asks the planner what to do, and does it. Start at `reconcile`."""

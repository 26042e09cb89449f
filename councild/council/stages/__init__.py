"""The steps from a request to a verdict, one to a file. `council/planner.py` runs them in order."""

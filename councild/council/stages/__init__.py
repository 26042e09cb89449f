"""Each module here is a step from a request to a verdict. `council/planner.py` orders them."""

"""This package holds the rules of a council, as pure functions. Start at `planner`."""

"""The rules of a council, as pure functions. Start at `planner`."""

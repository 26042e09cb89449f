"""The one loop that looks at sessions and carries out what the planner decides."""

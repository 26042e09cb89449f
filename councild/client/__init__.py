"""This package is the one way into councild, for programs and for the three front ends.

Start at `api.Client`. `for_cli`, `for_mcp` and `for_web` add the little that one front end alone
needs, and the other modules do the work behind the methods.
"""

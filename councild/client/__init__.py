"""This package is the one way into councild, for programs and for the three front ends.

Start at `api.Client`. The modules of `front_ends` add the little that one front end alone
needs, and those of `machine` get a machine ready. The other modules do the methods' work.
"""

"""This package decides what councillors may see of the project, and checks what they quote from it.

Start at `visibility` for the rule, and at `export` for what is sent.
"""

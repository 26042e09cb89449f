"""This package writes the context pack, which is the part of an export that goes into prompts.

`code` fits the files and the diff to the room, and `background` spends what is left on what helps
to judge them. `patch` describes and numbers a diff, and `blocks` fences every text.
"""

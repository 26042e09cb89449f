"""councild: second, third and fourth opinions, in a folder of Markdown files.

The public surface is the command line, the files and the report schema. Every Python module here
is private. To follow one CONTEXT.md to its CHAIR.md, start at `councild.engine.reconcile`.
"""

"""This package asks git about the project, in a way that lets the repository run nothing."""

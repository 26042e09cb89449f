"""Each module here is a program that a kind runs in a child process."""

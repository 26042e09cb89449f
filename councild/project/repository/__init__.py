"""What git says of the project, asked so that the repository can run nothing."""

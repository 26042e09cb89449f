"""Which claims may be the same, judged by their words and their places."""

"""This is the machinery of the `api` kind. Start at `exchange`, which makes the requests."""

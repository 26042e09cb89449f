"""This package keeps the review of a pull request alive in GitHub Actions."""

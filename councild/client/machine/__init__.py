"""This package gets a machine ready: `setup` enables runtimes, and `doctor` checks them."""

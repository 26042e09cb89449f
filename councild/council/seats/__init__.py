"""Who sits on a council, which file is whose, and whether enough have answered."""

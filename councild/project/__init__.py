"""The project under discussion: what councillors may see of it, and whether they quote it truly."""

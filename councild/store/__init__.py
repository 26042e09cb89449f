"""What lasts: the session folder, which holds content, and the ledger, which holds authority."""

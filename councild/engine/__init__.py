"""The loop that every front end shares: snapshot, plan, act. Start at `reconcile`."""

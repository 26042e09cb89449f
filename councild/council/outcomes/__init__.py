"""What the answers come to: findings, votes, vetoes, proposals, observations and the report."""

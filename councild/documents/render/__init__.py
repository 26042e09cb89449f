"""What councild writes from a report or a job: pages, prompts, comments and SARIF."""

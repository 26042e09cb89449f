"""These steps come before the stages. They say whether a council may sit, or has sat already."""

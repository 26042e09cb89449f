"""The daemon stays up, watches projects, keeps schedules and talks to systemd. Start at `serve`."""

"""Staying up: watching projects, sweeping, keeping schedules and talking to systemd."""

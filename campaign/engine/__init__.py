"""Deciding a command, passing time and correcting the past, for any ruleset."""

"""Saving, exporting and removing."""

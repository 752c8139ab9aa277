"""Fits that elimination alone does not settle."""

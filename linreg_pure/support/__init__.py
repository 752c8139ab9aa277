"""What keeps the mathematics clear: input checks, care for rounding, runtime differences."""

"""Numbers that lose nothing, or very little.

exact      floats to integers with no rounding, and back with one
rounding   how far a float in the data may be off
rational   exact fractions, for every runtime
wide       numbers that round, but keep as many digits as they are asked to
"""

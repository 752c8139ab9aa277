"""Numbers that lose nothing, or very little. Every shift and bit count lives here."""

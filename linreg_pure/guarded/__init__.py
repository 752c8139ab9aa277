"""What the lesson's public forms do around its formulas."""

"""The command line.

main       the flags, and how a run ends
fit        the first command, with `report` for what it shows
judging    the rows that dominate its model, and the test for each term
kept       the few rows that `fit` holds on to
predict    the second command
store      the file that passes a model from one to the other
progress   the count of rows on a terminal
"""

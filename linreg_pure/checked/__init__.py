"""What the public functions do around the lesson's formulas.

values, containers, columns, inputs    check the input, and say what is wrong with it
numbers                                choose a type of number, and round the result once
independence, inverting                tell the rank, and invert, allowing for rounded data
rates, stopping                        keep descent stable, and tell when it has arrived
"""

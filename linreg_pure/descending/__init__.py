"""What gradient descent needs around the lesson's update rule.

rates      which learning rates are stable?
stopping   has descent arrived, or will it never?
replay     its path, on a board that has no room for one
on_sums    the estimator's descent, whose steps need no pass over the rows
"""

"""The bare lesson's normal equation on 15 synthetic rows of 3 features: a measured job."""

from linreg_pure.lesson.normal import normal_equation

X = [[k % 7 / 7, k % 13 * 0.37, k * k % 11 / 10] for k in range(15)]
print(*normal_equation(X, [1 + 2 * a - 3 * b + c / 2 for a, b, c in X]))

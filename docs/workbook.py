"""The workbook: write linear regression yourself, and let the theorems check it.

Copy this file to mine.py. In each function, replace `raise NotImplementedError` with your own
code. Then run this, as often as you like:

    python tests/run.py --mine mine.py

A vector is a list of floats, and a matrix is a list of rows. X has m rows of n features, with no
column of ones. y has the m targets. theta has n + 1 numbers, and theta[0] is the intercept.
In the formulas, Σᵢ means "add up, for every i", and x⁽ⁱ⁾ is the row X[i].

Return each result, and leave the arguments as they were. You need not check them. Call your
earlier functions, and add any helpers that you want. If a function fails, you will see what it
printed. NumPy is allowed: the arguments still come as lists, and you may return arrays.
"""


def dot(u, v):
    """Chapter 1. The dot product: u · v = Σᵢ uᵢvᵢ

    dot([1, 2, 3], [4, 5, 6]) gives 32
    """
    raise NotImplementedError


def transpose(A):
    """Chapter 1. Aᵀ: its rows are the columns of A.

    transpose([[1, 2, 3], [4, 5, 6]]) gives [[1, 4], [2, 5], [3, 6]]
    """
    raise NotImplementedError


def matmul(A, B):
    """Chapter 1. AB: entry (i, j) is row i of A dotted with column j of B.

    matmul([[1, 2], [3, 4]], [[1], [10]]) gives [[21], [43]]
    """
    raise NotImplementedError


def inverse(A):
    """Chapter 2. A⁻¹, by the row operations that turn [A | I] into [I | A⁻¹].

    For each column j in turn:
    1. Swap row j with the row, from j down, whose entry in this column is largest in size.
       That entry is the pivot. If its size is under 1e-12, A is singular: raise ValueError.
    2. Divide row j by the pivot.
    3. From each other row, subtract the multiple of row j that leaves a 0 in this column.

    This is the longest one. Only normal_equation needs it, so you may leave it until then.

    inverse([[0, 2], [4, 0]]) gives [[0, 0.25], [0.5, 0]]
    """
    raise NotImplementedError


def hypothesis(theta, x):
    """Chapter 3. The prediction for one sample: h(x) = θ₀ + θ₁x₁ + … + θₙxₙ

    The list x starts at the first feature, so x₁ is x[0].

    hypothesis([1, 2, 3], [10, 100]) gives 321
    """
    raise NotImplementedError


def cost(theta, X, y):
    """Chapter 4. Half the mean squared error: J(θ) = 1/(2m) · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²

    cost([0, 0], [[1], [2]], [1, 3]) gives 2.5
    """
    raise NotImplementedError


def gradient(theta, X, y):
    """Chapter 5. The list of ∂J/∂θⱼ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾, for j = 0 … n.

    For the intercept, j = 0, take x₀ = 1.

    gradient([0, 0], [[1], [2]], [1, 3]) gives [-2, -3.5]
    """
    raise NotImplementedError


def gradient_descent(X, y, learning_rate, iterations):
    """Chapter 5. θ after that many steps of θⱼ := θⱼ − α ∂J/∂θⱼ, for all j at once.

    Start with every θⱼ at 0. α is the learning rate.

    gradient_descent([[-1], [1]], [1, 5], 0.5, 3) gives [2.625, 1.75]
    """
    raise NotImplementedError


def standardise(X):
    """Chapter 6. The rows, with each x replaced by z = (x − μ)/σ.

    Each column has its own μ = 1/m · Σᵢ x⁽ⁱ⁾ and σ = √(1/m · Σᵢ (x⁽ⁱ⁾ − μ)²). None is constant.

    standardise([[1, 300], [5, 100]]) gives [[-1, 1], [1, -1]]
    """
    raise NotImplementedError


def normal_equation(X, y):
    """Chapter 7. θ = (XᵀX)⁻¹Xᵀy, where X first gets a 1 in front of each row.

    y and θ are vectors, so use dot to multiply them by the rows of a matrix.

    normal_equation([[0], [2]], [1, 5]) gives [1, 2]
    """
    raise NotImplementedError

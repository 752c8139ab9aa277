"""Pictures, as SVG. Each function returns a Figure.

fits       the data with a model
residuals  what the model leaves over
costs      the cost at each step of descent
contours   the bowl from above, with paths on it
animation  the fit and the bowl, moving together
svg        axes, lines, dots and a legend
geometry   which part of a line is drawn
motion     what makes a mark move
"""

from .animation import animate_descent
from .contours import plot_contours
from .costs import plot_costs, plot_learning_rates
from .fits import plot_fit
from .residuals import plot_qq, plot_residuals

__all__ = [
    "animate_descent",
    "plot_contours",
    "plot_costs",
    "plot_fit",
    "plot_learning_rates",
    "plot_qq",
    "plot_residuals",
]

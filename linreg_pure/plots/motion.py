"""Marks that move, by SVG's own <animate>, with no script.

Each mark is written in its final state, which is what shows where nothing is animated.
"""

import math

from .geometry import Points, lengths_along
from .svg import LEFT, TOP, Panel, escape, joined

SECONDS = 9
REST, MOVING = 0.05, 0.75  # shares of the time: a pause, the steps, and then the result is held
MOST_FRAMES = 100


class Film:
    """Which steps are shown, and when. Early steps are the long ones, so they get the most time."""

    def __init__(self, steps: int) -> None:
        pace = [math.log(1 + step / 3) for step in range(steps + 1)]
        self.steps = [0]
        for step in range(1, steps + 1):
            if step == steps or pace[step] - pace[self.steps[-1]] >= pace[-1] / MOST_FRAMES:
                self.steps.append(step)
        self.times = [REST + MOVING * pace[step] / (pace[-1] or 1) for step in self.steps]

    def _animate(self, name: str, values: list[str], times: list[float], mode: str = "") -> str:
        when = ";".join(f"{time:.5g}" for time in times)
        return (
            f'<animate attributeName="{name}" values="{";".join(values)}" keyTimes="{when}"'
            f' dur="{SECONDS}s" repeatCount="indefinite"{mode}/>'
        )

    def _glide(self, name: str, values: list[str]) -> str:
        """An attribute that passes through one value for each frame."""
        return self._animate(name, values[:1] + values + values[-1:], [0.0] + self.times + [1.0])

    def line(self, panel: Panel, frames: list[Points], colour: str) -> None:
        values = [joined(points) for points in frames]
        panel.marks.append(
            f'<polyline points="{values[-1]}" stroke="{colour}" stroke-width="2.5">'
            f"{self._glide('points', values)}</polyline>"
        )

    def ball(self, panel: Panel, path: Points, colour: str) -> None:
        """A point that goes through one place for each step, and leaves a trail."""
        lengths = lengths_along(path)
        dashes = [f"{lengths[step]:.1f} {lengths[-1] + 9:.0f}" for step in self.steps]
        panel.marks.append(panel.trail(path, colour, self._glide("stroke-dasharray", dashes)))
        xs, ys = ([f"{path[step][axis]:.1f}" for step in self.steps] for axis in (0, 1))
        panel.marks.append(
            f'<circle cx="{xs[-1]}" cy="{ys[-1]}" r="7" fill="{colour}">'
            f"{self._glide('cx', xs)}{self._glide('cy', ys)}</circle>"
        )

    def captions(self, panel: Panel, texts: list[str]) -> None:
        """A line in the corner, which changes with each frame."""
        begins, ends = [0.0] + self.times[1:], self.times[1:] + [1.0]
        for text, begin, end in zip(texts, begins, ends):
            final = "1" if end == 1 else "0"
            change = self._animate(
                "opacity", ["0", "1", final], [0, begin, end], ' calcMode="discrete"'
            )
            panel.notes.append(
                f'<text x="{LEFT + 10}" y="{TOP + 20}" opacity="{final}">'
                f"{escape(text, 48)}{change}</text>"
            )

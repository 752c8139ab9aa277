"""Just enough drawing for the plots: axes with round ticks, lines, dots and a legend."""

import math

from ..aliases import Any, Matrix, Number, Optional, Sequence, Vector
from ..errors import DataError, brief, finite
from ..text import printable
from .geometry import Points, clipped, lengths_along, spaced, thinned

WIDTH, HEIGHT = 480, 350
LEFT, TOP, RIGHT, BOTTOM = 78, 36, 22, 50
INNER_WIDTH, INNER_HEIGHT = WIDTH - LEFT - RIGHT, HEIGHT - TOP - BOTTOM
LEGEND_ROW = 18
MAX_DOTS = 1500
# How the path of each kind of sample in the legend goes on.
LINE, DOT = 'h16" stroke-width="2"', 'h.01" stroke-width="7"'
BAND = 'm4 0h8" opacity=".25" stroke-width="11"'

# Each shows on white and on near-black.
COLOURS = ("#2f81d6", "#e07b00", "#12a182", "#c95fb0", "#8d74e0", "#a08c1c", "#e0403f", "#22b8d4")
DASHES = ("", "6 4", ".1 4", "6 4 .1 4")  # each for six lines in turn
GREY = "#8b949e"
# The picture brings its own background, so it reads on any page. It darkens with the system.
STYLE = (
    "<style>@media (prefers-color-scheme:dark){.linreg .paper{fill:#161b22}"
    ".linreg text{fill:#e6edf3}}</style>"
)


def pens(count: int, taken: int = 0) -> list[tuple[str, str]]:
    """A colour and dashes for each of so many lines, no two alike, after any colours taken."""
    if count > 6 * len(DASHES):
        raise DataError(f"{count} lines could not be told apart. Give at most {6 * len(DASHES)}.")
    colours = COLOURS[taken:]
    return [(colours[k % len(colours)], DASHES[k // 6]) for k in range(count)]


def joined(points: Points) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _dashed(dashes: str) -> str:
    return f' stroke-dasharray="{dashes}"' if dashes else ""


def _dots(points: Points, colour: str, size: int) -> str:
    path = "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in points)
    return f'<path d="{path}" stroke="{colour}" stroke-width="{size}" opacity=".8"/>'


def escape(text: str, room: int) -> str:
    """Text for SVG, cut to about `room` characters."""
    text = printable(str(text)).replace("\ufffe", "?").replace("\uffff", "?")
    text = text if len(text) <= room else text[: room - 1] + "…"
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _text(
    x: float, y: float, text: str, anchor: str = "middle", more: str = "", room: int = 56
) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}>{escape(text, room)}</text>'


def round_ticks(low: float, high: float) -> list[float]:
    """A few multiples of 1, 2 or 5 times a power of ten.

    >>> round_ticks(-3, 47)
    [0.0, 10.0, 20.0, 30.0, 40.0]
    """
    power = 10.0 ** math.floor(math.log((high - low) / 6.5, 10))
    step = min(k * power for k in (1, 2, 5, 10) if (high - low) / (k * power) <= 6.51)
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _power_of_ten(exponent: float) -> str:
    return f"{10.0**exponent:g}" if -3 <= exponent <= 4 else f"1e{exponent:.0f}"


class Axis:
    """Maps values to 0…1. Values far from zero for their spread are measured from `origin`."""

    def __init__(
        self, label: str, values: Sequence[Number], log: bool = False, room_above: bool = True
    ) -> None:
        self.label, self.log, self.origin = label, log, 0
        if log:
            values = [math.log(value, 10) for value in values if value > 0]
        low, high = min(values), max(values)
        if 0 < (high - low) * 10_000 < abs(low):
            self.origin = low
            size = str(int(abs(low)) if low % 1 == 0 and abs(low) < 1e20 else abs(low))
            self.label = f"{label[:30]} {'−' if low > 0 else '+'} {size}"
        low, high = float(low - self.origin), float(high - self.origin)
        margin = max((high - low) * 0.05 or abs(low) * 0.1 or 1.0, 1e-300)
        self.low, self.high = low - margin, high + margin * (room_above or high == low)
        finite(self.high - self.low, "The range of a plot")
        # Long tick labels would not fit, so a power of a thousand moves to the axis's label.
        digits = math.floor(math.log(max(-self.low, self.high), 10))
        self.unit = 1.0 if log or -2 <= digits < 6 else 10.0 ** (digits // 3 * 3)
        if log:
            self.label = f"{self.label[:30]} (log scale)"
        if self.unit != 1:
            self.label = f"{self.label[:36]} (× 1e{digits // 3 * 3})"

    def share(self, value: Number) -> float:
        if self.log:
            value = math.log(value, 10) if value > 0 else self.low
        return (float(value - self.origin) - self.low) / (self.high - self.low)

    def ticks(self, whole: bool = False) -> list[tuple[float, str]]:
        """(share, label) for each tick."""
        ticks = [
            t for t in round_ticks(self.low, self.high) if t % 1 == 0 or not (whole or self.log)
        ]
        return [
            (
                (t - self.low) / (self.high - self.low),
                _power_of_ten(t) if self.log else f"{t / self.unit:g}",
            )
            for t in ticks
        ]


class Panel:
    """One pair of axes and what is drawn on them."""

    def __init__(self, title: str, x: Axis, y: Axis, whole_x: bool = False) -> None:
        self.title, self.x, self.y, self.whole_x = title, x, y, whole_x
        self.marks: list[str] = []
        self.notes: list[str] = []  # text that lies over the marks
        self.tags: list[tuple[float, float, int]] = []  # the middle and half the width of each
        self.legend: list[tuple[str, str, str]] = []  # label, colour and sample

    def pixels(self, xs: Vector, ys: Vector) -> Points:
        across, up = self.x.share, self.y.share
        return [(across(x) * INNER_WIDTH, (1 - up(y)) * INNER_HEIGHT) for x, y in zip(xs, ys)]

    def line(
        self,
        xs: Vector,
        ys: Vector,
        colour: str,
        label: Optional[str] = None,
        width: float = 2,
        dashes: str = "",
    ) -> None:
        """Join the points, as far as they lie in the panel."""
        for piece in clipped(self.pixels(xs, ys), INNER_WIDTH, INNER_HEIGHT):
            self.marks.append(
                f'<polyline points="{joined(thinned(piece))}" stroke="{colour}"'
                f' stroke-width="{width}"{_dashed(dashes)}/>'
            )
        if label:
            self.legend.append((label, colour, LINE + _dashed(dashes)))

    def trail(self, points: Points, colour: str, inside: str = "", dashes: str = "") -> str:
        """A path's line. The more it doubles back, the finer, so that its steps stay apart."""
        extent = sum(max(values) - min(values) for values in zip(*points))
        width = max(0.6, min(2, 2.5 * extent / (lengths_along(points)[-1] or 1)))
        return (
            f'<polyline points="{joined(thinned(points))}" stroke="{colour}"'
            f' stroke-width="{width:.2g}"{_dashed(dashes)}>{inside}</polyline>'
        )

    def steps(self, path: Matrix, colour: str, label: str, dashes: str) -> None:
        """A path, with a dot at each step that has room for one."""
        points = self.pixels([x for x, _ in path], [y for _, y in path])
        self.marks.append(self.trail(points, colour, dashes=dashes))
        self.marks.append(_dots(spaced(points, 7), colour, 5))
        self.legend.append((label, colour, LINE + _dashed(dashes)))

    def sticks(self, xs: Vector, starts: Vector, ends: Vector, colour: str) -> None:
        """An upright line at each x. Of those that would overlap, the longest each way is drawn."""
        sticks = [
            (a[0], a[1], b[1]) for a, b in zip(self.pixels(xs, starts), self.pixels(xs, ends))
        ]
        sticks.sort(key=lambda stick: abs(stick[2] - stick[1]))
        kept = {(x // 1, end > start): (x, start, end) for x, start, end in sticks}
        path = "".join(f"M{x:.1f} {a:.1f}L{x:.1f} {b:.1f}" for x, a, b in sorted(kept.values()))
        self.marks.append(
            f'<path d="{path}" stroke="{colour}" stroke-width="1.5" stroke-dasharray="2 4"/>'
        )

    def tag(self, text: str, places: Points, avoid: Points) -> None:
        """Write a short text at the first of some pixels that is in the panel and has room."""
        half = 3 * len(text) + 2
        for x, y in places:
            is_inside = half < x < INNER_WIDTH - half and 8 < y < INNER_HEIGHT - 8
            others = self.tags + [(a, b, 4) for a, b in avoid]
            if is_inside and all(abs(x - a) > half + r or abs(y - b) > 13 for a, b, r in others):
                self.tags.append((x, y, half))
                self.notes.append(
                    f'<rect class="paper" x="{LEFT + x - half:.0f}" y="{TOP + y - 6:.0f}"'
                    f' width="{2 * half}" height="12" fill="#fff"/>'
                    + _text(LEFT + x, TOP + y + 4, text, more=' font-size="10"')
                )
                return

    def band(
        self, xs: Vector, lows: Vector, highs: Vector, colour: str, label: Optional[str]
    ) -> None:
        """Shade the space between two curves."""
        outline = self.pixels(xs + xs[::-1], lows + highs[::-1])
        self.marks.append(f'<polygon points="{joined(outline)}" fill="{colour}" opacity=".2"/>')
        if label:
            self.legend.append((label, colour, BAND))

    def dots(
        self, xs: Vector, ys: Vector, colour: str, label: Optional[str] = None, size: int = 6
    ) -> None:
        """One dot for each occupied cell of a grid, so a crowd thins out and outliers stay."""
        points, cell = self.pixels(xs, ys), 1.0
        while len(kept := {(x // cell, y // cell): (x, y) for x, y in points}) > MAX_DOTS:
            cell *= 1.3
        self.marks.append(_dots(sorted(kept.values()), colour, size if len(kept) < 400 else 4))
        if label:
            self.legend.append((label, colour, DOT))

    def draw(self) -> tuple[str, int]:
        """The panel's SVG, and its height."""
        bottom, middle = TOP + INNER_HEIGHT, LEFT + INNER_WIDTH / 2
        parts = [_text(middle, 22, self.title, more=' font-size="14" font-weight="bold"', room=46)]
        grid = ""
        for share, label in self.x.ticks(self.whole_x):
            x = LEFT + share * INNER_WIDTH
            grid += f"M{x:.1f} {TOP}V{bottom}"
            parts.append(_text(x, bottom + 16, label))
        for share, label in self.y.ticks():
            y = bottom - share * INNER_HEIGHT
            grid += f"M{LEFT} {y:.1f}h{INNER_WIDTH}"
            parts.append(_text(LEFT - 6, y + 4, label, "end"))
        box = f'x="{LEFT}" y="{TOP}" width="{INNER_WIDTH}" height="{INNER_HEIGHT}" fill="none"'
        parts += [
            _text(middle, bottom + 36, self.x.label),
            _text(
                -TOP - INNER_HEIGHT / 2, 15, self.y.label, more=' transform="rotate(-90)"', room=46
            ),
            f'<path d="{grid}" stroke="{GREY}" opacity=".25"/><rect {box} stroke="{GREY}"/>',
            f'<svg {box} stroke-linecap="round" stroke-linejoin="round">',
            "".join(self.marks) + "</svg>" + "".join(self.notes),
        ]
        x, y = LEFT, HEIGHT + 4
        for label, colour, sample in self.legend:
            room = 42 + 7 * min(len(label), 48)
            if x > LEFT and x + room > WIDTH:
                x, y = LEFT, y + LEGEND_ROW
            shape = f"M{x + 8 * (sample == DOT)} {y}{sample}"
            parts.append(f'<path d="{shape} stroke="{colour}" stroke-linecap="round"/>')
            parts.append(_text(x + 22, y + 4, label, "start", room=48))
            x += room
        return "\n".join(parts), y + LEGEND_ROW


class Figure:
    """A picture. It shows itself in Jupyter, and `a + b` puts two side by side."""

    def __init__(self, panels: list[Panel]) -> None:
        self._panels = panels

    def __add__(self, other: "Figure") -> "Figure":
        return Figure(self._panels + other._panels)

    @property
    def svg(self) -> str:
        """The picture as the text of an SVG file."""
        drawn = [panel.draw() for panel in self._panels]
        width, height, body = WIDTH * min(2, len(drawn)), 0, []
        for start in range(0, len(drawn), 2):
            for k, (text, _) in enumerate(drawn[start : start + 2]):
                body.append(f'<g transform="translate({k * WIDTH},{height})">\n{text}\n</g>\n')
            height += max(tall for _, tall in drawn[start : start + 2])
        title = escape("; ".join(panel.title for panel in self._panels), 300)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="linreg" role="img" width="{width}"'
            f' height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif"'
            f' font-size="12" fill="#1f2328">\n<title>{title}</title>{STYLE}\n'
            f'<rect class="paper" width="{width}" height="{height}" rx="6" fill="#fff"/>\n'
            f"{''.join(body)}</svg>\n"
        )

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: Any) -> None:
        """Write the SVG to a file."""
        name = str(path).replace("\\", "/").split("/")[-1]
        if "." in name and not name.lower().endswith(".svg"):
            raise DataError(f"A figure is SVG. Give a name that ends in .svg, not {brief(name)}.")
        data = self.svg.encode()
        with open(path, "wb") as file:
            file.write(data)

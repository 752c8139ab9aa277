"""The few rows that `fit` keeps from a stream of any length, to look at once it has a model."""

import random
from typing import NamedTuple

from ..aliases import Number, Vector
from ..files.table import Chunk

FIRST_ROWS = 1000
MAX_ROWS = 5000


class Sample(NamedTuple):
    line: int
    x: Vector
    y: Number
    weight: Number


def _sample_at(chunk: Chunk, i: int) -> Sample:
    weight = 1 if chunk.weights is None else chunk.weights[i]
    return Sample(chunk.lines[i], [column[i] for column in chunk.columns], chunk.y[i], weight)


class Notable:
    """The rows with the least and the greatest value of each column, and the first rows."""

    def __init__(self) -> None:
        self._first: list[Sample] = []
        self._records: dict[tuple[int, int], tuple[Number, Sample]] = {}

    def add(self, chunk: Chunk) -> None:
        room = FIRST_ROWS - len(self._first)
        self._first += [_sample_at(chunk, i) for i in range(min(room, len(chunk.y)))]
        for j, column in enumerate([*chunk.columns, chunk.y, *filter(None, [chunk.weights])]):
            for sign, value in ((-1, min(column)), (1, max(column))):
                record = self._records.get((j, sign))
                if record is None or sign * value > sign * record[0]:
                    self._records[j, sign] = value, _sample_at(chunk, column.index(value))

    def samples(self) -> list[Sample]:
        found = [sample for _, sample in self._records.values()] + self._first
        return list({sample.line: sample for sample in found}.values())


class Reservoir:
    """A fair, repeatable choice of at most MAX_ROWS rows."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.count, self._random = 0, random.Random(0).random

    def add(self, chunk: Chunk) -> None:
        for i in range(len(chunk.y)):
            self.count += 1
            if self.count <= MAX_ROWS:
                self.samples.append(_sample_at(chunk, i))
            elif (place := int(self._random() * self.count)) < MAX_ROWS:
                self.samples[place] = _sample_at(chunk, i)

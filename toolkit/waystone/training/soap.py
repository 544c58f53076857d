"""Steps down the gradient by SOAP (Vyas and others, 2024): Adam, along the principal axes of each layer's gradients.

The inputs of a game are far from independent, and along those axes the network learns several times as fast.
"""

import numpy as np

from waystone.jit.structs import Floats

MOMENTUM, MEMORY = 0.9, 0.99
STEPS_BETWEEN_AXES = 40
QUIET = 0.01  # gradients well below this move the weights by less than the rate


def _axes(spread: Floats) -> Floats:
    return np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32)


class LayerOptimiser:
    """All its attributes are arrays, and they are all that a checkpoint needs."""

    def __init__(self, rows: int, columns: int) -> None:
        self.mean, self.squares = np.zeros((2, rows, columns), np.float32)
        self.row_spread, self.row_axes = np.zeros((2, rows, rows), np.float32)
        self.column_spread, self.column_axes = np.zeros((2, columns, columns), np.float32)

    def direction(self, gradient: Floats, step: int) -> Floats:
        """What to take from the weights, at a rate of 1. Steps count from 0."""
        self.row_spread += (1 - MEMORY) * (gradient @ gradient.T - self.row_spread)
        self.column_spread += (1 - MEMORY) * (gradient.T @ gradient - self.column_spread)
        if step % STEPS_BETWEEN_AXES == 0 or step < STEPS_BETWEEN_AXES:
            self.row_axes, self.column_axes = _axes(self.row_spread), _axes(self.column_spread)
            for fading in vars(self).values():  # those of unused units would become subnormal, which is very slow
                fading[np.abs(fading) < 1e-12] = 0
        self.mean += (1 - MOMENTUM) * (gradient - self.mean)
        self.squares += (1 - MEMORY) * ((self.row_axes.T @ gradient @ self.column_axes) ** 2 - self.squares)
        size = np.sqrt(self.squares / (1 - MEMORY ** (step + 1))) + QUIET
        along_axes = np.clip(self.row_axes.T @ self.mean @ self.column_axes / size, -1, 1)
        return self.row_axes @ along_axes @ self.column_axes.T

"""The judgement: is there enough agreement, and if not, how many more pages are needed?"""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Standard:
    """What a template must meet: the confidence level α, and a least number of samples."""

    confidence: float = 0.8
    min_samples: int = 5

    def __post_init__(self) -> None:
        if not 0 < self.confidence < 1:
            raise ValueError(f"confidence must be above 0 and below 1, not {self.confidence!r}")
        if self.min_samples < 1:
            raise ValueError(f"min_samples must be 1 or more, not {self.min_samples!r}")


@dataclass(frozen=True, slots=True)
class Agreement:
    """How many of a template's sample pages (N) agree with its body path (N_T)."""

    pages: int
    agreeing: int

    @property
    def confidence(self) -> float:
        return self.agreeing / self.pages if self.pages else 0.0

    def pages_needed(self, standard: Standard) -> int:
        """N_new: the fewest further agreeing pages that would meet the standard."""
        alpha = Fraction(str(standard.confidence))  # floats would round 5 up to 6
        n_new = math.ceil((alpha * self.pages - self.agreeing) / (1 - alpha))
        return max(0, n_new, standard.min_samples - self.pages)

"""The meanings that a label or a column's head can have."""

from enum import Enum, auto


class Kind(Enum):
    NUMBER = auto()
    LOT_NUMBER = auto()
    ANY_NUMBER = auto()
    PROJECT = auto()
    LOT_NAME = auto()
    BUYER = auto()
    OWNER = auto()  # the buyer, unless the notice names another
    AGENCY = auto()
    NAME = auto()  # of whoever the heading above speaks of
    WHOLE_BUDGET = auto()
    BUDGET = auto()
    PART_BUDGET = auto()
    CEILING = auto()
    FEE_LIMIT = auto()  # the budget or ceiling of one fee, such as that for the design
    PART_CEILING = auto()
    RESULTS = auto()  # the heading above the winners
    WINNER = auto()
    CANDIDATE = auto()
    BIDDER = auto()
    RANKED = auto()  # the label itself holds the rank: 第一中标候选人
    RANK = auto()
    AWARDED = auto()
    OFFERED = auto()
    TOTAL = auto()
    LOT = auto()
    SECTION = auto()
    OTHER = auto()  # of no use but to end the value before it

"""BODYX_COMPARE: whether the values that a spider sets are the ones that we would give."""

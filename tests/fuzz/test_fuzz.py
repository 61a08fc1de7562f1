"""Changed samples end in a result or a fault, and never in a traceback."""

import pytest
from targets import TARGETS, attempt


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_a_changed_sample_ends_well_or_in_a_fault(target):
    taken = [attempt(target, seed) for seed in range(TARGETS[target])]
    assert any(taken), "every input was refused, so the sample itself has gone stale"

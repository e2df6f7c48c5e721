"""Surds, held to SymPy."""

import math
import operator
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, Surd
from baccarat_exact.surd import sqrt

fractions = st.fractions(-9, 9, max_denominator=9)
surds = st.builds(Surd, fractions, fractions.filter(bool), st.sampled_from([2, 3, 8, 12]))


def close(ours, theirs):
    return abs(sympy.N(ours, 40) - sympy.N(theirs, 40)) < 1e-25


@settings(max_examples=25)
@given(surds, surds | fractions.filter(bool), st.integers(-3, 3))
def test_surds_agree_with_sympy(a, b, power):
    x, y = sympy.N(a, 60), sympy.N(b, 60)
    for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
        assert close(operation(a, b), operation(x, y))
        assert close(operation(b, a), operation(y, x))
    assert close(a**power, x**power)
    assert close(abs(a), abs(x))
    assert (a < b, a >= b) == (bool(x < y - 1e-40), bool(x > y - 1e-40))
    assert (math.floor(a), math.ceil(a), int(a)) == (sympy.floor(x), sympy.ceiling(x), int(x))
    assert round(a, 20) == Fraction(int(sympy.floor(x * 10**20 + sympy.S.Half)), 10**20)
    for spec in (".3f", "+10.2%", ".4e", ".5g", "f"):
        assert format(a, spec) == format(float(x), spec)


def test_a_root_that_cancels_leaves_a_fraction():
    assert sqrt(8) - 2 * sqrt(2) == 0
    assert sqrt(8) * sqrt(2) == sqrt(2) ** 4 == 4
    assert {sqrt(8), 2 * sqrt(2), pickle.loads(pickle.dumps(sqrt(8)))} == {sqrt(8)}
    assert divmod(sqrt(7), 2) == (1, sqrt(7) - 2)
    assert (round(sqrt(7)), bool(sqrt(7)), sqrt(2) * 0.5) == (3, True, math.sqrt(0.5))


def test_comparisons_go_past_what_a_float_holds():
    assert Decimal("1.41421356237309504") < sqrt(2) < math.sqrt(2) < math.inf
    assert -math.inf < sqrt(2) != math.sqrt(2)
    assert sqrt(10**60 + 1) < sqrt(10**60 + 2)
    assert float(sqrt(10**200 + 1) - 10**100) == 5e-101
    assert f"{sqrt(2):.30f}" == "1.414213562373095048801688724210"
    assert f"{sqrt(2):>9}" == "  sqrt(2)"
    with pytest.raises(TypeError):
        sorted([sqrt(2), "1"])


@pytest.mark.parametrize("parts", [(0, 1, 4), (0, 0, 2), (0, 1, -2)])
def test_only_an_irrational_number_is_a_surd(parts):
    with pytest.raises(BaccaratError, match="irrational"):
        Surd(*parts)

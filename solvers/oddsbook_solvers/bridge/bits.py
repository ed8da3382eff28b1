"""Bit tricks for compiled code: on single words, and on sets of up to 768 members.

A `Bits` is one LLVM vector, so it is passed by value and lives in registers. It has `|`, `&`, `-`
and truth, as Python's sets do. Arrays keep one set to a row, through `load` and `store`.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol, Self

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

from oddsbook_solvers.jit import step

WORDS = 12
CAPACITY = 64 * WORDS

Ints = NDArray[np.int64]
Rows = NDArray[np.int64]


class Bits(Protocol):
    """A set of numbers below CAPACITY. It exists only in compiled code."""

    def __or__(self, other: Self) -> Self: ...
    def __and__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def __bool__(self) -> bool: ...


def rows(count: int) -> Rows:
    """Room for `count` sets."""
    return np.zeros((count, WORDS), np.int64)


def members(row: Rows) -> NDArray[np.uint8]:
    """A stored set as CAPACITY zeros and ones, for use outside compiled code."""
    return np.unpackbits(row.astype("<i8").view(np.uint8), bitorder="little")


class _BitsType(types.Type):  # type: ignore[misc]
    """What numba calls a `Bits`."""


_BITS = _BitsType("Bits")
_INT = types.int64
_ROWS = types.Array(_INT, 2, "C", readonly=True)
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)
_EMPTY = ir.Constant(_VECTOR, None)
register_model(_BitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(signature: Any, emit: Callable[..., Any], name: Any = None) -> Any:
    """Make compiled calls of `name`, or else of the result, emit `emit(builder, *arguments)`."""
    key = name or emit
    template = type("Typing", (ConcreteTemplate,), {"key": key, "cases": [signature]})
    infer_global(key, types.Function(template))

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = (
            context.make_array(kind)(context, builder, value).data if kind == _ROWS else value
            for kind, value in zip(signature.args, values, strict=True)
        )
        result = emit(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    lower_builtin(key, *(type(kind) for kind in signature.args))(lower)
    return key


def _row(builder: Any, data: Any, row: Any) -> Any:
    start = builder.gep(data, [builder.mul(row, _WORD(WORDS))])
    return builder.bitcast(start, _VECTOR.as_pointer())


def _occupied(builder: Any, bits: Any) -> Any:
    flags = builder.icmp_unsigned("!=", bits, _EMPTY)
    return builder.zext(builder.bitcast(flags, ir.IntType(WORDS)), _WORD)


_BINARY = _BITS(_BITS, _BITS)
_instruction(_BINARY, lambda b, x, y: b.or_(x, y), operator.or_)
_instruction(_BINARY, lambda b, x, y: b.or_(x, y), operator.ior)
_instruction(_BINARY, lambda b, x, y: b.and_(x, y), operator.and_)
_instruction(_BINARY, lambda b, x, y: b.and_(x, y), operator.iand)
_instruction(_BINARY, lambda b, x, y: b.and_(x, b.not_(y)), operator.sub)
_instruction(types.boolean(_BITS), lambda b, x: cgutils.is_true(b, _occupied(b, x)), bool)

nothing: Callable[[], Bits] = _instruction(_BITS(), lambda b: _EMPTY)
everything: Callable[[], Bits] = _instruction(_BITS(), lambda b: b.not_(_EMPTY))
load: Callable[[Rows, int], Bits] = _instruction(
    _BITS(_ROWS, _INT), lambda b, data, row: b.load(_row(b, data, row), align=8)
)
store: Callable[[Rows, int, Bits], None] = _instruction(
    types.none(_ROWS, _INT, _BITS), lambda b, data, row, x: b.store(x, _row(b, data, row), align=8)
)
count: Callable[[int], int] = _instruction(_INT(_INT), lambda b, word: b.ctpop(word))
lowest_place: Callable[[int], int] = _instruction(
    _INT(_INT), lambda b, word: b.cttz(word, cgutils.false_bit)
)
_words_in_use: Callable[[Bits], int] = _instruction(_INT(_BITS), _occupied)
_word: Callable[[Bits, int], int] = _instruction(
    _INT(_BITS, _INT), lambda b, x, place: b.extract_element(x, place)
)

# Row n is the set of the numbers below n.
_BELOW = (
    np.packbits(np.tri(CAPACITY + 1, CAPACITY, -1, np.uint8), axis=1, bitorder="little")
    .view("<i8")
    .astype(np.int64)
)


@step
def nth_bit(word: int, n: int) -> int:
    """The word's n-th lowest bit, counting from 0, or 0 if it has too few."""
    for _ in range(n):
        word &= word - 1
    return word & -word


@step
def span(start: int, stop: int) -> Bits:
    """The set of the numbers in range(start, stop)."""
    return load(_BELOW, stop) - load(_BELOW, start)


@step
def single(member: int) -> Bits:
    return span(member, member + 1)


@step
def _each(bits: Bits) -> Iterator[int]:
    words = _words_in_use(bits)
    while words:
        place = lowest_place(words)
        words &= words - 1
        word = _word(bits, place)
        while word:
            yield 64 * place + lowest_place(word)
            word &= word - 1


@step
def weigh(bits: Bits, weights: Ints) -> int:
    """The sum of the members' weights."""
    total = 0
    for member in _each(bits):
        total += weights[member]
    return total


@step
def heaviest(bits: Bits, weights: Ints) -> int:
    """The first member of the greatest weight."""
    best, most = -1, -1
    for member in _each(bits):
        if weights[member] > most:
            best, most = member, weights[member]
    return best


@step
def add_share(totals: Ints, bits: Bits, weights: Ints, share: int) -> None:
    """Add `share` times each member's weight to its total."""
    for member in _each(bits):
        totals[member] += share * weights[member]

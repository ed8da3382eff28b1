"""Arithmetic on one float64 for each of `LANES` states at once, for use in compiled code.

numba leaves short loops largely scalar, so these spell out LLVM's portable vector operations. Each
is one IEEE operation per lane, never fused or reordered, so all machines give the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.datamodel import default_manager
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES = 16

Rows = NDArray[np.float64]  # C-contiguous, [row, lane].


class Lanes(Protocol):
    """A row, in registers."""

    def __add__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...


def empty_rows(count: int) -> Rows:
    """Rows that start on a cache line, so that no load straddles two. Call it from Python."""
    line = 64
    memory = np.empty(count * LANES * 8 + line, np.uint8)
    start = -memory.ctypes.data % line
    return memory[start : start - line].view(np.float64).reshape(count, LANES)


_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_LanesType = type("_LanesType", (types.Type,), {"__module__": __name__})
_LANES = _LanesType("Lanes")
_ROWS = types.float64[:, ::1]
_WHOLE_VECTOR = ir.VectorType(ir.IntType(16), LANES)
_WHOLE_ROWS = types.uint16[:, ::1]
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))

# An intrinsic's first parameter is numba's own. It returns its signature and a code generator.
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Lanes]] = intrinsic


@_intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    """`rows[row]`"""

    def emit(builder: Any, rows: Any, row: Any) -> Any:
        return builder.load(_address(builder, rows, row), align=8, typ=_VECTOR)

    return _LANES(_ROWS, types.intp), _generator(emit)


@_intrinsic
def store(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    """`rows[row] := lanes`"""

    def emit(builder: Any, rows: Any, row: Any, lanes: Any) -> Any:
        builder.store(lanes, _address(builder, rows, row), align=8)
        return lanes

    return _LANES(_ROWS, types.intp, _LANES), _generator(emit)


@_intrinsic
def store_whole(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    """`rows[row] := lanes`, for small whole numbers and rows of uint16."""

    def emit(builder: Any, rows: Any, row: Any, lanes: Any) -> Any:
        whole = builder.fptoui(lanes, _WHOLE_VECTOR)
        builder.store(whole, _address(builder, rows, row, _WHOLE_ROWS, _WHOLE_VECTOR), align=2)
        return lanes

    return _LANES(_WHOLE_ROWS, types.intp, _LANES), _generator(emit)


@_intrinsic
def splat(_: Any, number: Any) -> Any:
    """That number in every lane."""

    def emit(builder: Any, number: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), number, ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.float64), _generator(emit)


@_intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    """The larger number in each lane."""

    def emit(builder: Any, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", a, b), a, b)

    return _LANES(_LANES, _LANES), _generator(emit)


@_intrinsic
def if_at_least(_: Any, a: Any, b: Any, then: Any) -> Any:
    """`then` in each lane where `a >= b`, and 0 in the others."""

    def emit(builder: Any, a: Any, b: Any, then: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">=", a, b), then, _VECTOR(None))

    return _LANES(_LANES, _LANES, _LANES), _generator(emit)


def _address(builder: Any, rows: Any, row: Any, kind: Any = _ROWS, vector: Any = _VECTOR) -> Any:
    data = default_manager[kind].get(builder, rows, "data")
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])


def _generator(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _context, builder, _signature, arguments: emit(builder, *arguments)


def _define_operator(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
    type_callable(symbol)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(symbol, _LANES, _LANES)(_generator(emit))


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.mul, ir.IRBuilder.fmul)

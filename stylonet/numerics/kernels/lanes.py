"""Sixteen float32 values as one Numba value, which LLVM keeps in the processor's vector registers.

Numba vectorises a loop, but will not hold a block of sums in registers across it. A lane may
instead hold two 16-bit halves, which the same registers work on at twice the rate.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from stylonet._core.jit import intrinsic

WIDTH = 16
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_HALVES = ir.VectorType(ir.IntType(16), 2 * WIDTH)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_lanes = _Lanes()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """``array.flat[at : at + WIDTH]``, unchecked."""

    def generate(context: Any, builder: Any, *call: Any) -> Any:
        address = builder.bitcast(_address(context, builder, *call), _VECTOR.as_pointer())
        return builder.load(address, align=4)

    return _lanes(array, types.intp), generate


@intrinsic
def repeat(_: Any, array: Any, at: Any) -> Any:
    """``array.flat[at]`` in every lane, unchecked."""

    def generate(context: Any, builder: Any, *call: Any) -> Any:
        value = builder.load(_address(context, builder, *call))
        first = builder.insert_element(_VECTOR(None), value, _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))

    return _lanes(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    """``array.flat[at : at + WIDTH] = lanes``, unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return types.void(array, types.intp, _lanes), generate


def _binary(operation: Callable[[Any, Any, Any], Any], result: Any = _lanes) -> Any:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return result(_lanes, _lanes), lambda _, builder, __, both: operation(builder, *both)

    return apply


add = _binary(lambda build, a, b: build.fadd(a, b, flags=["contract"]))
subtract = _binary(lambda build, a, b: build.fsub(a, b))
multiply = _binary(lambda build, a, b: build.fmul(a, b, flags=["contract"]))
divide = _binary(lambda build, a, b: build.fdiv(a, b))
lesser = _binary(lambda build, a, b: build.select(build.fcmp_ordered("<", a, b), a, b))
greater = _binary(lambda build, a, b: build.select(build.fcmp_ordered(">", a, b), a, b))
# One bit for each lane, set also where either value is NaN.
not_above = _binary(
    lambda build, a, b: build.bitcast(build.fcmp_unordered("<=", a, b), ir.IntType(WIDTH)),
    types.uint16,
)


@intrinsic
def add_lesser_halves(_: Any, total: Any, left: Any, right: Any) -> Any:
    """``total + min(left, right)`` in each half. Those two must be under 2^15."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, a, b = (builder.bitcast(each, _HALVES) for each in arguments)
        least = builder.select(builder.icmp_signed("<", a, b), a, b)
        return builder.bitcast(builder.add(total, least), _VECTOR)

    return _lanes(_lanes, _lanes, _lanes), generate


@intrinsic
def sum_halves(_: Any, lanes: Any) -> Any:
    """Each lane's two halves, added up as a float."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.VectorType(_INDEX, WIDTH)
        both = builder.bitcast(arguments[0], whole)
        low, high = (
            builder.and_(both, whole([0xFFFF] * WIDTH)),
            builder.lshr(both, whole([16] * WIDTH)),
        )
        return builder.sitofp(builder.add(low, high), _VECTOR)

    return _lanes(_lanes), generate


@intrinsic
def zeros(_: Any) -> Any:
    """0 in every lane, and in every half."""
    return _lanes(), lambda *_: _VECTOR(None)

"""Sixteen float32 values as one Numba value, which LLVM keeps in the processor's vector registers.

Numba vectorises a loop, but will not hold a block of sums in registers across it.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from stylonet._kernels.jit import intrinsic

WIDTH = 16
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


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

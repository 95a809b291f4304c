"""Pass a named tuple to kernels as one pointer.

Numba would pass every field of every array in it, hundreds for a search's state, at each call. Writing and optimising
that code is most of the time that it takes to compile.
"""

import hashlib
from typing import Any, TypeVar

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, models, register_model, typeof_impl, unbox

Fields = TypeVar("Fields", bound=type[tuple[Any, ...]])


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        digest = hashlib.sha256(target.name.encode()).hexdigest()[:16]
        super().__init__(name=f"{target.instance_class.__name__}_{digest}")


def by_reference(fields: Fields) -> Fields:
    """Kernels can read its fields by name, and pass it on. They cannot make one."""
    typeof_impl.register(fields)(lambda value, _: _Reference(types.NamedTuple(list(map(typeof, value)), fields)))
    return fields


@register_model(_Reference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: _Reference) -> None:
        super().__init__(manager, reference, manager.lookup(reference.target).get_value_type().as_pointer())


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return dict(zip(reference.target.fields, reference.target, strict=True)).get(name)


def _read_field(context: Any, builder: Any, reference: _Reference, pointer: Any, name: str) -> Any:
    index = reference.target.fields.index(name)
    field = builder.load(cgutils.gep_inbounds(builder, pointer, 0, index))
    field.set_metadata("invariant.load", builder.module.add_metadata([]))  # so that a loop reads it only once
    return impl_ret_borrowed(context, builder, reference.target[index], field)


def _store_fields(reference: _Reference, value: Any, unboxing: Any) -> Any:
    builder = unboxing.builder
    fields = unboxing.unbox(reference.target, value)
    pointer = cgutils.alloca_once_value(builder, fields.value)
    # An empty instruction, whose result the optimiser cannot trace: it must not take the store for invariant too.
    hidden = builder.asm(ir.FunctionType(pointer.type, [pointer.type]), "", "=r,0,~{memory}", [pointer], True)
    return NativeValue(hidden, fields.is_error, fields.cleanup)


lower_getattr_generic(_Reference)(_read_field)
unbox(_Reference)(_store_fields)

"""Numba's decorators, set up for kernels that allocate nothing and whose cache is never stale."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.imputils import impl_ret_borrowed, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, models, register_model, typeof_impl, unbox

from guesslab._base.fingerprint import code_hash
from guesslab._base.folders import cache_lock, user_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Callers own all memory, so reference counting would only cost time, at compilation too.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba compiles under one lock, and takes it after ours on a kernel's files. With this one before both, a thread
# cannot hold the files of a kernel that another thread, inside Numba's lock, needs for a kernel that calls it.
_COMPILING = threading.RLock()

# Inside a kernel these widen a value, and hide a constant that Numba would compile a further copy for.
as_int = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)
Fields = TypeVar("Fields", bound=type[tuple[Any, ...]])


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    """A helper's code. Numba would optimise it and make machine code of it, and do both again in each caller."""

    def _optimize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


_HELPER_OPTIONS = {"no_cpython_wrapper": True, "pipeline_class": _HelperCompiler, **_OPTIONS}


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(**_HELPER_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    return cast(Function, numba.njit(forceinline=True, **_HELPER_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code in the user's cache."""
    # Numba would overlook an edit to a helper in another file, so the folder's name covers them all.
    folder = user_cache() / "kernels" / code_hash(function.__module__)[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").touch()
    except OSError:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual
    _guard(dispatcher, folder, function.__name__)
    return cast(Function, dispatcher)


def _guard(dispatcher: Any, folder: Path, name: str) -> None:
    """A job waits for one that compiles the same signature, and for any that reads or writes the kernel's files.

    Two that saved at once would mix up Numba's index, and a cut file would stay cut.
    """
    cache, compile_for = dispatcher._cache, dispatcher.compile
    save = cache.save_overload
    holding_files = partial(cache_lock, folder / f"{name}.lock", f"store {name}")

    def guarded_load(*arguments: Any) -> Any:
        with holding_files():
            try:
                # load_overload would first import all that Numba needs to compile: a third of a short job's time.
                return cache._load_overload(*arguments)
            except (EOFError, pickle.UnpicklingError):
                return cache.flush()

    def guarded_save(*arguments: Any) -> None:
        with holding_files():
            save(*arguments)

    def guarded_compile(signature: Any) -> Any:
        digest = hashlib.sha256(str(signature).encode()).hexdigest()[:16]
        with _COMPILING, cache_lock(folder / f"{name}-{digest}.lock", f"compile {name}"):
            return compile_for(signature)

    cache.load_overload, cache.save_overload, dispatcher.compile = guarded_load, guarded_save, guarded_compile


class _Reference(types.Type):  # type: ignore[misc]
    """A named tuple that kernels get as one pointer.

    Numba would pass every field of every array in it, hundreds for a search's state, at each call. Writing and
    optimising that code is most of the time that it takes to compile.
    """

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

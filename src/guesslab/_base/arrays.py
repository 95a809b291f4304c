"""The array type of signatures. Each function's docstring gives shapes and meanings."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

"""Prints stylonet/__init__.pyi, which shows the public names and their options to editors."""

import inspect
import re
import subprocess
import sys
import textwrap

import stylonet

imports, definitions = set(), []
for name in stylonet.__all__:
    value = getattr(stylonet, name)
    if "__signature__" not in vars(value):
        imports.add(f"from {value.__module__} import {name} as {name}")
        continue
    signature = re.sub(r"'(pandas\.\w+)'", r"\1", str(inspect.signature(value)))
    signature = signature.replace("NoneType", "None")
    for module, kind in re.findall(r"(?<![\w'])([a-z][\w.]*)\.([A-Z]\w*)", signature):
        imports.add(f"from {module} import {kind}" + f" as {kind}" * (kind in stylonet.__all__))
        signature = signature.replace(f"{module}.{kind}", kind)
    about = textwrap.indent(f'{"r" * (chr(92) in value.__doc__)}"""{value.__doc__}\n"""', "    ")
    definitions.append(f"def {name}{signature}:\n{about}")

stub = f"""# Made by .ci/api_stub.py.
# ruff: noqa: E501
from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, Optional, Union
{chr(10).join(sorted(imports))}

__all__ = {stylonet.__all__}
__version__: str
ANALYSES: tuple[str, ...]

{chr(10).join(definitions)}
"""
for tidy in (["check", "--quiet", "--fix-only"], ["format"]):
    ruff = [sys.executable, "-m", "ruff", *tidy, "--stdin-filename", "stylonet/__init__.pyi"]
    stub = subprocess.check_output(ruff, input=stub, encoding="utf-8")
print(stub, end="")

"""One script is run twice: it compiles at first, and then reads Numba's cache."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import sys, zlib
import numpy as np
from stylonet.numerics.kernels.pairs import fill_matrices

vectors, out = np.random.default_rng(0).random((20, 300)), np.zeros((3, 20, 20))
fill_matrices(vectors, 0, 20, np.array([37, 100, 300]), 0, out)
print(zlib.crc32(out), fill_matrices.stats.cache_hits.total(), "numba.np.linalg" in sys.modules)
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("compiled"))}
    command = [sys.executable, "-c", SCRIPT]
    return [subprocess.check_output(command, env=environment, text=True).split() for _ in range(2)]


def test_a_first_run_gives_the_same_bits_as_later_ones(runs):
    assert runs[0][0] == runs[1][0]


def test_a_cached_kernel_loads_without_the_compiler(runs):
    # This fails if Numba renames or changes a private part that our cache relies on.
    assert [run[1:] for run in runs] == [["0", "True"], ["1", "False"]]

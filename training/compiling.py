"""`self_play.cu` as a library, for the GPU or for the processor."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROW = 232  # a suit's inputs, padded
FACTS = 74  # that the losses get of each decision
_FOR_GPU = "nvcc -O3 -std=c++17 --extended-lambda -arch=native -shared -Xcompiler -fPIC"
_FOR_PROCESSOR = "g++ -O2 -std=c++17 -x c++ -shared -fPIC"


@cache
def self_play(for_gpu: bool) -> ctypes.CDLL:
    compiler = (_FOR_GPU if for_gpu else _FOR_PROCESSOR).split()
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("self_play.cu"), Path(folder, "self_play.so")
        subprocess.run([*compiler, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))

"""Files of fitted weights: a line that says what they are, then their bytes."""

from os import PathLike
from os.path import dirname, join
from zlib import crc32

Folder = PathLike[str] | None

_FOLDER = join(dirname(__file__), "weights")


def _stamp(weights: bytes) -> bytes:
    return b"manille-weights format=1 size=%d crc32=%08x " % (len(weights), crc32(weights))


def write_weights(name: str, weights: bytes, made_by: str, folder: Folder = None) -> None:
    with open(join(folder or _FOLDER, f"{name}.bin"), "wb") as file:
        file.write(_stamp(weights) + f"made-by={made_by}\n".encode() + weights)


def read_weights(name: str, folder: Folder = None) -> bytes:
    with open(join(folder or _FOLDER, f"{name}.bin"), "rb") as file:
        header, weights = file.readline(), file.read()
    if not header.startswith(_stamp(weights)):
        raise RuntimeError(f"the weights in {file.name} are damaged: install the package again")
    return weights

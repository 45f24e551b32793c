"""A network's file: ONNX in bzip2, with weights rounded to 16 bits. OpenCV 4.6 cannot read a 16-bit type."""

import bz2
from pathlib import Path

import numpy as np
import onnx


def read(path: Path) -> onnx.ModelProto:
    return onnx.load_from_string(bz2.decompress(path.read_bytes()))


def write(network: onnx.ModelProto, path: Path) -> None:
    for each in network.graph.initializer:
        if len(each.dims) > 1:
            bits = onnx.numpy_helper.to_array(each).view(np.uint32)
            each.raw_data = ((bits + 0x8000) & 0xFFFF0000).tobytes()
    path.write_bytes(bz2.compress(network.SerializeToString()))

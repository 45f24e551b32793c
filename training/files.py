"""A network's file: ONNX in bzip2, with weights rounded so that they pack well. OpenCV 4.6 has no 16-bit type."""

import bz2
from pathlib import Path

import numpy as np
import onnx

from vision.networks import Array

_STEPS = 128  # at least so many in a row's usual weight


def write(network: onnx.ModelProto, path: Path) -> None:
    for each in network.graph.initializer:
        if len(each.dims) > 1:
            each.raw_data = _rounded(onnx.numpy_helper.to_array(each).reshape(each.dims[0], -1)).tobytes()
    path.write_bytes(bz2.compress(network.SerializeToString()))


def _rounded(rows: Array) -> Array:
    """To 16 bits, and small weights to fewer: their last digits count for nothing beside the rest of their row."""
    usual = np.sqrt((rows * rows).mean(axis=1, keepdims=True)) + 1e-12
    step = np.exp2(np.floor(np.log2(usual / _STEPS)))
    bits = (np.round(rows / step) * step + 0).astype(np.float32).view(np.uint32)  # adding 0 turns -0 into 0
    return np.asarray((bits + 0x8000) & 0xFFFF0000, np.uint32)

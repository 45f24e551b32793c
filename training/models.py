"""The networks, built only from layers that OpenCV 4.6 can run."""

import io
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training import files
from vision.networks import COUNTER_OUTPUTS, CROP_SIDE, FACE_SIDE, HINTS, JUDGE_OUTPUTS


def _conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """For each cell of 8 pixels: a top face's score and its size in each quarter of the cell, then a hand's score."""

    def __init__(self, fine: int, near: int, far: int) -> None:
        """The arguments are the widths of its stages."""
        super().__init__()
        self.near = nn.Sequential(_conv(12, 16, 2), _conv(16, fine, 3, 2), _conv(fine, near, 3, 2), _conv(near, near))
        self.far = nn.Sequential(_conv(near, far, 3, 2), _conv(far, far), _conv(far, far), _conv(far, near, 1))
        self.up = nn.Upsample(scale_factor=2)
        self.mix = _conv(near, near)
        self.head = nn.Conv2d(near, 9, 1)
        self.head.bias.data = torch.tensor([-4.0] * 4 + [0.0] * 4 + [-3.0])

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(self.mix(near + self.up(self.far(near))))


class Judge(nn.Module):
    """For a crop of 40 or 48 pixels round one candidate: by default, the outputs that `vision.networks` names."""

    def __init__(self, widths: tuple[int, ...], hints: int = HINTS, outputs: int = JUDGE_OUTPUTS) -> None:
        """`widths` are those of its five stages."""
        super().__init__()
        first, fine, coarse, last, hidden = widths
        self.body = nn.Sequential(
            _conv(12 + hints, first, 2),
            _conv(first, fine, 3, 2),
            _conv(fine, fine),
            _conv(fine, fine),
            _conv(fine, coarse, 3, 2),
            _conv(coarse, coarse),
            _conv(coarse, coarse),
            _conv(coarse, last, 3, 2),
            nn.Flatten(),
            nn.Linear(last * 3 * 3, hidden, bias=False),
            nn.BatchNorm1d(hidden),
            nn.ReLU(inplace=True),
            nn.Linear(hidden, outputs),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.body(crops)


# On x86, OpenCV 5 runs a layer twice as fast if its width is a multiple of 16.
MODELS = {
    "finder": lambda: Finder(24, 40, 56),
    "judge": lambda: Judge((24, 32, 64, 96, 160)),
    "expert": lambda: Judge((32, 48, 96, 128, 160)),
    "counter": lambda: Judge((32, 32, 64, 64, 64), hints=0, outputs=COUNTER_OUTPUTS),
}


def _export(model: nn.Module, sample: Tensor, path: Path) -> None:
    finder, whole = isinstance(model, Finder), io.BytesIO()
    torch.onnx.export(
        model.eval(),
        (sample,),
        whole,
        input_names=["input"],
        dynamic_axes={"input": {2: "height", 3: "width"} if finder else {0: "crops"}},
        opset_version=11,
        dynamo=False,
    )
    files.write(onnx.load_from_string(whole.getvalue()), path)


def load(name: str, checkpoint: Path | None) -> nn.Module:
    """The named network, with a checkpoint's weights or with random ones."""
    model = MODELS[name]()
    if checkpoint:
        model.load_state_dict(torch.load(checkpoint))
    return model


def save(name: str, model: nn.Module, folder: Path) -> None:
    """NAME.pt, to train on from, and NAME.onnx.bz2, which the reader runs."""
    state = {key: each.half() if each.ndim > 1 else each for key, each in model.state_dict().items()}
    torch.save(state, checkpoint := folder / f"{name}.pt")
    side = (FACE_SIDE if name == "counter" else CROP_SIDE) // 2 + 1
    sample = torch.zeros(1, next(model.parameters()).shape[1], side, side)
    _export(load(name, checkpoint), sample, folder / f"{name}.onnx.bz2")

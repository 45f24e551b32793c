"""The two networks, built only from layers that OpenCV 4.6 can run."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision._networks import CROP, JUDGE_OUTPUTS


def _conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """For each cell of 8 pixels: a top face's score and its size in each quarter of the cell, then a hand's score."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_conv(3, 16, 4, 2), _conv(16, 24, 3, 2), _conv(24, 40, 3, 2), _conv(40, 40))
        self.far = nn.Sequential(_conv(40, 56, 3, 2), _conv(56, 56), _conv(56, 56), _conv(56, 40, 1))
        self.up = nn.Upsample(scale_factor=2)
        self.mix = _conv(40, 40)
        self.head = nn.Conv2d(40, 9, 1)
        self.head.bias.data = torch.tensor([-4.0] * 4 + [0.0] * 4 + [-3.0])

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(self.mix(near + self.up(self.far(near))))


class Judge(nn.Module):
    """For a crop round one candidate: the outputs that `vision._networks` names."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 4, 2),
            _conv(24, 32, 3, 2),
            _conv(32, 32),
            _conv(32, 32),
            _conv(32, 64, 3, 2),
            _conv(64, 64),
            _conv(64, 64),
            _conv(64, 96, 3, 2),
            nn.Flatten(),
            nn.Linear(96 * (CROP // 16) ** 2, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, JUDGE_OUTPUTS),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.body(crops)


def export(model: nn.Module, path: Path) -> None:
    finder = isinstance(model, Finder)
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, 3, CROP, CROP),),
        path,
        input_names=["input"],
        dynamic_axes={"input": {2: "height", 3: "width"} if finder else {0: "crops"}},
        opset_version=11,
        dynamo=False,
    )

"""The two networks, built only from layers that OpenCV 4.6 can run."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from vision._networks import CROP, JUDGE_OUTPUTS

_USUAL_WEIGHT = 0.13  # where the optimiser's steps and its decay balance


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
        self.near = nn.Sequential(_conv(12, 16, 2), _conv(16, 24, 3, 2), _conv(24, 40, 3, 2), _conv(40, 40))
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
            _conv(12, 24, 2),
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
        (torch.zeros(1, 12, CROP // 2 + 1, CROP // 2 + 1),),
        path,
        input_names=["input"],
        dynamic_axes={"input": {2: "height", 3: "width"} if finder else {0: "crops"}},
        opset_version=11,
        dynamo=False,
    )


@torch.no_grad()
def restore(model: nn.Module, path: Path, batch: Tensor) -> None:
    """Take an exported network's weights. Export folds each norm into its convolution; a batch parts them again."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    model.load_state_dict(stored, strict=False)
    layers = list(model.modules())
    nodes = [node for node in graph.node if node.op_type in ("Conv", "MatMul")]
    folded = [n for n, layer in enumerate(layers) if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is None]
    shifts = {}
    for n, node in zip(folded, nodes, strict=False):
        weights = stored[node.input[1]]
        if node.op_type == "MatMul":
            layers[n].weight.copy_(weights.T)
        else:
            scale = weights.flatten(1).std(1) / _USUAL_WEIGHT + 1e-9
            layers[n].weight.copy_(weights / scale[:, None, None, None])
            shifts[layers[n + 1]] = scale, stored[node.input[2]]

    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        (scale, shift), (variance, mean) = shifts[norm], torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(scale * mean + shift)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in shifts]
    model.eval()(batch)
    model.train()
    for hook in hooks:
        hook.remove()

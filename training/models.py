"""The networks, built only from layers that OpenCV 4.6 can run."""

import io
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training import files
from vision.networks import HINTS, JUDGE_OUTPUTS, SYMBOL

_USUAL_WEIGHT = 0.13  # where the optimiser's steps and its decay balance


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
    """For a crop of 34 to 48 pixels round one candidate: by default, the outputs that `vision._networks` names."""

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
    "scout": lambda: Finder(32, 32, 48),
    "judge": lambda: Judge((24, 32, 64, 96, 160)),
    "clerk": lambda: Judge((16, 32, 48, 64, 96)),
    "expert": lambda: Judge((32, 48, 96, 128, 160)),
    "counter": lambda: Judge((32, 32, 64, 64, 64), hints=0, outputs=SYMBOL),
}


def export(model: nn.Module, sample: Tensor, path: Path) -> None:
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


def _inherit(own: Tensor, stored: Tensor) -> None:
    """Copy into the corner of a tensor that may be larger. The old outputs ignore any new inputs at first."""
    if own.ndim > 1:
        own[: len(stored)] = 0
    own[tuple(slice(side) for side in stored.shape)] = stored


@torch.no_grad()
def restore(model: nn.Module, path: Path, batch: Tensor) -> None:
    """Take the weights of an exported network, which may be narrower.

    Export folds each norm into its convolution; a batch parts them again.
    """
    graph = files.read(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    model.load_state_dict(stored, strict=False)
    layers = list(model.modules())
    nodes = [node for node in graph.node if node.op_type in ("Conv", "MatMul")]
    folded = [n for n, layer in enumerate(layers) if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is None]
    shifts = {}
    for n, node in zip(folded, nodes, strict=False):
        weights = stored[node.input[1]]
        layers[n].weight.normal_(0, _USUAL_WEIGHT)
        if node.op_type == "MatMul":
            _inherit(layers[n].weight, weights.T)
        else:
            scale = weights.flatten(1).std(1) / _USUAL_WEIGHT + 1e-9
            _inherit(layers[n].weight, weights / scale[:, None, None, None])
            shifts[layers[n + 1]] = scale, stored[node.input[2]]

    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        (scale, shift), (variance, mean) = shifts[norm], torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        old = slice(len(scale))
        norm.weight[old] = scale * (variance[old] + norm.eps).sqrt()
        norm.bias[old] = scale * mean[old] + shift
        norm.weight[old.stop :] = norm.weight[old].median()

    hooks = [norm.register_forward_pre_hook(unfold) for norm in shifts]
    model.eval()(batch)
    model.train()
    for hook in hooks:
        hook.remove()

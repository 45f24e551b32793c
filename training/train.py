"""Train one network on generated pictures: `python -m training.train NAME FOLDER`."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.optim.lr_scheduler import OneCycleLR
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training import crops, faces, models, windows
from training.pictures import Pictures
from training.revision import Revision
from vision import networks as layout

Losses = tuple[dict[str, Tensor], Tensor]  # the parts of a batch's loss, and how badly each example went


def finder_losses(out: Tensor, maps: Tensor, hands: Tensor) -> Losses:
    score, size = F.pixel_shuffle(out[:, :8], 2).unbind(1)
    heat, weight, sizes, sized = maps.unbind(1)
    focal = F.binary_cross_entropy_with_logits(score, heat, reduction="none") * (score.sigmoid() - heat).abs() ** 1.5
    parts = {
        "faces": 4 * (focal * weight).sum() / (heat.sum() + 1),
        "sizes": 2 * ((size - sizes).abs() * sized).sum() / (sized.sum() + 1),
        "hands": 4 * F.binary_cross_entropy_with_logits(out[:, 8:], hands, pos_weight=torch.tensor(0.5)),
    }
    return parts, 0.4 * (focal * weight).amax((1, 2))  # not hands: the hard ones look like any smooth floor


def judge_losses(out: Tensor, answers: Tensor) -> Losses:
    kind, cocked, moving, visible, colour, framed = answers[:, :6].unbind(1)
    die = (kind > 0).float()
    clear = die * (1 - moving) * (visible > 0.8)
    plain = clear * framed
    odds = out[:, layout.KIND].log_softmax(1)
    exact = plain * (1 - 0.6 * cocked) + (1 - die)
    misread = exact * F.nll_loss(odds, kind.long(), reduction="none") - (1 - exact) * odds[:, 1:].logsumexp(1)
    flaws = torch.stack([cocked, moving, (visible < 0.8).float()], 1)
    clear_cut = torch.stack([1.5 * clear, die, 0.7 * die * (1 - moving) * ((visible < 0.7) | (visible > 0.9))], 1)
    flawed = (F.binary_cross_entropy_with_logits(out[:, layout.FLAWS], flaws, reduction="none") * clear_cut).sum(1)
    named = F.cross_entropy(out[:, layout.COLOUR], colour.long(), ignore_index=-1, reduction="none")
    misplaced = F.smooth_l1_loss(out[:, layout.OFFSET.start :], answers[:, 6:], beta=0.03, reduction="none")
    misplaced = misplaced @ torch.tensor([1, 1, 1, 1, 1, 1.8, 1.8])  # the lean matters most: it tells a cocked die
    parts = {
        "kind": misread.mean(),
        "flaws": 0.7 * flawed.mean(),
        "colour": 0.6 * (named * plain).mean(),
        "place": 0.9 * (misplaced * die * (0.1 + 0.9 * plain)).mean(),
    }
    harm = (misread + 0.7 * flawed) * (1 + die * (1 - plain + cocked))  # a missed flaw is a wrong roll
    return parts, harm + 0.15 * named * plain


def counter_losses(out: Tensor, kinds: Tensor) -> Losses:
    misread = F.cross_entropy(out, kinds - 1, reduction="none")
    return {"kind": misread.mean()}, misread


@click.command()
@click.argument("name", type=click.Choice(list(models.MODELS)))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--steps", default=10_000, help="How many batches to learn from.")
@click.option("--rate", default=2e-3, help="The highest learning rate.")
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="A checkpoint; else random weights.")
@click.option("--decoys", default=0, help="Search this many pictures for the installed finder's mistakes first.")
@click.option("--seed", default=0)
def main(name: str, folder: Path, steps: int, rate: float, start: Path | None, decoys: int, seed: int) -> None:
    """Writes NAME.onnx.bz2, which belongs in vision/, and the checkpoint NAME.pt into FOLDER."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    model, data, revision = models.load(name, start), Pictures(folder), Revision(rng)
    if name == "finder":
        losses, stream = finder_losses, windows.stream(rng, data, revision)
    elif name == "counter":
        losses, stream = counter_losses, faces.stream(rng, data, revision)
    else:
        losses, stream = judge_losses, crops.stream(rng, data, revision, decoys)
    model = model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    schedule = OneCycleLR(optimiser, rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False)
    mean, recent = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True), []
    for step, (chosen, batch) in zip(range(1, steps + 1), stream, strict=False):
        inputs, *answers = map(torch.from_numpy, batch)
        parts, each = losses(model(inputs.contiguous(memory_format=torch.channels_last)), *answers)
        revision.note(chosen, each.detach().numpy())
        optimiser.zero_grad()
        sum(parts.values()).backward()
        optimiser.step()
        schedule.step()
        mean.update_parameters(model)
        recent.append([part.item() for part in parts.values()])
        if step % 1000 == 0 or step == steps:
            print(step, dict(zip(parts, np.mean(recent, 0).round(4).tolist(), strict=True)), flush=True)
            recent.clear()
            models.save(name, mean.module, folder)


if __name__ == "__main__":
    main()

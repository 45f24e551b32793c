"""Train one network on generated pictures: `python -m training.train NAME FOLDER`."""

import time
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from training import crops, faces, models, windows
from training.optimiser import Optimiser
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


def imitation(out: Tensor, taught: Tensor) -> Tensor:
    """How far the scout's scores of faces and of hands are from the finder's."""
    wanted = taught.sigmoid()
    own, least = (F.binary_cross_entropy_with_logits(each, wanted, reduction="none") for each in (out, taught))
    return 40 * (own - least)[:, :4].mean() + 3 * (own - least)[:, 8].mean()


def installed_finder(batch: Tensor) -> torch.nn.Module:
    finder = models.MODELS["finder"]()
    models.restore(finder, Path(layout.__file__).with_name("finder.onnx.bz2"), batch)
    return finder.eval().requires_grad_(False).to(memory_format=torch.channels_last)


@click.command()
@click.argument("name", type=click.Choice(list(models.MODELS)))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", default=30.0, help="How long to train.")
@click.option("--rate", default=4e-3, help="The highest learning rate.")
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from this network.")
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a processor that has it, and slow on others.")
@click.option("--decoys", default=0, help="Search this many pictures for the finder's mistakes first.")
@click.option("--seed", default=0)
def main(
    name: str, folder: Path, minutes: float, rate: float, resume: Path | None, bfloat16: bool, decoys: int, seed: int
) -> None:
    """Writes FOLDER/NAME.onnx.bz2, which belongs in vision/."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    model, data, revision = models.MODELS[name](), Pictures(folder), Revision(rng)
    if name in windows.EDGES:
        losses, stream = finder_losses, windows.stream(rng, data, revision, windows.EDGES[name])
    elif name == "counter":
        losses, stream = counter_losses, faces.stream(rng, data, revision)
    else:
        losses, stream = judge_losses, crops.stream(rng, data, revision, decoys, name)
    _, (first, *_) = next(stream)
    if resume:
        models.restore(model, resume, torch.from_numpy(first))
    teacher = installed_finder(torch.from_numpy(first)) if name == "scout" else None
    model = model.to(memory_format=torch.channels_last)
    mean = torch.optim.swa_utils.AveragedModel(
        model, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.98), use_buffers=True
    )
    optimiser = Optimiser(model)
    start, step, done, recent = time.monotonic(), 0, 0.0, []
    while done < 1:
        step, done = step + 1, (time.monotonic() - start) / (60 * minutes)
        chosen, batch = next(stream)
        inputs, *answers = map(torch.from_numpy, batch)
        inputs = inputs.contiguous(memory_format=torch.channels_last)
        with torch.autocast("cpu", enabled=bfloat16):
            out, taught = model(inputs), teacher and teacher(inputs)
        parts, each = losses(out.float(), *answers)
        if teacher:
            parts["imitation"] = imitation(out.float(), taught.float())
        revision.note(chosen, each.detach().numpy())
        model.zero_grad()
        sum(parts.values()).backward()
        with torch.autocast("cpu", enabled=bfloat16):
            optimiser.step(rate * min(1, step / 100) * max(0.01, 1 - done))
        recent.append([part.item() for part in parts.values()])
        if step % 8 == 0:
            mean.update_parameters(model)
        if step % 2000 == 0 or done >= 1:
            print(
                f"{done:4.0%} {step * len(inputs)}",
                dict(zip(parts, np.mean(recent, 0).round(4).tolist(), strict=True)),
                flush=True,
            )
            recent.clear()
            models.export(mean.module, inputs[:1], folder / f"{name}.onnx.bz2")


if __name__ == "__main__":
    main()

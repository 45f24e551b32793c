"""Train one network on generated pictures: `python -m training.train finder|judge FOLDER`."""

import time
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from training import batches, models
from training.optimiser import Optimiser
from vision import _networks as layout
from vision._finder import candidates


def finder_losses(out: Tensor, maps: Tensor, hands: Tensor) -> dict[str, Tensor]:
    score, size = F.pixel_shuffle(out[:, :8], 2).unbind(1)
    heat, weight, sizes, sized = maps.unbind(1)
    focal = F.binary_cross_entropy_with_logits(score, heat, reduction="none") * (score.sigmoid() - heat).abs() ** 1.5
    return {
        "faces": 4 * (focal * weight).sum() / (heat.sum() + 1),
        "sizes": 2 * ((size - sizes).abs() * sized).sum() / (sized.sum() + 1),
        "hands": 3 * F.binary_cross_entropy_with_logits(out[:, 8:], hands),
    }


def judge_losses(out: Tensor, answers: Tensor) -> dict[str, Tensor]:
    kind, cocked, moving, visible, colour = answers[:, :5].unbind(1)
    die = (kind > 0).float()
    plain = die * (1 - moving) * (visible > 0.8)
    odds = out[:, layout.KIND].log_softmax(1)
    exact = plain * (1 - 0.6 * cocked) + (1 - die)
    flaws = torch.stack([cocked, moving, (visible < 0.8).float()], 1)
    clear_cut = torch.stack([plain, die, die * (1 - moving) * ((visible < 0.7) | (visible > 0.9))], 1)
    flawed = F.binary_cross_entropy_with_logits(out[:, layout.FLAWS], flaws, reduction="none")
    named = F.cross_entropy(out[:, layout.COLOUR], colour.long(), ignore_index=-1, reduction="none")
    misplaced = F.smooth_l1_loss(out[:, layout.OFFSET.start :], answers[:, 5:], beta=0.03, reduction="none")
    misplaced = misplaced @ torch.tensor([1, 1, 1, 1, 1, 1.8, 1.8])  # the lean matters most: it tells a cocked die
    return {
        "kind": (
            exact * F.nll_loss(odds, kind.long(), reduction="none") - (1 - exact) * odds[:, 1:].logsumexp(1)
        ).mean(),
        "flaws": 0.7 * (flawed * clear_cut).sum(1).mean(),
        "colour": 0.2 * (named * plain).mean(),
        "place": 0.8 * (misplaced * die * (0.15 + 0.85 * plain)).mean(),
    }


def find_decoys(data: batches.Pictures, rng: np.random.Generator, pictures: int) -> None:
    """Collect the places where the installed finder sees a die that is not there, for the judge to learn."""
    for n in rng.permutation(len(data.pictures))[:pictures].tolist():
        for spot in candidates(data.pictures[n], float(np.exp(rng.uniform(-1.6, 0.1))), least=0.12)[0]:
            if batches.is_decoy(data, n, np.array([spot.x, spot.y]), spot.size):
                data.decoys.append((n, spot.x, spot.y, spot.size))


@click.command()
@click.argument("name", type=click.Choice(["finder", "judge"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", default=30.0, help="How long to train.")
@click.option("--rate", default=4e-3, help="The highest learning rate.")
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from this ONNX file.")
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a processor that has it, and slow on others.")
@click.option("--decoys", default=0, help="Search this many pictures for the finder's mistakes first.")
@click.option("--seed", default=0)
def main(
    name: str, folder: Path, minutes: float, rate: float, resume: Path | None, bfloat16: bool, decoys: int, seed: int
) -> None:
    """Writes FOLDER/NAME.onnx, which belongs in vision/."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, data = np.random.default_rng(seed), batches.Pictures(folder)
    if decoys:
        find_decoys(data, rng, decoys)
    model, losses = (models.Finder(), finder_losses) if name == "finder" else (models.Judge(), judge_losses)
    stream = ([layout.packed(inputs), *answers] for inputs, *answers in batches.stream(rng, data, name))
    if resume:
        models.restore(model, resume, torch.from_numpy(next(stream)[0]))
    model = model.to(memory_format=torch.channels_last)
    mean = torch.optim.swa_utils.AveragedModel(
        model, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.98), use_buffers=True
    )
    optimiser = Optimiser(model)
    start, step, done, recent = time.monotonic(), 0, 0.0, []
    while done < 1:
        step, done = step + 1, (time.monotonic() - start) / (60 * minutes)
        inputs, *answers = map(torch.from_numpy, next(stream))
        with torch.autocast("cpu", enabled=bfloat16):
            out = model(inputs.contiguous(memory_format=torch.channels_last))
        parts = losses(out.float(), *answers)
        model.zero_grad()
        sum(parts.values()).backward()
        optimiser.step(rate * min(1, step / 100) * max(0.01, 1 - done))
        recent.append([part.item() for part in parts.values()])
        if step % 8 == 0:
            mean.update_parameters(model)
        if step % 750 == 0 or done >= 1:
            print(
                f"{done:4.0%} {step * len(inputs)}",
                dict(zip(parts, np.mean(recent, 0).round(4).tolist(), strict=True)),
                flush=True,
            )
            recent.clear()
            models.export(mean.module, folder / f"{name}.onnx")


if __name__ == "__main__":
    main()

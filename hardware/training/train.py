"""Trains one network on rendered shards, and writes it as ONNX. Needs PyTorch and onnx."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from bodyparts.vision.pixels import CROP, KINDS, Array, Kind
from training.batches import Scenes, classifier_batch, examples, finder_batch
from training.muon import Muon

Forward = Callable[[Array], Tensor]
Loss = Callable[[Forward], Tensor]


class Recipe(NamedTuple):
    build: Callable[[], nn.Module]
    loss: Callable[[Any, Generator], Loss]
    side: int  # of its pictures
    any_size: bool = False


def layer(before: int, after: int, stride: int = 1, dilation: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, features: Tensor) -> Tensor:
        added: Tensor = features + self.inner(features)
        return added


def finder() -> nn.Module:
    """For each cell: die, offset x and y, log width, and hand."""
    head = nn.Conv2d(32, 5, 1)
    head.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0, -3]))
    widening = [Residual(layer(32, 32, dilation=dilation)) for dilation in (1, 2, 3, 1)]
    return nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), *widening, head)


def classifier() -> nn.Module:
    """A score for each kind, then the tilt."""
    return nn.Sequential(
        *(layer(3, 32, 2, size=5), layer(32, 32)),
        *(layer(32, 64, 2), Residual(layer(64, 64))),
        *(layer(64, 64, 2), Residual(layer(64, 64)), Residual(layer(64, 64))),
        layer(64, 96, 2),
        *(nn.Conv2d(96, 128, 3, bias=False), nn.BatchNorm2d(128), nn.ReLU()),
        nn.Conv2d(128, KINDS + 2, 1),
    )


def finder_error(forward: Forward, inputs: Array, targets: Array) -> Tensor:
    maps, wanted = forward(inputs), torch.from_numpy(targets)
    die, weight = wanted[:, 0], wanted[:, 1]
    found = functional.binary_cross_entropy_with_logits(maps[:, 0], die, weight * (1 + die))
    placed = (maps[:, 1:4] - wanted[:, 2:5]).abs() * torch.tensor([1, 1, 3])[:, None, None]
    hand = functional.binary_cross_entropy_with_logits(maps[:, 4], wanted[:, 5])
    return 20 * found + (placed.sum(1) * die * weight).sum() / (die.sum() + 1) + 4 * hand


def finder_loss(scenes: Scenes, rng: Generator) -> Loss:
    return lambda forward: finder_error(forward, *finder_batch(scenes, rng, 16))


def classifier_loss(scenes: Scenes, rng: Generator) -> Loss:
    # Dice that went badly last time come round more often.
    rows = examples(scenes)
    trouble = np.ones(len(rows))

    def loss(forward: Forward) -> Tensor:
        pool = rng.integers(len(trouble), size=2000)
        picks = rng.choice(pool, 118, replace=False, p=trouble[pool] / trouble[pool].sum())
        inputs, answers, tilts = classifier_batch(scenes, rng, 128, rows[picks])
        output, fair = forward(inputs).flatten(1), torch.from_numpy(answers)
        # Any fair answer will do: a borderline die may be read or refused, but never misread.
        named = -output[:, :KINDS].log_softmax(1).masked_fill(~fair, -torch.inf).logsumexp(1)
        trouble[picks] = 0.15 + named[: len(picks)].detach().clamp(max=0.5).numpy()
        tilted = functional.smooth_l1_loss(output[:, KINDS:], torch.from_numpy(tilts), reduction="none", beta=0.05)
        return named.mean() + 1.5 * (tilted.sum(1) * fair[:, 1 : Kind.COCKED].any(1)).mean()

    return loss


def train(network: nn.Module, loss: Loss, steps: range, rate: float, bfloat16: bool) -> Iterator[int]:
    """Yields the step's number whenever it is time for a checkpoint."""

    def forward(inputs: Array) -> Tensor:
        with torch.autocast("cpu", enabled=bfloat16):
            output: Tensor = network(torch.as_tensor(inputs).contiguous(memory_format=torch.channels_last))
        return output.float()

    *filters, head = (weights for weights in network.parameters() if weights.ndim == 4)
    others = [head, *(weights for weights in network.parameters() if weights.ndim == 1)]
    muon, adam = Muon(filters), torch.optim.Adam(others, fused=True)
    losses: list[float] = []
    for step in steps:
        pace = min((step - steps.start + 1) / 100, 1, 1.3 * (1 - step / steps.stop))
        network.zero_grad()
        value = loss(forward)
        torch.autograd.backward(value)
        muon.step(rate * pace)
        adam.param_groups[0]["lr"] = 3e-3 * pace
        adam.step()
        losses.append(value.item())
        if step % 1000 == 0 or step == steps[-1]:
            print(f"step {step}: loss {np.mean(losses):.3f}", flush=True)
            losses.clear()
            yield step


def export(network: nn.Module, path: Path, recipe: Recipe) -> None:
    free = {0: "batch", 2: "rows", 3: "columns"} if recipe.any_size else {0: "batch"}
    # The older exporter and opset are what OpenCV 4.6 reads.
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, recipe.side, recipe.side),),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=11,
        dynamo=False,
    )


def main(description: str | None, scenes: Callable[[Path], object], recipes: dict[str, Recipe]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("network", choices=recipes)
    parser.add_argument("shards", type=Path)
    parser.add_argument("onnx", type=Path, help="where to write; a checkpoint goes beside it, as .pt")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.01, help="the share by which a step moves each layer's filters")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--resume", action="store_true", help="carry on from the checkpoint of a run that was cut short"
    )
    parser.add_argument("--bfloat16", action="store_true", help="faster on a processor with AVX-512 BF16, else slower")
    options = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    recipe = recipes[options.network]
    network = recipe.build()
    nn.utils.convert_conv2d_weight_memory_format(network, torch.channels_last)
    checkpoint, done = options.onnx.with_suffix(".pt"), 0
    if options.resume:
        done, weights = torch.load(checkpoint)
        network.load_state_dict(weights)
    rng, steps = np.random.default_rng([options.seed, done]), range(done + 1, options.steps + 1)
    for step in train(network, recipe.loss(scenes(options.shards), rng), steps, options.rate, options.bfloat16):
        torch.save((step, network.state_dict()), checkpoint)
    export(network, options.onnx, recipe)


if __name__ == "__main__":
    recipes = {
        "finder": Recipe(finder, finder_loss, CROP, any_size=True),
        "classifier": Recipe(classifier, classifier_loss, CROP),
    }
    main(__doc__, Scenes, recipes)

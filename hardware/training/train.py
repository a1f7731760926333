"""Trains one network on rendered shards, and writes it as ONNX. Needs PyTorch and onnx."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bodyparts.vision.pixels import CROP, KINDS, Array, Kind
from training.batches import Scenes, classifier_batch, examples, finder_batch
from training.muon import Muon
from training.picker import Picker

Forward = Callable[[Array], Tensor]
Loss = Callable[[Forward], Tensor]


class Recipe(NamedTuple):
    build: Callable[[], nn.Module]
    loss: Callable[[Any, Picker], Loss]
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


def finder_loss(scenes: Scenes, picker: Picker) -> Loss:
    return lambda forward: finder_error(forward, *finder_batch(scenes, picker.rng, 16))


def classifier_loss(scenes: Scenes, picker: Picker) -> Loss:
    rows = examples(scenes)
    picker.trouble = np.ones(len(rows))

    def loss(forward: Forward) -> Tensor:
        picks = picker.pick(118)
        inputs, answers, tilts = classifier_batch(scenes, picker.rng, 128, rows[picks])
        output, fair = forward(inputs).flatten(1), torch.from_numpy(answers)
        # Any fair answer will do: a borderline die may be read or refused, but never misread.
        named = -output[:, :KINDS].log_softmax(1).masked_fill(~fair, -torch.inf).logsumexp(1)
        picker.trouble[picks] = 0.15 + named[: len(picks)].detach().clamp(max=0.5).numpy()
        tilted = functional.smooth_l1_loss(output[:, KINDS:], torch.from_numpy(tilts), reduction="none", beta=0.05)
        return named.mean() + 1.5 * (tilted.sum(1) * fair[:, 1 : Kind.COCKED].any(1)).mean()

    return loss


class Run:
    """One network's training. Its checkpoint holds all that changes, so a resumed run gives the same weights."""

    def __init__(self, recipe: Recipe, scenes: object, seed: int, bfloat16: bool) -> None:
        torch.manual_seed(seed)
        self.network, self.done, self._bfloat16 = recipe.build(), 0, bfloat16
        nn.utils.convert_conv2d_weight_memory_format(self.network, torch.channels_last)
        *filters, head = (weights for weights in self.network.parameters() if weights.ndim == 4)
        others = [head, *(weights for weights in self.network.parameters() if weights.ndim == 1)]
        self._muon, self._adam = Muon(filters), torch.optim.Adam(others, fused=True)
        self._picker = Picker(np.random.default_rng([seed, 0]))
        self._loss = recipe.loss(scenes, self._picker)

    def _forward(self, inputs: Array) -> Tensor:
        with torch.autocast("cpu", enabled=self._bfloat16):
            output: Tensor = self.network(torch.as_tensor(inputs).contiguous(memory_format=torch.channels_last))
        return output.float()

    def step(self, steps: int, rate: float) -> float:
        """Takes the next of `steps` steps, and gives its loss."""
        self.done += 1
        pace = min(self.done / 100, 1, 1.3 * (1 - self.done / (steps + 1)))
        self.network.zero_grad()
        loss = self._loss(self._forward)
        torch.autograd.backward(loss)
        self._muon.step(rate * pace)
        self._adam.param_groups[0]["lr"] = 3e-3 * pace
        self._adam.step()
        return float(loss.item())

    def save(self, path: Path) -> None:
        picker = (self._picker.rng.bit_generator.state, torch.from_numpy(self._picker.trouble))
        draft = path.with_suffix(".draft")
        torch.save((self.done, self.network.state_dict(), self._muon.momenta, self._adam.state_dict(), picker), draft)
        draft.replace(path)

    def resume(self, path: Path) -> None:
        self.done, weights, self._muon.momenta, adam, (luck, trouble) = torch.load(path)
        self.network.load_state_dict(weights)
        self._adam.load_state_dict(adam)
        self._picker.rng.bit_generator.state, self._picker.trouble = luck, trouble.numpy()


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
    parser.add_argument("--threads", type=int, default=1, help="the count changes the rounding, and so the weights")
    parser.add_argument(
        "--resume", action="store_true", help="carry on from the checkpoint of a run that was cut short"
    )
    parser.add_argument("--bfloat16", action="store_true", help="faster on a processor with AVX-512 BF16, else slower")
    options = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    recipe, checkpoint = recipes[options.network], options.onnx.with_suffix(".pt")
    if options.resume and not checkpoint.exists():
        parser.error(f"there is no {checkpoint} to resume from; the first is written after 1,000 steps")
    run, losses = Run(recipe, scenes(options.shards), options.seed, options.bfloat16), []
    if options.resume:
        run.resume(checkpoint)
    while run.done < options.steps:
        losses.append(run.step(options.steps, options.rate))
        if run.done % 1000 == 0 or run.done == options.steps:
            print(f"step {run.done}: loss {np.mean(losses):.3f}", flush=True)
            losses.clear()
            run.save(checkpoint)
    export(run.network, options.onnx, recipe)


if __name__ == "__main__":
    recipes = {
        "finder": Recipe(finder, finder_loss, CROP, any_size=True),
        "classifier": Recipe(classifier, classifier_loss, CROP),
    }
    main(__doc__, Scenes, recipes)

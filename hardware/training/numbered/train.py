"""Trains one of the networks for numbered dice on rendered shards, and writes it as ONNX. Needs PyTorch and onnx."""

from functools import partial
from importlib.resources import files

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

from bodyparts.vision.numbered.pixels import FACE_ANSWERS, FACE_CROP, MAPS, POSE_CROP, SIDES, Map
from bodyparts.vision.pixels import CROP
from training import train as pipped
from training.numbered.batches import Scenes, face_batch, face_crops, finder_batch, pose_batch
from training.picker import Picker
from training.train import Forward, Loss, Recipe, Residual, layer

BATCH = 96


def finder() -> nn.Module:
    """The finder of pipped dice, with its packaged weights, to be taught further."""
    network = pipped.finder()
    graph = onnx.load_from_string((files("bodyparts.vision") / "weights" / "finder.onnx").read_bytes()).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    saved = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    convolutions = [each for each in network.modules() if isinstance(each, nn.Conv2d)]
    for convolution, (weight, _) in zip(convolutions, saved, strict=True):
        convolution.weight.data = weight
    convolutions[-1].bias = nn.Parameter(saved[-1][1])

    def unfold(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        # The export folded each normalisation into its filters. The first batch shows what it must undo.
        if not norm.num_batches_tracked:
            seen = inputs[0].detach().float()
            norm.weight.data, norm.bias.data = seen.std((0, 2, 3)), seen.mean((0, 2, 3))
            norm.bias.data += bias

    norms = [each for each in network.modules() if isinstance(each, nn.BatchNorm2d)]
    for norm, (_, bias) in zip(norms, saved, strict=False):
        norm.register_forward_pre_hook(partial(unfold, bias))
    return network


def pose() -> nn.Module:
    """A `Map` at each cell."""
    head = nn.Conv2d(48, MAPS, 1)
    head.weight.data *= 0.2
    head.bias = nn.Parameter(torch.tensor([-2.5, -4, 0, 0, 0, 0, -1, 0, 0, -3, *[0] * (MAPS - Map.SHAPE)]))
    coarse = nn.Sequential(
        *(layer(48, 64, 2), Residual(layer(64, 64)), Residual(layer(64, 64)), Residual(layer(64, 64))),
        *(nn.ConvTranspose2d(64, 48, 2, 2, bias=False), nn.BatchNorm2d(48), nn.ReLU()),
    )
    return nn.Sequential(
        layer(3, 32, 2, size=5), layer(32, 48, 2), Residual(layer(48, 48)), Residual(coarse), layer(48, 48), head
    )


def face() -> nn.Module:
    """The scores that all shapes share, each shape's own, and then which way is up, which only speeds the learning."""
    return nn.Sequential(
        *(layer(3, 32, 2, size=5), layer(32, 32)),
        *(layer(32, 64, 2), Residual(layer(64, 64))),
        *(layer(64, 96, 2), Residual(layer(96, 96)), Residual(layer(96, 96))),
        *(nn.Conv2d(96, 128, 4, bias=False), nn.BatchNorm2d(128), nn.ReLU()),
        nn.Conv2d(128, FACE_ANSWERS * (len(SIDES) + 1) + 2, 1),
    )


def finder_loss(scenes: Scenes, picker: Picker) -> Loss:
    return lambda forward: pipped.finder_error(forward, *finder_batch(scenes, picker.rng, 16))


def pose_loss(scenes: Scenes, picker: Picker) -> Loss:
    picker.trouble = np.full(len(scenes.dice), 0.6)
    scales = torch.tensor([8, 8, 5, 5, 3, 2, 2])[:, None]

    def loss(forward: Forward) -> Tensor:
        picks = picker.pick(BATCH - 12)
        inputs, *targets = pose_batch(scenes, picker.rng, BATCH, picks)
        maps, (shapes, wanted, weights) = forward(inputs).flatten(2), map(torch.from_numpy, targets)
        named = functional.cross_entropy(maps[:, Map.SHAPE :].mean(2), shapes, reduction="none")
        picker.trouble[picks] = 0.3 + named[: len(picks)].detach().clamp(max=0.6).numpy()
        marked = functional.binary_cross_entropy_with_logits(maps[:, : Map.SHAPE], wanted, weights, reduction="none")
        measures = np.s_[:, Map.OFFSET : Map.HIDDEN]
        errors = functional.smooth_l1_loss(maps[measures], wanted[measures], reduction="none", beta=0.02)
        measured = (errors * weights[measures] * scales).sum() + marked[:, Map.HIDDEN].sum()
        return named.mean() + 25 * marked[:, : Map.OFFSET].mean() + measured / weights[:, Map.OFFSET].sum()

    return loss


def face_loss(scenes: Scenes, picker: Picker) -> Loss:
    crops = face_crops(scenes)
    picker.trouble, rows = np.full(len(crops), 0.6), torch.arange(BATCH)
    impossible = torch.arange(FACE_ANSWERS) > torch.tensor(SIDES)[:, None]

    def loss(forward: Forward) -> Tensor:
        picks = picker.pick(BATCH)
        inputs, values, up = face_batch(scenes, picker.rng, crops[picks])
        output, shapes = forward(inputs).flatten(1), torch.from_numpy(crops["shape"][picks].astype(np.int64))
        heads = output[:, :-2].view(BATCH, -1, FACE_ANSWERS)
        scores = (heads[:, 0] + heads[rows, shapes + 1]).masked_fill(impossible[shapes], -torch.inf)
        named = functional.cross_entropy(scores, torch.from_numpy(values), reduction="none")
        picker.trouble[picks] = 0.2 + named.detach().clamp(max=0.5).numpy()
        # These numerals look the same upside down.
        upright = torch.from_numpy(~np.isin(values, (0, 1, 8, 10, 11)))
        turned = ((output[:, -2:] - torch.from_numpy(up)) ** 2).sum(1) * upright
        return named.mean() + 0.5 * turned.mean()

    return loss


if __name__ == "__main__":
    recipes = {
        "finder": Recipe(finder, finder_loss, CROP, any_size=True),
        "pose": Recipe(pose, pose_loss, POSE_CROP),
        "face": Recipe(face, face_loss, FACE_CROP),
    }
    pipped.main(__doc__, Scenes, recipes)

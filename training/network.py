"""Convolutional networks, and the files that src/vision/recognise/network.rs reads."""

from dataclasses import dataclass
from io import BytesIO

import torch
from torch import Tensor, nn
from torch.nn import functional

MAGIC = b"RBN1"


@dataclass(frozen=True)
class Plan:
    """One convolution. Pairs are down, then across."""

    outputs: int
    kernel: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (1, 1)
    joins: int | None = None
    """The earlier layer to whose output, of the same size or twice it, this one's is added."""
    pooled: bool = False


def stem(outputs: int) -> Plan:
    return Plan(outputs, (4, 4), (2, 2))


def halving(outputs: int) -> Plan:
    return Plan(outputs, stride=(2, 2))


def pointwise(outputs: int, joins: int | None = None) -> Plan:
    return Plan(outputs, (1, 1), padding=(0, 0), joins=joins)


class Layer(nn.Module):
    def __init__(self, inputs: int, plan: Plan, last: bool) -> None:
        super().__init__()
        self.inputs, self.plan = inputs, plan
        seen = plan.kernel[0] * plan.kernel[1] * inputs
        # A matrix, as Muon and the file want it, and seen as a kernel only to convolve.
        self.weight = nn.Parameter(
            torch.randn(plan.outputs, seen) * (0.1 if last else 1) / seen**0.5
        )
        self.bias = nn.Parameter(torch.zeros(plan.outputs)) if last else None
        self.stored: tuple[Tensor, Tensor] | None = None
        self.norm = None if last else nn.BatchNorm2d(plan.outputs)

    def forward(self, cells: Tensor) -> Tensor:
        plan = self.plan
        kernel = self.weight.view(plan.outputs, *plan.kernel, self.inputs).permute(0, 3, 1, 2)
        cells = functional.conv2d(cells, kernel, self.bias, plan.stride, plan.padding)
        return functional.relu(self.norm(cells), inplace=True) if self.norm else cells

    def header(self) -> bytes:
        plan = self.plan
        joins = 0 if plan.joins is None else plan.joins + 1
        shape = (self.inputs, plan.outputs, *plan.kernel, *plan.stride, *plan.padding)
        return bytes((*shape, self.norm is not None, plan.pooled, joins))

    def read(self, file: BytesIO) -> None:
        """Takes what `to_bytes` wrote. A norm is set, at its first batch, to change nothing."""
        if file.read(len(self.header())) != self.header():
            raise SystemExit("The stored network has another plan. Train it without --resume.")

        def take(count: int, kind: torch.dtype) -> Tensor:
            return torch.frombuffer(bytearray(file.read(count * kind.itemsize)), dtype=kind)

        biases, scales = (take(self.plan.outputs, torch.float32) for _ in range(2))
        levels = take(self.weight.numel(), torch.int8).view(-1, self.plan.outputs)
        folded = (levels * scales).T.contiguous()
        self.stored = folded.clone(), biases.clone()
        if self.bias is not None:
            self.weight.data, self.bias.data = folded, biases
            return
        lengths = folded.norm(dim=1).clamp_min(1e-12)
        self.weight.data = folded / lengths[:, None]

        def cancel(norm: nn.Module, seen: tuple[Tensor]) -> None:
            variance, mean = torch.var_mean(seen[0].detach(), (0, 2, 3))
            gains, shifts = norm.parameters()
            gains.data, shifts.data = lengths * variance.sqrt(), biases + lengths * mean
            hook.remove()

        assert self.norm
        hook = self.norm.register_forward_pre_hook(cancel)

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and the biases, with the norm in them."""
        weight, bias = self.weight, self.bias
        if norm := self.norm:
            assert norm.running_var is not None and norm.running_mean is not None
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            return weight * gain[:, None], norm.bias - norm.running_mean * gain
        assert bias is not None
        return weight, bias

    def to_bytes(self, kept: float) -> bytes:
        """The plan, each output's bias and scale, and the weights in 127ths of their scale."""
        folded, biases = self.folded()
        if self.stored:
            folded, biases = folded.lerp(self.stored[0], kept), biases.lerp(self.stored[1], kept)
        scales = folded.abs().amax(1).clamp_min(1e-12) / 127
        levels = (folded / scales[:, None]).round().to(torch.int8).T
        return self.header() + b"".join(
            part.detach().numpy().tobytes() for part in (biases, scales, levels)
        )


class Network(nn.Module):
    def __init__(self, plans: list[Plan]) -> None:
        super().__init__()
        inputs = [3] + [plan.outputs for plan in plans]
        self.layers = [
            Layer(inputs[at], plan, at == len(plans) - 1) for at, plan in enumerate(plans)
        ]
        self.registered = nn.ModuleList(self.layers)

    def forward(self, cells: Tensor) -> Tensor:
        outputs: list[Tensor] = []
        for layer in self.layers:
            cells = layer(cells)
            if layer.plan.joins is not None:
                earlier = outputs[layer.plan.joins]
                if earlier.shape != cells.shape:
                    cells = functional.interpolate(cells, scale_factor=2)
                cells = earlier + cells
            if layer.plan.pooled:
                cells = functional.max_pool2d(cells, cells.shape[2:])
            outputs.append(cells)
        return cells

    def read(self, stored: bytes) -> None:
        file = BytesIO(stored.removeprefix(MAGIC))
        for layer in self.layers:
            layer.read(file)

    def to_bytes(self, kept: float) -> bytes:
        """Its file. If it went on from a stored network, that one is `kept` as a share of it."""
        return MAGIC + b"".join(layer.to_bytes(kept) for layer in self.layers)

"""The ingredient head in PyTorch, and its training on frozen features."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.vision.arrays import Arrays, Floats

_DROPOUT = 0.3
_ATTENTION_WIDTH = 64
_BATCH = 64
_PATIENCE = 3


@dataclass(frozen=True, slots=True)
class Design:
    dense: bool
    """Dense layers of 1,024 and 512 over the embedding."""
    attention: bool
    """A query for each ingredient, attending over the patches."""
    direct: bool = False
    """A linear layer over the embedding, which starts from each ingredient's name if it can."""
    learning_rate: float = 1e-3
    most_epochs: int = 30


class Pairs(NamedTuple):
    embeddings: Floats
    patches: Floats
    targets: Floats
    """(photos, foods), zero or one."""


class CrossAttention(nn.Module):
    def __init__(self, dimensions: int, foods: int) -> None:
        super().__init__()
        self.project = nn.Linear(dimensions, _ATTENTION_WIDTH)
        self.queries = nn.Parameter(torch.randn(foods, _ATTENTION_WIDTH))
        self.readers = nn.Parameter(torch.zeros(foods, _ATTENTION_WIDTH))

    def forward(self, patches: Tensor) -> Tensor:
        keys = self.project(functional.layer_norm(patches.float(), patches.shape[-1:]))
        attention = (self.queries @ keys.mT / _ATTENTION_WIDTH**0.5).softmax(dim=-1)
        readers = functional.dropout(self.readers, _DROPOUT, self.training)
        logits: Tensor = (attention @ keys * readers).sum(dim=-1)
        return logits


class IngredientNetwork(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, design: Design, train: Pairs, name_vectors: Floats | None = None) -> None:
        super().__init__()
        dimensions, foods = train.embeddings.shape[1], train.targets.shape[1]
        self.register_buffer("mean", torch.tensor(train.embeddings.mean(axis=0)))
        self.register_buffer("deviation", torch.tensor(train.embeddings.std(axis=0).mean()))
        self.direct = nn.Linear(dimensions, foods)
        self.direct.weight.requires_grad_(design.direct)
        self.direct.weight.data.zero_()
        self.direct.bias.data = torch.tensor(train.targets.mean(axis=0)).logit(1e-3)
        if design.direct and name_vectors is not None:
            self.direct.weight.data = torch.tensor(name_vectors - name_vectors.mean(axis=0))
        self.attention = CrossAttention(dimensions, foods) if design.attention else None
        self.dense = None
        if design.dense:
            self.dense = nn.Sequential(
                *(nn.Linear(dimensions, 1024), nn.ReLU(), nn.Dropout(_DROPOUT)),
                *(nn.Linear(1024, 512), nn.ReLU(), nn.Dropout(_DROPOUT)),
                nn.Linear(512, foods),
            )

    def forward(self, embeddings: Tensor, patches: Tensor) -> Tensor:
        standard = (embeddings - self.mean) / self.deviation
        logits: Tensor = self.direct(functional.dropout(standard, _DROPOUT, self.training))
        if self.dense is not None:
            logits = logits + self.dense(standard)
        if self.attention is not None:
            logits = logits + self.attention(patches)
        return logits

    def arrays(self) -> Arrays:
        return {name: value.numpy().astype(np.half) for name, value in self.state_dict().items()}


def train_network(
    design: Design, train: Pairs, validation: Pairs, name_vectors: Floats | None = None
) -> IngredientNetwork:
    """Adam, stopped at the epoch with the lowest validation loss."""
    torch.manual_seed(0)
    network = IngredientNetwork(design, train, name_vectors)
    optimiser = torch.optim.Adam(network.parameters(), design.learning_rate)

    def loss(pairs: Pairs, rows: Tensor | slice) -> Tensor:
        embeddings, patches, targets = (torch.from_numpy(part)[rows] for part in pairs)
        return functional.binary_cross_entropy_with_logits(network(embeddings, patches), targets)

    best, best_loss, best_epoch = network, float("inf"), 0
    for epoch in range(design.most_epochs):
        network.train()
        for rows in torch.randperm(len(train.targets)).split(_BATCH):  # type: ignore[no-untyped-call]
            optimiser.zero_grad()
            torch.autograd.backward(loss(train, rows))
            optimiser.step()
        network.eval()
        with torch.no_grad():
            validation_loss = loss(validation, slice(None)).item()
        if validation_loss < best_loss:
            best, best_loss, best_epoch = copy.deepcopy(network), validation_loss, epoch
        elif epoch - best_epoch >= _PATIENCE:
            break
    return best

import numpy as np
import pytest
from scipy.sparse import csr_array

from models.cuisines.network import Network, Schedule, fit, gradients, softmax


@pytest.mark.parametrize("activation", ["relu", "sigmoid"])
def test_gradients_match_finite_differences(activation):
    random = np.random.default_rng(0)
    weights = [random.normal(size=shape) for shape in ((5, 4), (4, 4), (4, 3))]
    biases = [random.normal(size=size) for size in (4, 4, 3)]
    network = Network(weights, biases, activation)
    inputs, labels = csr_array(random.random((6, 5))), random.integers(3, size=6)
    offsets = random.normal(size=(6, 3))

    def loss():
        return -np.log(softmax(network.logits(inputs) + offsets)[range(6), labels]).sum()

    found = gradients(network, inputs, labels, offsets, 0, random)
    for values, gradient in zip([*weights, *biases], found, strict=True):
        for place in np.ndindex(values.shape):
            before = loss()
            values[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], abs=1e-4)


def test_learns_what_no_linear_model_can():
    inputs = csr_array(np.tile(np.float32([[0, 0], [0, 1], [1, 0], [1, 1]]), (64, 1)))
    labels = np.tile([0, 1, 1, 0], 64)
    schedule = Schedule((16,), epochs=100, learning_rate=0.03, input_dropout=0, hidden_dropout=0)
    network = fit(inputs, labels, np.zeros((256, 2), np.float32), schedule)
    np.testing.assert_array_equal(network.logits(inputs).argmax(axis=1), labels)

import pytest

from models.download import WeightsUnavailableError
from models.intents.examples import own_examples
from models.intents.sentence import Role, Sentence
from models.intents.tagger import Tagger


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def test_words_are_put_in_standard_spelling():
    words = Sentence.of("Didn’t get chickpeas tmrw").words
    assert [word.plain for word in words] == ["did not", "get", "chickpeas", "tomorrow"]
    assert words[2].food.id == "chickpea"


def test_the_shipped_weights_know_every_intent_of_the_examples(tagger):
    assert {part.intents[0] for each in own_examples() for part in each.parts} == set(
        tagger.intents
    )


def test_a_message_is_cut_into_requests_with_roles(tagger):
    words = Sentence.of("picked up kohlrabi earlier, any ideas without onions").words
    bought, asked = tagger.tag(words)
    assert [next(iter(each.odds)) for each in (bought, asked)] == ["add", "cook"]
    roles = dict(zip((word.plain for word in words), bought.roles + asked.roles, strict=True))
    assert (roles["kohlrabi"], roles["onions"], roles["picked"]) == (
        Role.THING,
        Role.UNWANTED,
        Role.WORDING,
    )


def test_numpy_serves_what_pytorch_trained(tmp_path, float_encoder):
    from models.intents.training import train

    kinds = (("remark",), ("help",), ("export",))
    own = own_examples()
    found = [[e for e in own if [p.intents for p in e.parts] == [k]] for k in kinds]
    examples = [example for kind in found for example in kind[:60]]
    train(examples[::2], [], tmp_path / "weights.npz", epochs=5)
    train(examples[1::2], [], tmp_path / "weights.npz", epochs=2, resume=True)
    (tagged,) = Tagger(path=tmp_path / "weights.npz").tag(
        Sentence.of("export all my data please").words
    )
    assert next(iter(tagged.odds)) == "export"


@pytest.fixture(scope="session")
def float_encoder():
    """Downloaded here, since a test itself may not reach the network."""
    from models.intents.network import Network

    Network(1, 1)


def test_a_damaged_encoder_is_named(tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (tmp_path / name).write_text("half a download")
    with pytest.raises(WeightsUnavailableError, match="damaged"):
        Tagger(tmp_path)

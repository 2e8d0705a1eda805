"""Time from bytes to answer, what the speed costs in accuracy, and memory."""

import io
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import torch
from PIL import Image

from benchmarks.photos.baselines import exported
from benchmarks.photos.dishes import among_own, encoded, final_classifier, hits, share
from benchmarks.photos.subjects import Figures, is_shipped
from models.vision.arrays import Floats
from models.vision.download import pretrained_folder
from models.vision.encoders.cpu import CpuEncoder
from models.vision.encoders.gpu import open_gpu_encoder, pretrained_module
from models.vision.encoders.graph import Graph
from models.vision.encoders.resnet import write_resnet
from models.vision.encoders.siglip import write_siglip
from models.vision.recogniser import Recogniser
from models.vision.training.dishes import DishTraining
from models.vision.training.feature_cache import PhotoFeatures

_TELEGRAM_PHOTO = (1280, 960)
_ROUNDS = 5
_RUNS_A_ROUND = 6


def cpu_speed(training: DishTraining) -> Figures:
    """The plain ways stop at the embedding; Larder goes on to the dishes and ingredients."""
    if not is_shipped(training):
        return
    backbone, content = training.photos.backbone, _sample_photo(training)
    folder = pretrained_folder(backbone)
    module = pretrained_module(backbone, folder)
    session = exported(module, backbone.side)
    recogniser = Recogniser(backbone, folder, "cpu")

    def planes() -> Floats:
        image = Image.open(io.BytesIO(content)).convert("RGB")
        return backbone.normalise(backbone.pixels(image))[None]

    ours, plain_torch, plain_onnx = _median_ms(
        lambda: recogniser.recognise(content),
        lambda: module(torch.from_numpy(planes())),
        lambda: session.run(None, {"pixels": planes()}),
    )
    yield "CPU, Larder", f"{ours:.0f} ms"
    yield "CPU, float32 PyTorch", f"{plain_torch:.0f} ms ({plain_torch / ours:.1f}×)"
    yield "CPU, float32 ONNX Runtime", f"{plain_onnx:.0f} ms ({plain_onnx / ours:.1f}×)"


def gpu_speed(training: DishTraining) -> Figures:
    if not is_shipped(training):
        return
    backbone = training.photos.backbone
    folder = pretrained_folder(backbone)
    if (encoder := open_gpu_encoder(backbone, folder, "auto")) is None:
        yield "GPU", "no GPU here"
        return
    device = encoder.hardware.split()[0]
    module = pretrained_module(backbone, folder).to(device)
    pixels = backbone.pixels(Image.open(io.BytesIO(_sample_photo(training))))

    def plain(planes: Floats) -> None:
        module(torch.from_numpy(planes).to(device))[0].sum().item()

    for size in (1, 64):
        batch = [pixels] * size
        planes = backbone.normalise(np.stack(batch))
        ours, theirs = _median_ms(partial(encoder.encode, batch), partial(plain, planes))
        yield f"GPU, batch {size}", f"{ours:.1f} ms ({theirs / ours:.1f}× float32 PyTorch)"
    on_gpu, on_cpu = (each.encode([pixels])[0] for each in (encoder, training.photos.encoder))
    yield "GPU, cosine with the CPU", f"{on_gpu.embedding @ on_cpu.embedding:.3f}"


def precision_loss(training: DishTraining) -> Figures:
    """The shipped classifier on the untouched float32 network, which is near what a GPU runs."""
    if not is_shipped(training):
        return
    backbone = training.photos.backbone
    write = partial(write_siglip, patches_kept={}) if backbone.reads_text else write_resnet
    photos = PhotoFeatures(
        backbone,
        lambda: CpuEncoder(backbone, Graph(pretrained_folder(backbone), None), write),
        training.photos.folder / "float32",
    )
    files = training.datasets.food101("test")
    served = encoded(training, files)
    exact = served._replace(embeddings=photos.embeddings([file.path for file in files]))
    classifier = among_own(final_classifier(training), served)
    yield "Food-101 among the 101, in float32", share(hits(classifier, exact))
    cosine = (served.embeddings * exact.embeddings).sum(axis=1).mean()
    yield "Mean cosine with float32", f"{cosine:.3f}"


def memory(training: DishTraining) -> Figures:
    if not is_shipped(training):
        return
    with TemporaryDirectory() as folder:
        photo = Path(folder, "photo.jpg")
        photo.write_bytes(_sample_photo(training))
        command = [sys.executable, "-m", "benchmarks.photos.serving", training.photos.backbone.name]
        child = psutil.Popen([*command, str(photo)], stdout=subprocess.PIPE, text=True)
        peak = 0
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss // 10**6)
            time.sleep(0.02)
        resident = int(child.communicate()[0])
    yield "Resident memory, serving", f"{resident} MB"
    yield "Resident memory, peak with loading and indexing", f"{peak} MB"


def _sample_photo(training: DishTraining) -> bytes:
    content = io.BytesIO()
    image = Image.open(training.datasets.food101("train")[0].path)
    image.resize(_TELEGRAM_PHOTO).save(content, "JPEG", quality=87)
    return content.getvalue()


def _median_ms(*contenders: Callable[[], object]) -> list[float]:
    """In alternating rounds, so that a change in the machine's load falls on all alike."""
    seconds: list[list[float]] = [[] for _ in contenders]
    with torch.inference_mode():
        for _ in range(_ROUNDS):
            for contender, times in zip(contenders, seconds, strict=True):
                contender()
                for _ in range(_RUNS_A_ROUND):
                    started = time.perf_counter()
                    contender()
                    times.append(time.perf_counter() - started)
    return [statistics.median(times) * 1000 for times in seconds]

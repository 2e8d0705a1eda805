import bz2
import gzip
import json
import lzma
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from data.errors import LarderError, LimitError
from data.recipes.limits import CHAT_LIMITS, MB
from tests.data.recipes.archives import tarred, zipped

TEA = b'{"title": "Tea", "ingredients": ["tea"]}\n'
SMALL = replace(CHAT_LIMITS, source_bytes=5 * MB, small_bytes=MB, files=10, rows=5, json_bytes=999)


def nested(layers):
    return zipped(("inner", nested(layers - 1))) if layers else TEA


@pytest.mark.parametrize(
    "contents",
    [
        gzip.compress(TEA),
        bz2.compress(TEA),
        lzma.compress(TEA),
        gzip.compress(tarred(("./top/tea", TEA), ("top/link", Path("tea")))),
        zipped(("top/", ""), ("top/tea", TEA), ("__MACOSX/top/._tea", b"\xff")),
        nested(4),
    ],
    ids=["gzip", "bzip2", "xz", "tar.gz", "zip", "nested"],
)
def test_packing_is_recognised_by_content(read, contents):
    assert [recipe.title for recipe in read("download", contents)] == ["Tea"]


def test_two_members_of_one_name_are_both_read(read):
    archive = tarred(("a.json", TEA), ("a.json", TEA.replace(b"Tea", b"Chai")))
    assert [recipe.title for recipe in read("a.tar", archive)] == ["Tea", "Chai"]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: b" " * (5 * MB + 1), "limit of 5 MB"),
        (lambda: gzip.compress(bytes(4 * MB)), "200 times its size"),
        (lambda: zipped(*((str(n), bytes(MB // 2)) for n in range(8))), "200 times its size"),
        (lambda: zipped(("a", bytes(30 * MB))), "unpacks past the limit of 5 MB"),
        (lambda: nested(5), "limit of 4 layers"),
        (lambda: zipped(*((str(n), TEA) for n in range(11))), "limit of 10 files"),
        (lambda: zipped(("a/" * 40 + "tea", TEA)), "folders nest past"),
        (lambda: TEA * 6, "limit of 5 recipes"),
        (lambda: b"[\n" + b"{},\n" * 300, "for its format"),
        (lambda: TEA + b"x" * 2000, "a line in it is past"),
    ],
)
def test_limits_are_stated_in_the_refusal(read, build, message):
    with pytest.raises(LimitError, match=message):
        read("hostile", build(), SMALL)


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../tea", "a/../../tea", "..\\tea", "C:tea", "{folder}/tea"])
def test_escaping_paths_are_refused(read, tmp_path, pack, name):
    with pytest.raises(LarderError, match="leads outside the archive"):
        read("hostile", pack(("good", TEA), (name.format(folder=tmp_path), TEA)))
    assert not (tmp_path / "tea").exists()


def test_a_link_out_of_the_archive_is_refused(read, tmp_path):
    with pytest.raises(LarderError, match="leads outside the archive"):
        read("hostile", tarred(("link", tmp_path), ("link/tea", TEA)))


def test_zip_methods_that_cannot_be_bounded_are_refused(read):
    with pytest.raises(LarderError, match="unzip it first"):
        read("a.zip", zipped(("tea", TEA), method=zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, lambda tea: zipped(("a", tea))])
def test_an_archive_cut_short_says_so(read, pack):
    with pytest.raises(LarderError, match="cut short"):
        read("cut", pack(TEA)[:-10])


def test_neither_an_attachment_nor_an_archive_can_name_a_private_photo(read, tmp_path):
    private = tmp_path / "private.jpg"
    private.write_bytes(b"photo")
    line = json.dumps({"title": "Tea", "ingredients": ["tea"], "image": str(private)})
    assert read("a.jsonl", line)[0].image == str(private)
    assert read("a.jsonl", line, CHAT_LIMITS)[0].image is None
    assert read("a.zip", zipped(("a.jsonl", line)), photo_folder=tmp_path)[0].image is None

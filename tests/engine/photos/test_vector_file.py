import numpy as np

from engine.photos.vector_file import VectorFile


def contents(file):
    file.refresh()
    return {key: file.vectors[row].tolist() for key, row in file.rows.items()}


def test_a_write_cut_off_by_a_crash_loses_only_itself(tmp_path):
    path = tmp_path / "test.vectors"
    VectorFile(path, 2).append(b"a", np.array([1, 2]))
    VectorFile(path, 2).append(b"b", np.array([3, 4]))
    path.write_bytes(path.read_bytes()[:-3])
    reopened = VectorFile(path, 2)
    assert contents(reopened) == {b"a": [1, 2]}
    reopened.append(b"c", np.array([5, 6]))
    assert contents(reopened) == {b"a": [1, 2], b"c": [5, 6]}


def test_a_second_reader_follows_additions_and_rewrites(tmp_path):
    writer, reader = (VectorFile(tmp_path / "test.vectors", 1) for _ in range(2))
    assert contents(reader) == {}
    writer.append(b"a", np.array([1]))
    assert contents(reader) == {b"a": [1]}
    writer.append(b"b", np.array([2]))
    writer.keep_only([b"b"])
    assert contents(reader) == {b"b": [2]}

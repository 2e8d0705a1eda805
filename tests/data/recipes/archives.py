"""Build archives in memory from (name, contents) pairs."""

import io
import tarfile
import zipfile


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, contents in members:
            archive.writestr(name, contents)
    return buffer.getvalue()


def tarred(*members):
    """A member whose contents are a path, not bytes, is a symbolic link."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, contents in members:
            member = tarfile.TarInfo(name)
            if isinstance(contents, bytes):
                member.size = len(contents)
                archive.addfile(member, io.BytesIO(contents))
            else:
                member.type, member.linkname = tarfile.SYMTYPE, str(contents)
                archive.addfile(member)
    return buffer.getvalue()

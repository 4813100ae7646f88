"""The checksums that a writer may give Parquet's pages. DuckDB does not verify them."""

import zlib
from pathlib import Path
from typing import Any, BinaryIO

from thrift.protocol.TBase import TBase
from thrift.protocol.TCompactProtocol import TCompactProtocolAccelerated
from thrift.Thrift import TType
from thrift.transport.TTransport import TMemoryBuffer

from reportgen.errors import InputError

_MAGIC = b"PAR1"
# A page's header has no stated length. It is short, unless its statistics quote long values.
_HEADER_BYTES = (1 << 10, 1 << 24)


def _struct(**fields: tuple[int, int, Any]) -> Any:
    """Some fields of a struct in parquet.thrift, each with its number, type and inner type."""
    known = {at: (at, kind, name, inner, None) for name, (at, kind, inner) in fields.items()}
    spec = tuple(known.get(at) for at in range(max(known) + 1))
    return [type("Struct", (TBase,), {"thrift_spec": spec, **dict.fromkeys(fields)}), spec]


_PAGE_HEADER = _struct(compressed_page_size=(3, TType.I32, None), crc=(4, TType.I32, None))
_COLUMN = _struct(
    total_compressed_size=(7, TType.I64, None),
    data_page_offset=(9, TType.I64, None),
    dictionary_page_offset=(11, TType.I64, None),
    num_values=(5, TType.I64, None),
)
_CHUNK = _struct(meta_data=(3, TType.STRUCT, _COLUMN))
_ROW_GROUP = _struct(columns=(1, TType.LIST, (TType.STRUCT, _CHUNK, False)))
_FOOTER = _struct(row_groups=(4, TType.LIST, (TType.STRUCT, _ROW_GROUP, False)))


def _decoded(struct: Any, content: bytes) -> tuple[Any, int]:
    """With its length, which is 0 if the bytes are no such struct."""
    record, transport = struct[0](), TMemoryBuffer(content)
    try:
        record.read(TCompactProtocolAccelerated(transport))
    except Exception:  # Thrift has no one error for bad bytes.
        return struct[0](), 0
    return record, transport.cstringio_buf.tell()


def _page_header(stream: BinaryIO, start: int) -> Any:
    """None if it is damaged. Leaves the stream at the page's body."""
    for size in _HEADER_BYTES:
        stream.seek(start)
        header, length = _decoded(_PAGE_HEADER, stream.read(size))
        if header.compressed_page_size is not None and header.compressed_page_size >= 0:
            stream.seek(start + length)
            return header
    return None


def _columns(stream: BinaryIO, size: int) -> list[Any]:
    """Of every row group. The engine refuses a file whose footer is unsound."""
    stream.seek(max(size - 8, 0))
    length = int.from_bytes(stream.read(4), "little")
    if stream.read() != _MAGIC or length + 8 > size:
        return []
    stream.seek(size - 8 - length)
    footer, _ = _decoded(_FOOTER, stream.read(length))
    chunks = (chunk for group in footer.row_groups or () for chunk in group.columns or ())
    return [chunk.meta_data for chunk in chunks if chunk.meta_data and chunk.meta_data.num_values]


def _first_damaged_page(stream: BinaryIO) -> int | None:
    first = _page_header(stream, len(_MAGIC))
    # A writer gives all pages a checksum, or none.
    if first is not None and first.crc is None:
        return None
    size = stream.seek(0, 2)
    for column in _columns(stream, size):
        start: int = column.dictionary_page_offset or column.data_page_offset or 0
        end = start + (column.total_compressed_size or 0)
        while start < end:
            if not 0 <= start < size or (header := _page_header(stream, start)) is None:
                return min(max(start, 0), size)
            body = stream.read(header.compressed_page_size)
            if header.crc is not None and zlib.crc32(body) != header.crc & 0xFFFFFFFF:
                return start
            start = stream.tell()
    return None


def refuse_damaged_pages(path: Path) -> None:
    with path.open("rb") as stream:
        if (start := _first_damaged_page(stream)) is not None:
            raise InputError(
                f"{path}: damaged Parquet data (the page at byte {start + 1:,} fails its checksum "
                "or has no header). Export it again."
            )

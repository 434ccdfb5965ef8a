"""Writes what kiln would not: false sizes, future features and hand-made SPIR-V, all with right checksums."""

import struct
import zlib

from reader import MAGIC, Bundle, Section, inflate

OP_CAPABILITY, OP_EXTENSION, OP_MEMORY_MODEL = 17, 10, 14


def varints(*values: int) -> bytes:
    result = bytearray()
    for value in values:
        while value >= 0x80:
            result.append(value & 0x7F | 0x80)
            value >>= 7
        result.append(value)
    return bytes(result)


def deflate(data: bytes, level: int = 9) -> bytes:
    stream = zlib.compressobj(level, zlib.DEFLATED, -15)
    return stream.compress(data) + stream.flush()


def container(sections: list[Section], version: int = 1, flags: int = 0) -> bytes:
    header = MAGIC + struct.pack("<HHI", version, flags, len(sections))
    for section in sections:
        header += struct.pack("<4sIQI", section.tag, section.flags, len(section.data), zlib.crc32(section.data))
    return header + struct.pack("<I", zlib.crc32(header)) + b"".join(section.data for section in sections)


def sections_of(bundle: Bundle, level: int = 9) -> list[Section]:
    """The bundle as it now is, after whatever the caller changed."""
    numbers: dict[str, int] = {}

    def strings(*texts: str) -> bytes:
        result = b""
        for text in texts:
            result += varints(numbers.get(text, 0))
            numbers.setdefault(text, len(numbers) + 1)
        return result

    records = varints(len(bundle.blobs))
    for blob in bundle.blobs:
        records += varints(blob.encoding, blob.base, len(blob.stored), blob.inflated_size, blob.code_size)
        records += struct.pack("<II", zlib.crc32(blob.stored), blob.code_checksum)
    records += varints(len(bundle.metadata)) + b"".join(strings(*entry) for entry in bundle.metadata.items())
    records += varints(len(bundle.kernels))
    for kernel in bundle.kernels:
        records += strings(kernel.name, kernel.attributes) + varints(*kernel.numbers, len(kernel.arguments))
        records += b"".join(strings(*texts) + varints(kind, size) for texts, kind, size in kernel.arguments)
    records += varints(len(bundle.variants))
    for variant in bundle.variants:
        records += varints(variant.api, variant.format, variant.flags, variant.blob) + strings(*variant.strings)
        records += varints(len(variant.requirements))
        for kind, name, value in variant.requirements:
            records += varints(kind) + strings(name) + varints(value)
        indexes = [bundle.kernels.index(kernel) for kernel in variant.kernels]
        steps = [index - previous - 1 for previous, index in zip([-1, *indexes], indexes)]
        records += varints(len(steps), *(2 * step if step >= 0 else -2 * step - 1 for step in steps))
    table = "".join(text + "\0" for text in numbers).encode()
    return [Section(b"DIRS", 1, deflate(varints(len(table)) + table + records, level)),
            Section(b"CODE", 1, b"".join(blob.stored for blob in bundle.blobs))]


def editable(data: bytes, level: int = 9) -> Bundle:
    """A bundle whose blobs no longer depend on its strings. At level 0 they are not compressed either."""
    bundle = Bundle(data)
    for blob in bundle.blobs:
        blob.stored = deflate(inflate(blob.stored, bundle.table), level)
    return bundle


def instruction(opcode: int, *operands: int | str) -> bytes:
    body = b"".join(struct.pack("<I", operand) if isinstance(operand, int)
                    else operand.encode() + bytes(4 - len(operand.encode()) % 4) for operand in operands)
    return struct.pack("<HH", opcode, 1 + len(body) // 4) + body


def module(*instructions: bytes, minor: int = 0, addressing: int = 2, bound: int = 100) -> bytes:
    """An OpenCL module, which need not be valid."""
    return (struct.pack("<5I", 0x07230203, 0x10000 | minor << 8, 0, bound, 0)
            + instruction(OP_MEMORY_MODEL, addressing, 2) + b"".join(instructions))


def swap_words(code: bytes) -> bytes:
    return struct.pack(f">{len(code) // 4}I", *struct.unpack(f"<{len(code) // 4}I", code))

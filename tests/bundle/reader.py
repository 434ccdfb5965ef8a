"""A second reader of bundles, written from docs/format.md. It takes its tables from that page, and none of libkiln."""

import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, cycle
from pathlib import Path

SPECIFICATION = (Path(__file__).resolve().parents[2] / "docs/format.md").read_text("utf-8")
MAGIC = bytes.fromhex("894B46420D0A1A0A")
WORD = 0xFFFFFFFF
LABEL = 248
ARITHMETIC = {129, 131, 133, 136, *range(140, 149), 4427}
RANGE_STARTS = [0, 32, 96, 224, 240, 248, 251, 252, 253, 254, 255]

SHAPES = {opcode: shape
          for shape, ranges in re.findall(r"^\| `([a-z*]+)` \| ([\d, -]+) \|$", SPECIFICATION, re.M)
          for first, last in re.findall(r"(\d+)-?(\d*)", ranges)
          for opcode in range(int(first), int(last or first) + 1)}
LAYOUTS = {int(byte): (int(digits), int(shift), int(fill, 16)) for byte, digits, shift, fill
           in re.findall(r"^\| (\d+) \| (\d) \| (\d+) \| (0x\w+) \|$", SPECIFICATION, re.M)}


def check(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def to_signed(value: int) -> int:
    return -(value + 1) // 2 if value % 2 else value // 2


class Stream:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.position = 0

    def __bool__(self) -> bool:
        return self.position < len(self.data)

    def take(self, size: int) -> bytes:
        self.position += size
        check(self.position <= len(self.data), "short")
        return self.data[self.position - size:self.position]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        byte = self.fixed(1)
        return byte if byte < 0x80 else byte - 0x80 + (self.varint() << 7)

    def signed(self) -> int:
        return to_signed(self.varint())

    def sized(self) -> "Stream":
        return Stream(self.take(self.varint()))


@dataclass
class Section:
    tag: bytes
    flags: int
    data: bytes


@dataclass
class Blob:
    encoding: int
    base: int
    stored: bytes
    inflated_size: int
    code_size: int
    code_checksum: int


@dataclass
class Kernel:
    name: str
    attributes: str
    numbers: list[int]  # flags, required size, size hint, required subgroup size
    arguments: list[tuple[list[str], int, int]]


@dataclass
class Variant:
    api: int
    format: int
    flags: int
    blob: int
    strings: list[str]  # target, producer, build options, driver options
    requirements: list[tuple[int, str, int]]
    kernels: list[Kernel]
    kernel_requirements: list[list[tuple[int, str, int]]] = field(default_factory=list)
    omitted: dict[str, str] = field(default_factory=dict)
    parameters: list[tuple[str, str, str, int, list[str]]] = field(default_factory=list)


def inflate(data: bytes, dictionary: bytes = b"") -> bytes:
    stream = zlib.decompressobj(-15, dictionary[-32768:])
    result = stream.decompress(data)
    check(stream.eof and not stream.unused_data, "deflate")
    return result


def read_sections(data: bytes) -> list[Section]:
    file = Stream(data)
    check(file.take(8) == MAGIC and file.fixed(2) == 1 and file.fixed(2) == 0, "header")
    entries = [(file.take(4), file.fixed(4), file.fixed(8), file.fixed(4)) for _ in range(file.fixed(4))]
    check(zlib.crc32(data[:file.position]) == file.fixed(4), "header checksum")
    sections = []
    for tag, flags, size, checksum in entries:
        sections.append(Section(tag, flags, file.take(size)))
        check(zlib.crc32(sections[-1].data) == checksum, "section checksum")
        check(flags <= (tag in (b"DIRS", b"CODE", b"PARM")), "required section")
    check(not file, "bytes after the end")
    return sections


def read_kernel_requirements(stream: Stream, variant: Variant) -> None:
    sets = []
    for _ in range(stream.varint()):
        values, index = {}, -1
        for _ in range(stream.varint()):
            index += 1 + stream.varint()
            values[index] = stream.varint()
        sets.append([(kind, name, values.get(i, value)) for i, (kind, name, value) in enumerate(variant.requirements)
                     if values.get(i) != 0])
    variant.kernel_requirements = [sets[stream.varint()] if sets else variant.requirements for _ in variant.kernels]
    variant.omitted = dict((stream.sized().data.decode(), stream.sized().data.decode()) for _ in range(stream.varint()))


def read_parameters(stream: Stream, variant: Variant) -> None:
    def text() -> str:
        return stream.sized().data.decode()

    variant.parameters = [(text(), text(), text(), stream.varint(), [text() for _ in range(stream.varint())])
                          for _ in range(stream.varint())]


class Bundle:
    def __init__(self, data: bytes) -> None:
        sections = {section.tag: section.data for section in read_sections(data)}
        self.directory = directory = Stream(inflate(sections[b"DIRS"]))
        self.table = directory.sized().data
        self.unused = self.table.decode("utf-8", "surrogateescape").split("\0")[-2::-1]
        self.used: list[str] = []
        code = Stream(sections[b"CODE"])
        self.blobs = [self.read_blob(code) for _ in range(directory.varint())]
        self.metadata = dict((self.string(), self.string()) for _ in range(directory.varint()))
        self.kernels = [self.read_kernel() for _ in range(directory.varint())]
        self.variants = [self.read_variant() for _ in range(directory.varint())]
        kernels = Stream(inflate(sections[b"KRNL"], self.table) if b"KRNL" in sections
                         else bytes(2 * len(self.variants)))
        parameters = Stream(inflate(sections[b"PARM"], self.table) if b"PARM" in sections
                            else bytes(len(self.variants)))
        for variant in self.variants:
            read_kernel_requirements(kernels, variant)
            read_parameters(parameters, variant)
        check(not directory and not code and not kernels and not parameters, "bytes after the end")

    def string(self) -> str:
        number = self.directory.varint()
        if number == 0:
            self.used.append(self.unused.pop())
        return self.used[number - 1]

    def read_blob(self, code: Stream) -> Blob:
        encoding, base, stored_size, inflated_size, code_size = (self.directory.varint() for _ in range(5))
        stored = code.take(stored_size)
        check(zlib.crc32(stored) == self.directory.fixed(4), "stored checksum")
        return Blob(encoding, base, stored, inflated_size, code_size, self.directory.fixed(4))

    def read_kernel(self) -> Kernel:
        number = self.directory.varint
        return Kernel(self.string(), self.string(), [number() for _ in range(8)],
                      [([self.string() for _ in range(5)], number(), number()) for _ in range(number())])

    def read_variant(self) -> Variant:
        number = self.directory.varint
        variant = Variant(number(), number(), number(), number(), [self.string() for _ in range(4)],
                          [(number(), self.string(), number()) for _ in range(number())], [])
        index = -1
        for _ in range(number()):
            index += 1 + self.directory.signed()
            variant.kernels.append(self.kernels[index])
        return variant

    def packed(self, index: int) -> bytes:
        blob = self.blobs[index]
        data = inflate(blob.stored, self.table)
        check(len(data) == blob.inflated_size, "inflated size")
        return apply_patch(Stream(data), self.packed(index - blob.base)) if blob.base else data

    def code(self, variant: Variant) -> bytes:
        blob = self.blobs[variant.blob]
        code = Decoder(self.packed(variant.blob)).decode() if blob.encoding == 1 else self.packed(variant.blob)
        check(len(code) == blob.code_size and zlib.crc32(code) == blob.code_checksum, "code checksum")
        return code


def apply_patch(steps: Stream, base: bytes) -> bytes:
    literals, output, position = steps.sized(), bytearray(), 0
    while steps:
        count, distance, length = steps.varint(), steps.signed(), steps.varint()
        position += count + distance
        output += literals.take(count) + base[position:position + length]
        position += length
    check(not literals, "unused literals")
    return bytes(output)


def letters(opcode: int) -> Iterator[str]:
    first, _, repeated = SHAPES.get(opcode, "").partition("*")
    return chain(first, cycle(repeated or "n"))


@dataclass
class Form:
    opcode: int
    operand_count: int
    words: dict[int, int]  # of its t and l operands


class Decoder:
    def __init__(self, packed: bytes) -> None:
        whole = Stream(packed)
        self.streams = [whole.sized() for _ in range(9)] + [whole]
        (self.text, header, self.forms, self.slots, self.numbers, self.digits, self.operations, self.references,
         self.excess, _) = self.streams
        self.output = [0x07230203] + [header.varint() for _ in range(4)]
        self.form_slots: list[Form | None] = [None] * header.varint()
        self.id_slots = [0] * header.varint()
        self.ids: list[int] = []
        counters = [0, 0]
        while header:
            distance, (run, which) = header.signed(), divmod(header.varint(), 2)
            self.ids += [(counters[which] + distance + i) & WORD for i in range(run)]
            counters[which] += distance + run
        self.defined = 0
        self.fresh, self.recent = [0] * 32, [0] * 64
        self.blocks: list[int] = []
        self.arithmetic: list[int] = []
        self.later: list[tuple[int, list[int], int]] = []
        self.positions = dict.fromkeys(("step", "leap", "arithmetic", "form slot", "id slot"), 0)

    def advance(self, position: str, value: int) -> int:
        self.positions[position] += to_signed(value) + 1
        return self.positions[position] - 1

    def number(self, stream: Stream) -> int:
        byte = stream.fixed(1)
        if byte not in LAYOUTS:
            return byte
        digits, shift, fill = LAYOUTS[byte]
        return fill | self.digits.fixed(digits) << shift

    def make_recent(self, id_: int) -> int:
        self.recent = [id_, *self.recent[:63]]
        return id_

    def reference(self, stream: Stream) -> int:
        byte = stream.fixed(1)
        start = max(start for start in RANGE_STARTS if start <= byte)
        value = byte - start + (self.excess.varint() if byte >= 96 and byte + 1 in RANGE_STARTS else 0)
        if start == 0:
            self.fresh.append(0)
            return self.make_recent(self.fresh.pop(value))
        if start == 32:
            return self.make_recent(self.recent.pop(value))
        if start == 96:
            return self.id_slots[value]
        if start == 224:
            self.later.append((len(self.output), self.blocks, len(self.blocks) - 1 + to_signed(value)))
        elif start == 248:
            self.later.append((len(self.output), self.arithmetic, self.advance("arithmetic", value)))
        elif start in (240, 251):
            return self.ids[self.advance("step" if start == 240 else "leap", value)]
        elif start == 252:
            return self.ids[self.defined + value]
        elif start == 253:
            return self.make_recent(self.ids[self.defined - 1 - value])
        elif start == 255:
            value = self.reference(stream)
            self.id_slots[self.advance("id slot", self.slots.varint())] = value
        return value

    def form(self) -> Form:
        byte = self.operations.fixed(1)
        if byte >= 2:
            kept = self.form_slots[byte - 2 + (self.operations.varint() if byte == 255 else 0)]
            assert kept
            return kept
        form = Form(self.forms.varint(), self.forms.varint(), {})
        if byte == 1:
            self.form_slots[self.advance("form slot", self.slots.varint())] = form
        return form

    def operand(self, form: Form, index: int, letter: str) -> list[int]:
        if letter == "s":
            text = self.text.take(self.text.data.index(0, self.text.position) + 1 - self.text.position)
            return [int.from_bytes(text[i:i + 4], "little") for i in range(0, len(text), 4)]
        if letter in "tl":
            if index not in form.words:
                form.words[index] = self.reference(self.forms) if letter == "t" else self.number(self.forms)
            return [form.words[index]]
        if letter == "r":
            return [self.ids[self.defined]]
        return [self.reference(self.references) if letter == "i" else self.number(self.numbers)]

    def instruction(self) -> None:
        form, start, defines = self.form(), len(self.output), False
        self.output.append(form.opcode)
        for index, letter in zip(range(form.operand_count), letters(form.opcode)):
            self.output += self.operand(form, index, letter)
            defines |= letter == "r"
        self.output[start] |= (len(self.output) - start) << 16
        if not defines:
            return
        id_ = self.ids[self.defined]
        self.defined += 1
        if form.opcode == LABEL:
            self.blocks.append(id_)
        else:
            self.fresh = [id_, *self.fresh[:31]]
        if form.opcode in ARITHMETIC:
            self.arithmetic.append(id_)

    def decode(self) -> bytes:
        while self.operations:
            self.instruction()
        for position, members, index in self.later:
            self.output[position] = members[index]
        check(not any(self.streams) and self.defined == len(self.ids), "streams are not used up")
        return struct.pack(f"<{len(self.output)}I", *self.output)

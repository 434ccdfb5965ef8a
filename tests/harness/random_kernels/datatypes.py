"""The types of generated kernels: their spelling, their layout, and the places that a variable of each offers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

WIDTHS = (8, 16, 32, 64)
LENGTHS = (1, 2, 3, 4, 8, 16)
POINTER_SIZE = 8
DEEPEST_DEREFERENCE = 2


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step


@dataclass(frozen=True)
class Number:
    """An integer, or a vector of them."""

    bits: int
    signed: bool
    lanes: int = 1

    def __str__(self) -> str:
        name = {8: "char", 16: "short", 32: "int", 64: "long"}[self.bits]
        return f"{'' if self.signed else 'u'}{name}{self.lanes if self.lanes > 1 else ''}"

    @property
    def size(self) -> int:
        return self.bits // 8 * (4 if self.lanes == 3 else self.lanes)

    @property
    def align(self) -> int:
        return self.size

    @property
    def scalar(self) -> "Number":
        return replace(self, lanes=1)

    def with_sign(self, signed: bool) -> "Number":
        return replace(self, signed=signed)


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int

    @property
    def size(self) -> int:
        return self.element.size * self.length

    @property
    def align(self) -> int:
        return self.element.align


@dataclass(frozen=True)
class Record:
    """A struct or a union. The first member of a union covers all its bytes."""

    name: str
    members: tuple["Type", ...]
    union: bool = False
    packed: bool = False

    def __str__(self) -> str:
        return self.name

    @cached_property
    def align(self) -> int:
        return 1 if self.packed else max(member.align for member in self.members)

    @cached_property
    def size(self) -> int:
        end = 0
        for member in self.members:
            start = 0 if self.union else round_up(end, 1 if self.packed else member.align)
            end = max(end, start + member.size)
        return round_up(end, self.align)

    def definition(self) -> str:
        members = " ".join(f"{declare(member, f'm{index}')};" for index, member in enumerate(self.members))
        attributes = "may_alias, packed" if self.packed else "may_alias"
        return f"typedef {'union' if self.union else 'struct'} __attribute__(({attributes})) {{ {members} }} {self};"


@dataclass(frozen=True)
class Pointer:
    """It always points to the first of at least `extent` live objects."""

    space: str
    pointee: "Number | Record | Pointer"
    extent: int = 1
    size = align = POINTER_SIZE

    def __str__(self) -> str:
        return f"{'any_' if isinstance(self.pointee, Number) else ''}{self.pointee} {self.space} *"


Type = Number | Array | Record | Pointer
UCHAR, INT, UINT, ULONG = Number(8, False), Number(32, True), Number(32, False), Number(64, False)

# Pointers may view the same bytes as different types, which C allows only with this attribute.
ALIAS_TYPEDEFS = "\n".join(
    "typedef " + "; typedef ".join(f"{number} __attribute__((may_alias)) any_{number}" for number in numbers) + ";"
    for numbers in ([Number(bits, signed, lanes) for lanes in LENGTHS] for bits in WIDTHS for signed in (True, False)))
ALIAS_TYPEDEFS += "".join(f"\ntypedef float{n} __attribute__((may_alias)) any_float{n};" for n in ("", 2, 4))


def declare(datatype: Type, name: str) -> str:
    """name may start with qualifiers."""
    while isinstance(datatype, Array):
        name, datatype = f"{name}[{datatype.length}]", datatype.element
    return f"{datatype} {name}"


def leaves(datatype: Type) -> Iterator[Number | Pointer]:
    if isinstance(datatype, Array):
        yield from leaves(datatype.element)
    elif isinstance(datatype, Record):
        for member in datatype.members:
            yield from leaves(member)
    else:
        yield datatype


def holds_pointer(datatype: Type) -> bool:
    return any(isinstance(leaf, Pointer) for leaf in leaves(datatype))


def is_plain(datatype: Type) -> bool:
    """Whether any bytes are a value of each leaf, and storing one defines them all. Three lanes leave a gap."""
    return all(isinstance(leaf, Number) and leaf.lanes != 3 for leaf in leaves(datatype))


@dataclass(frozen=True)
class Place:
    """An lvalue. In its text, @N@ stands for any index below N."""

    text: str
    type: Type
    space: str
    addressable: bool = True
    fixed: bool = False  # it may not be assigned
    indirect: bool = False  # it is reached through a pointer
    borrowed: bool = False  # it, and what it points to, outlive the function
    pool: bool = False  # aligned and fully defined bytes, which may be viewed as other types
    buffer: str | None = None  # pools that name the same one lie in it

    @property
    def writable(self) -> bool:
        return not self.fixed and self.space != "constant"

    def part(self, suffix: str, datatype: Type, addressable: bool = True) -> "Place":
        return replace(self, text=self.text + suffix, type=datatype, addressable=self.addressable and addressable,
                       pool=False)

    def within(self, dereferences: int = 0) -> Iterator["Place"]:
        """This place, its members, and what its pointers lead to."""
        yield self
        datatype = self.type
        if isinstance(datatype, Array):
            yield from self.part(f"[@{datatype.length}@]", datatype.element).within(dereferences)
        elif isinstance(datatype, Record):
            for index, member in enumerate(datatype.members):
                yield from self.part(f".m{index}", member, not datatype.packed).within(dereferences)
        elif isinstance(datatype, Pointer) and dereferences < DEEPEST_DEREFERENCE:
            text = f"{self.text}[@{datatype.extent}@]" if datatype.extent > 1 else f"(*{self.text})"
            target = Place(text, datatype.pointee, datatype.space, indirect=True, borrowed=self.borrowed)
            yield from target.within(dereferences + 1)

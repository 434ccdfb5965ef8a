"""Random expressions over the places of one function. None has a side effect or undefined behaviour."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from .datatypes import INT, LENGTHS, UINT, ULONG, WIDTHS, Array, Number, Place, Pointer, Record, Type, is_plain

T = TypeVar("T")
POOL_SIZE, POOL_ALIGN = 64, 16
LANE_NAMES = "0123456789abcdef"
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

# Each seed switches some of these off, so that the rest meet more often and the simpler lowerings are reached too.
FEATURES = ("vectors", "long_vectors", "longs", "builtins", "floats", "odd_widths", "records", "pointers", "generic",
            "views", "addresses", "copies", "loops", "switches", "gotos", "calls", "barriers", "atomics")
# Only seeds from FIRST_FULL_SEED on have these, each with its chance. Lower ones stay the kernels that
# driver-faults.txt and the manual name.
FURTHER_FEATURES = {"aliases": 0.5, "nulls": 0.4, "links": 0.12, "reductions": 0.5}
FIRST_FULL_SEED = 100000


class Dice(Random):
    """The choices of one seed."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.features = {feature for feature in FEATURES if self.chance(0.65)}
        # Such a kernel spends its size on control flow, and has only the simplest expressions.
        self.tangled = self.chance(0.25)
        if self.tangled:
            self.features = (self.features - {"vectors", "records"}) | {"loops", "switches", "gotos"}
        if seed >= FIRST_FULL_SEED:
            self.features |= {feature for feature, chance in FURTHER_FEATURES.items() if self.chance(chance)}

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, rows: Sequence[tuple[float, str, T]]) -> T:
        """Each row is a weight, the feature that it needs or "", and a choice."""
        allowed = [row for row in rows if not row[1] or row[1] in self.features]
        return self.choices(allowed, [row[0] for row in allowed])[0][2]

    def scalar(self, lanes: int = 1) -> Number:
        bits = self.weighted([(2, "", 8), (2, "", 16), (4, "", 32), (3, "longs", 64)])
        return Number(bits, self.chance(0.5), lanes)

    def vector(self) -> Number:
        return self.scalar(self.weighted([(5, "", 2), (3, "", 3), (4, "", 4), (1.5, "long_vectors", 8),
                                          (0.5, "long_vectors", 16)]))

    def number(self) -> Number:
        return self.vector() if "vectors" in self.features and self.chance(0.3) else self.scalar()

    def value(self, bits: int) -> int:
        """Unsigned, and often at an edge."""
        power = 1 << self.randrange(bits)
        edges = (0, 1, -1, power, power - 1, -power, 1 << bits - 1, (1 << bits - 1) - 1)
        return self.choice((self.choice(edges), self.randrange(-8, 40), self.getrandbits(bits))) % (1 << bits)


def literal(datatype: Number, value: int) -> str:
    text = f"({datatype.scalar}){value % (1 << datatype.bits):#x}{'UL' if datatype.bits == 64 else 'U'}"
    return f"({text})" if datatype.lanes == 1 else f"(({datatype})({text}))"


def convert(text: str, source: Number, target: Number) -> str:
    if source == target:
        return text
    return f"(({target}){text})" if target.lanes == 1 else f"convert_{target}({text})"


def as_sign(text: str, target: Number) -> str:
    """From the type of the other sign, or from the int that a scalar was promoted to."""
    return f"(({target})({text}))" if target.lanes == 1 else f"as_{target}({text})"


class Expressions:
    def __init__(self, dice: Dice, places: list[Place], records: list[Record]) -> None:
        self.dice, self.places, self.records = dice, places, records

    # ---- Places ----

    def index(self, limit: int, depth: int) -> str:
        if limit == 1 or depth <= 0 or self.dice.chance(0.5):
            return str(self.dice.randrange(limit))
        return f"({self.number(self.dice.scalar().with_sign(False), depth - 1)} % {limit})"

    def spell(self, place: Place, depth: int) -> str:
        return re.sub(r"@(\d+)@", lambda match: self.index(int(match[1]), depth), place.text)

    def pools(self, accepts: Callable[[Place], bool] = lambda _: True) -> list[Place]:
        return [place for place in self.places if place.pool and accepts(place)]

    def view(self, pool: Place, pointee: Number | Record, extent: int) -> str:
        """A pointer to `extent` objects somewhere in the pool's bytes."""
        starts = (POOL_SIZE - pointee.size * extent) // pointee.align + 1
        bytes_type = f"any_uchar {pool.space} *"
        return f"(({Pointer(pool.space, pointee)})(({bytes_type}){pool.text} + @{starts}@ * {pointee.align}))"

    def can_view(self, pointee: Type, extent: int) -> bool:
        return ("views" in self.dice.features and is_plain(pointee) and pointee.align <= POOL_ALIGN
                and pointee.size * extent <= POOL_SIZE)

    def number_place(self, writable: bool) -> tuple[Place, Number]:
        """Any place of a number. Sometimes a new view of a pool."""
        candidates = self.places
        pools = self.pools(lambda pool: pool.writable or not writable)
        views: list[Number | Record] = [self.dice.number(), self.dice.number(), *self.records[-1:]]
        viewed = self.dice.choice(views)
        if pools and self.can_view(viewed, 1) and self.dice.chance(0.2):
            pool = self.dice.choice(pools)
            candidates = list(Place(f"(*{self.view(pool, viewed, 1)})", viewed, pool.space).within())
        return self.dice.choice([(place, place.type) for place in candidates
                                 if isinstance(place.type, Number) and (place.writable or not writable)])

    def swizzle(self, source: Number, lanes: int, distinct: bool, depth: int) -> str:
        """The suffix that picks `lanes` lanes of a vector."""
        if lanes == 1 and self.dice.chance(0.3):
            return f"[{self.index(source.lanes, depth)}]"
        if 2 * lanes == source.lanes and self.dice.chance(0.5):
            return self.dice.choice((".lo", ".hi", ".even", ".odd"))
        names = LANE_NAMES[:source.lanes]
        return ".s" + "".join(self.dice.sample(names, lanes) if distinct else self.dice.choices(names, k=lanes))

    def reshape(self, text: str, source: Number, target: Number, depth: int) -> str:
        if source.lanes == 1 < target.lanes:
            return f"(({target})({convert(text, source, target.scalar)}))"
        if source.lanes != target.lanes:
            text += self.swizzle(source, target.lanes, False, depth)
        return convert(text, replace(source, lanes=target.lanes), target)

    # ---- Numbers ----

    def constant(self, datatype: Number, _depth: int = 0) -> str:
        if datatype.lanes == 1 or self.dice.chance(0.3):
            return literal(datatype, self.dice.value(datatype.bits))
        return f"(({datatype})({', '.join(self.constant(datatype.scalar) for _ in range(datatype.lanes))}))"

    def read(self, datatype: Number, depth: int) -> str:
        place, source = self.number_place(False)
        if source.lanes == 1 < datatype.lanes:
            place, source = self.number_place(False)
        return self.reshape(self.spell(place, depth), source, datatype, depth)

    def wrapping(self, datatype: Number, depth: int) -> str:
        """Arithmetic that could overflow is done without a sign, and for a scalar in at least an int's width."""
        unsigned = datatype.with_sign(False)
        operator = self.dice.choice(("+", "+", "-", "*", "<<", "negate"))
        widen = "(uint)" if datatype.lanes == 1 and datatype.bits < 32 else ""
        left = widen + self.number(unsigned, depth - 1)
        if operator == "negate":
            return as_sign(f"-{left}", datatype)
        return as_sign(f"{left} {operator} {self.number(unsigned, depth - 1)}", datatype)

    def exact(self, datatype: Number, depth: int) -> str:
        """Signed arithmetic on operands of half the width, which the optimiser knows cannot overflow."""
        wide = Number(max(datatype.bits, 16), True, datatype.lanes)
        half = replace(wide, bits=wide.bits // 2)
        left, right = (convert(self.number(half, depth - 1), half, wide) for _ in range(2))
        return convert(as_sign(f"{left} {self.dice.choice('+-*')} {right}", wide), wide, datatype)

    def bitwise(self, datatype: Number, depth: int) -> str:
        operator = self.dice.choice(("&", "|", "^", "^", ">>", "& ~"))
        return as_sign(f"{self.number(datatype, depth - 1)} {operator} {self.number(datatype, depth - 1)}", datatype)

    def division(self, datatype: Number, depth: int) -> str:
        """The divisor is never 0 or -1."""
        top = 1 << datatype.bits - 1
        if self.dice.chance(0.4):
            value = self.dice.value(datatype.bits)
            divisor = literal(datatype, value if 0 < value < 2 * top - 1 else 7)
        elif datatype.signed and self.dice.chance(0.4):
            mask = -1 << self.dice.randrange(1, datatype.bits)
            divisor = f"(({self.number(datatype, depth - 1)} | {literal(datatype, mask)}) & {literal(datatype, -2)})"
        else:
            mask = (1 << self.dice.randint(1, datatype.bits - datatype.signed)) - 1
            divisor = f"(({self.number(datatype, depth - 1)} & {literal(datatype, mask)}) | {literal(datatype, 1)})"
        return as_sign(f"{self.number(datatype, depth - 1)} {self.dice.choice('/%')} {divisor}", datatype)

    def comparison(self, operand: Number, depth: int) -> str:
        return f"({self.number(operand, depth - 1)} {self.dice.choice(COMPARISONS)} {self.number(operand, depth - 1)})"

    def truth(self, datatype: Number, depth: int) -> str:
        if datatype.lanes == 1:
            return as_sign(self.condition(depth), datatype)
        operand = self.dice.scalar(datatype.lanes)
        text = self.comparison(operand, depth)
        if self.dice.chance(0.3):
            text = f"({text} {self.dice.choice(('&&', '||', '^'))} !{self.comparison(operand, depth - 1)})"
        return convert(text, operand.with_sign(True), datatype)

    def choice(self, datatype: Number, depth: int) -> str:
        by_lanes = datatype.lanes > 1 and self.dice.chance(0.5)
        condition = self.comparison(datatype, depth - 1) if by_lanes else self.condition(depth - 1)
        first, second = self.number(datatype, depth - 1), self.number(datatype, depth - 1)
        return as_sign(f"{condition} ? {first} : {second}", datatype)

    def conversion(self, datatype: Number, depth: int) -> str:
        source = self.dice.scalar(datatype.lanes)
        if "builtins" in self.dice.features and self.dice.chance(0.25):
            return f"convert_{datatype}_sat({self.number(source, depth - 1)})"
        return convert(self.number(source, depth - 1), source, datatype)

    def reinterpretation(self, datatype: Number, depth: int) -> str:
        sources = [Number(bits, False, lanes) for bits in WIDTHS for lanes in LENGTHS
                   if lanes != 3 != datatype.lanes and bits * lanes == datatype.bits * datatype.lanes]
        source = self.dice.choice(sources or [datatype])
        return f"as_{datatype}({self.number(source, depth - 1)})"

    def rearrangement(self, datatype: Number, depth: int) -> str:
        if datatype.lanes == 1 or self.dice.chance(0.4):
            source = self.dice.vector()
            return self.reshape(self.number(source, depth - 1), source, datatype, depth - 1)
        if datatype.lanes != 3 and "builtins" in self.dice.features and self.dice.chance(0.3):
            source = replace(datatype, lanes=self.dice.choice((2, 4, 8)))
            sources = [self.number(source, depth - 1) for _ in range(self.dice.randint(1, 2))]
            mask = self.number(datatype.with_sign(False), depth - 2)
            return f"shuffle{'2' if len(sources) == 2 else ''}({', '.join(sources)}, {mask})"
        pieces, left = [], datatype.lanes
        while left:
            fitting = [n for n in LENGTHS if datatype.lanes // 4 <= n <= left and n < datatype.lanes]
            lanes = self.dice.choice(fitting or [1])
            pieces.append(self.number(replace(datatype, lanes=lanes), depth - 2))
            left -= lanes
        return f"(({datatype})({', '.join(pieces)}))"

    def builtin(self, datatype: Number, depth: int) -> str:
        name, count = self.dice.choice((
            ("abs", 1), ("clz", 1), ("ctz", 1), ("popcount", 1), ("abs_diff", 2), ("add_sat", 2), ("sub_sat", 2),
            ("hadd", 2), ("rhadd", 2), ("min", 2), ("max", 2), ("mul_hi", 2), ("rotate", 2), ("mad_sat", 3),
            ("bitselect", 3), ("select", 3), ("clamp", 1), ("upsample", 0)))
        arguments = [self.number(datatype, depth - 1) for _ in range(count)]
        if name == "clamp":
            bias = datatype.signed << datatype.bits - 1
            arguments += [literal(datatype, n - bias) for n in sorted(self.dice.value(datatype.bits) for _ in range(2))]
        elif name == "upsample":
            half = replace(datatype, bits=max(datatype.bits // 2, 8))
            text = f"upsample({self.number(half, depth - 1)}, {self.number(half.with_sign(False), depth - 1)})"
            return convert(text, replace(half, bits=2 * half.bits), datatype)
        return as_sign(f"{name}({', '.join(arguments)})", datatype)

    def through_float(self, datatype: Number, depth: int) -> str:
        """Conversions and one sum, all of which every device must round correctly."""
        lanes = datatype.lanes if datatype.lanes > 1 else ""
        text = f"convert_float{lanes}({self.number(self.dice.scalar(datatype.lanes), depth - 1)})"
        if self.dice.chance(0.4):
            return convert(f"as_uint{lanes}({text})", replace(UINT, lanes=datatype.lanes), datatype)
        return f"convert_{datatype}_sat({text} + {self.dice.choice(('0.5f', '-2.75f', '1e6f', '-0x1p40f'))})"

    def odd_width(self, datatype: Number, depth: int) -> str:
        bits = self.dice.choice((self.dice.randint(2, 64), self.dice.randint(33, 128)))
        unsigned, signed = f"(unsigned _BitInt({bits}))", f"(_BitInt({bits}))"

        def operand() -> str:
            source = self.dice.scalar()
            text = f"{unsigned}{self.number(source, depth - 1)}"
            factor = f"{unsigned}{self.dice.getrandbits(bits)}uwb"
            return f"({text} * {factor})" if bits > source.bits and self.dice.chance(0.6) else text

        left, right, sign = operand(), operand(), self.dice.choice((signed, unsigned))
        divisor = f"{sign}(({right} >> {self.dice.randrange(1, bits)}) | {unsigned}1)"
        amount = self.index(bits, depth)
        text = self.dice.choice((
            f"{left} {self.dice.choice('+-*^')} {right}", f"{sign}{left} {self.dice.choice('/%')} {divisor}",
            f"{left} << {amount}", f"{sign}{left} >> {amount}",
            f"{sign}{left} {self.dice.choice(COMPARISONS)} {sign}{right} ? {left} : {unsigned}2"))
        result = f"(({datatype.scalar})({sign}({text}) >> {self.dice.randrange(max(bits - datatype.bits, 0) + 1)}))"
        return self.reshape(result, datatype.scalar, datatype, depth)

    def vector_load(self, datatype: Number, depth: int) -> str:
        pools = self.pools()
        if not pools or datatype.lanes == 1 or not self.can_view(datatype.scalar, datatype.lanes):
            return self.read(datatype, depth)
        pool = self.dice.choice(pools)
        address = replace(pool, text=self.view(pool, datatype.scalar, datatype.lanes))
        return f"vload{datatype.lanes}(0, {self.spell(address, depth)})"

    def distance(self, datatype: Number, depth: int) -> str:
        """Two pointers into one pool or buffer, subtracted or ordered."""
        pools, element = self.pools(), self.dice.scalar()
        if not pools:
            return self.read(datatype, depth)
        pool = self.dice.choice(pools)
        related = self.pools(lambda other: other.buffer is not None and other.buffer == pool.buffer)
        ends = (pool, self.dice.choice(related) if len(related) > 1 else pool)
        first, second = (self.spell(replace(end, text=self.view(end, element, 1)), depth) for end in ends)
        text = f"((long)({first} {self.dice.choice(('-', '-', '<', '>='))} {second}))"
        return self.reshape(text, ULONG.with_sign(True), datatype, depth)

    def number(self, datatype: Number, depth: int) -> str:
        """The text is a postfix expression of exactly this type."""
        if depth <= self.dice.tangled:
            return self.read(datatype, 0) if self.dice.chance(0.8) else self.constant(datatype)
        kinds: list[tuple[float, str, Callable[[Number, int], str]]] = [
            (1, "", self.constant), (6, "", self.read), (5, "", self.wrapping), (1, "", self.exact),
            (3, "", self.bitwise), (1.2, "", self.division), (0.8, "", self.truth), (1, "", self.choice),
            (2, "", self.conversion), (0.7, "vectors", self.reinterpretation),
            (0.5 if datatype.lanes == 1 else 4, "vectors", self.rearrangement), (3, "builtins", self.builtin),
            (0.5, "floats", self.through_float), (0.6, "odd_widths", self.odd_width),
            (0.2 if datatype.lanes == 1 else 1.5, "views", self.vector_load), (0.3, "addresses", self.distance),
        ]
        return self.dice.weighted(kinds)(datatype, depth)

    def condition(self, depth: int) -> str:
        kind = self.dice.weighted([(5, "", "compare"), (4, "", "bit"), (2 * (depth > 0), "", "logic"),
                                   (0.7, "vectors", "lanes"), (1, "addresses", "pointers")])
        if kind == "logic":
            operator = self.dice.choice(("&&", "||", "&& !", "!="))
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        if kind == "lanes":
            return f"{self.dice.choice(('any', 'all'))}({self.comparison(self.dice.vector(), depth)})"
        if kind == "pointers" and (pointer := self.pointer_type()):
            first, second = self.pointer(pointer, depth - 1), self.pointer(pointer, depth - 1)
            if self.dice.chance(0.3):
                return f"(!({self.condition(depth - 1)} ? {first} : ({pointer})0))"
            return f"({first} == {second})"
        if kind == "bit":
            return f"(({self.read(INT, depth)} & {1 << self.dice.randrange(8)}) != 0)"
        return self.comparison(self.dice.scalar(), depth)

    # ---- Pointers and aggregates ----

    def pointer_type(self) -> Pointer | None:
        """One for which there is something to point to."""
        places = [place for place in self.places if place.addressable and not place.fixed]
        if not places:
            return None
        place = self.dice.choice(places)
        space = place.space
        if space != "constant" and "generic" in self.dice.features and self.dice.chance(0.4):
            space = "generic"
        pointee, extent = place.type, 1
        while isinstance(pointee, Array):
            extent = self.dice.randint(1, min(pointee.length, 4))
            pointee = pointee.element
        viewed = self.dice.number()
        if place.pool and self.can_view(viewed, extent) and self.dice.chance(0.6):
            pointee = viewed
        return Pointer(space, pointee, extent)

    def pointer_sources(self, datatype: Pointer, borrowed: bool = False) -> list[Place]:
        """As places, for the sake of their indexes. With `borrowed`, only those that outlive the function."""
        def fits(space: str) -> bool:
            return space == datatype.space or datatype.space == "generic" and space != "constant"

        pointee, extent = datatype.pointee, datatype.extent
        viewable = isinstance(pointee, Number) and self.can_view(pointee, extent)
        sources = []
        for place in self.places:
            held, texts = place.type, []
            if isinstance(held, Pointer) and held.pointee == pointee and held.extent >= extent and fits(held.space):
                texts.append(f"({place.text} + @{held.extent - extent + 1}@)" if held.extent > extent else place.text)
            if place.addressable and not place.fixed and fits(place.space):
                if held == pointee and extent == 1:
                    texts.append(f"&{place.text}")
                elif isinstance(held, Array) and held.element == pointee and held.length >= extent:
                    texts.append(f"({place.text} + @{held.length - extent + 1}@)")
                elif place.pool and viewable and isinstance(pointee, Number):
                    texts.append(self.view(place, pointee, extent))
            sources += [replace(place, text=text) for text in texts if place.borrowed or not borrowed]
        return sources

    def pointer(self, datatype: Pointer, depth: int, borrowed: bool = False) -> str:
        kind = self.dice.weighted([(6, "", "plain"), (3, "", "select"), (1, "addresses", "integer"),
                                   (1, "generic", "generic")]) if depth > 0 else "plain"
        if kind == "plain":
            return f"(({datatype}){self.spell(self.dice.choice(self.pointer_sources(datatype, borrowed)), depth + 1)})"
        inner = self.pointer(datatype, depth - 1, borrowed)
        if kind == "select":
            return f"({self.condition(depth - 1)} ? {inner} : {self.pointer(datatype, depth - 1, borrowed)})"
        if kind == "generic" and datatype.space != "constant":
            return f"(({datatype})(void generic *){inner})"
        return f"(({datatype})(uintptr_t){inner})"

    def can_make(self, datatype: Type) -> bool:
        if isinstance(datatype, Pointer):
            return bool(self.pointer_sources(datatype))
        return isinstance(datatype, Number) or any(place.type == datatype for place in self.places)

    def value(self, datatype: Type, depth: int) -> str:
        """Of any type but an array, if can_make() allows it."""
        if isinstance(datatype, Number):
            return self.number(datatype, depth)
        if isinstance(datatype, Pointer):
            return self.pointer(datatype, depth)
        return self.spell(self.dice.choice([place for place in self.places if place.type == datatype]), depth)

    def initialiser(self, datatype: Type, constant: bool) -> str:
        """Aggregates are mostly constants, and may end early, which leaves zeros."""
        if isinstance(datatype, Number):
            return self.constant(datatype) if constant or self.dice.chance(0.6) else self.read(datatype, 0)
        if isinstance(datatype, Pointer):
            source = self.dice.choice(self.pointer_sources(datatype))
            return f"({datatype}){self.spell(source, 0)}"
        if isinstance(datatype, Record):
            members = list(datatype.members[:1] if datatype.union else datatype.members)
        else:
            may_end_early = isinstance(datatype.element, Number) and self.dice.chance(0.4)
            members = [datatype.element] * (self.dice.randint(1, datatype.length) if may_end_early else datatype.length)
        return f"{{{', '.join(self.initialiser(member, constant or len(members) > 4) for member in members)}}}"

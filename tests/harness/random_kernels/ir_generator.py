"""Makes one kernel in LLVM IR from a seed, for what C cannot say: integers of any width, vectors of any length and of
i1, aggregates as values, and the intrinsics. It has the parameters of generator.py's kernels, and makes no poison.

Each step is one line, so that any of them can be deleted alone."""

import re
from dataclasses import dataclass, replace

from .datatypes import WIDTHS, round_up
from .expressions import POOL_SIZE, Dice
from .generator import kernel_name

PRELUDE = 'target triple = "spir64-unknown-unknown"\ndeclare spir_func i64 @_Z13get_global_idj(i32)'
STEPS = 8
MOST_BITS = 400  # in one value
HOST_BITS = 128  # the most for which the host's compiler has funnel shifts and saturating conversions
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


@dataclass(frozen=True)
class Shape:
    bits: int
    lanes: int = 0  # none in a scalar

    def __str__(self) -> str:
        return self.of(f"i{self.bits}")

    def of(self, element: str) -> str:
        return f"<{self.lanes} x {element}>" if self.lanes else element

    @property
    def total(self) -> int:
        return self.bits * max(self.lanes, 1)

    @property
    def loadable(self) -> bool:
        """LLVM 22 for x86-64 loads some vectors wrongly when their lanes cross bytes, such as <12 x i20>."""
        return not self.lanes or self.bits == 1 or self.bits % 8 == 0


@dataclass(frozen=True)
class Value:
    name: str
    shape: Shape

    def __str__(self) -> str:
        return f"{self.shape} {self.name}"


class Kernel:
    def __init__(self, seed: int) -> None:
        self.seed, self.dice = seed, Dice(seed)
        self.values = [Value("%wide", Shape(64))]
        self.helpers: list[str] = []
        self.line: list[str] = []
        self.names = 0

    # ---- Building ----

    def name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def emit(self, text: str) -> str:
        name = f"%{self.name()}"
        self.line.append(f"{name} = {text}")
        return name

    def make(self, shape: Shape, text: str) -> Value:
        return Value(self.emit(text), shape)

    def binary(self, operation: str, left: Value, right: Value | int) -> Value:
        other = self.splat(left.shape, right) if isinstance(right, int) else right
        return self.make(left.shape, f"{operation} {left}, {other.name}")

    def cast(self, value: Value, shape: Shape, signed: bool = False) -> Value:
        if value.shape == shape:
            return value
        extension = "sext" if signed else "zext"
        resize = "trunc" if shape.bits < value.shape.bits else extension
        return self.make(shape, f"{'bitcast' if shape.total == value.shape.total else resize} {value} to {shape}")

    def intrinsic(self, name: str, result: Shape | str, *arguments: Value | str) -> str:
        """LLVM's reader declares it, and completes its name."""
        return self.emit(f"call {result} @llvm.{name}({', '.join(map(str, arguments))})")

    def constant(self, shape: Shape, values: list[int]) -> Value:
        texts = [str(value % (1 << shape.bits)) for value in values]
        return Value(f"<{', '.join(f'i{shape.bits} {text}' for text in texts)}>" if shape.lanes else texts[0], shape)

    def splat(self, shape: Shape, value: int) -> Value:
        return self.constant(shape, [value] * max(shape.lanes, 1))

    # ---- Operands ----

    def shape(self, lanes: int | None = None) -> Shape:
        if lanes is None:
            lanes = self.dice.choice((0, 0, 0, self.dice.randint(1, 7), self.dice.randint(1, 20)))
        most = MOST_BITS // max(lanes, 1)
        widths = (self.dice.choice((1, 8, 16, 32, 64)), self.dice.randint(1, 40), self.dice.randint(2, most))
        return Shape(min(self.dice.choice(widths), most), lanes)

    def address(self, size: int) -> str:
        """Of `size` bytes in the work-item's memory, with the alignment that they have."""
        align = self.dice.choice((1, 2, 4, 16))
        offset = self.dice.randrange(0, POOL_SIZE - size + 1, align)
        return f"ptr addrspace(1) {self.emit(f'getelementptr i8, ptr addrspace(1) %mine, i64 {offset}')}, align {align}"

    def operand(self, shape: Shape) -> Value:
        # The host also folds some constant vectors of odd integers wrongly.
        if self.dice.chance(0.15) and (not shape.lanes or shape.bits in WIDTHS):
            return self.constant(shape, [self.dice.value(shape.bits) for _ in range(max(shape.lanes, 1))])
        if self.dice.chance(0.3):
            source, whole = self.dice.choice(self.values), Shape(shape.total)
            return self.cast(self.cast(self.cast(source, Shape(source.shape.total)), whole, True), shape)
        # Bits past the last whole byte may be loaded only as they were stored.
        stored = shape if shape.total % 8 == 0 and shape.loadable else Shape(round_up(shape.total, 8))
        value = self.make(stored, f"load {stored}, {self.address(stored.total // 8)}")
        value = value if stored == shape else self.cast(self.cast(value, Shape(shape.total)), shape)
        if self.dice.chance(0.3):
            return self.binary(self.dice.choice(("lshr", "ashr")), value, self.dice.randrange(shape.bits))
        return value

    def below(self, shape: Shape, limit: int) -> Value:
        small = self.binary("urem", self.operand(replace(shape, bits=16)), limit)
        return self.cast(small, shape)

    def compare(self, shape: Shape) -> Value:
        left = self.operand(shape)
        bit = 1 << self.dice.randrange(shape.bits)
        right = self.operand(shape) if self.dice.chance(0.7) else self.binary("or", left, bit)
        return self.make(replace(shape, bits=1), f"icmp {self.dice.choice(PREDICATES)} {left}, {right.name}")

    # ---- Steps ----

    def arithmetic(self, shape: Shape) -> Value:
        operation = self.dice.choice(("add", "sub", "mul", "and", "or", "xor"))
        return self.binary(operation, self.operand(shape), self.operand(shape))

    def shift(self, shape: Shape) -> Value:
        operation = self.dice.choice(("shl", "lshr", "ashr"))
        return self.binary(operation, self.operand(shape), self.below(shape, shape.bits))

    def division(self, shape: Shape) -> Value:
        """The divisor is even and not zero, and so not -1."""
        shape = replace(shape, bits=max(shape.bits, 2))
        divisor = self.binary("or", self.binary("and", self.operand(shape), -2), 2)
        operation = self.dice.choice(("udiv", "urem", "sdiv", "srem"))
        if operation[0] == "u" and self.dice.chance(0.5):
            divisor = self.binary("lshr", divisor, 1)
        return self.binary(operation, self.operand(shape), divisor)

    def choice(self, shape: Shape) -> Value:
        condition = self.compare(self.shape(self.dice.choice((0, shape.lanes))))
        return self.make(shape, f"select {condition}, {self.operand(shape)}, {self.operand(shape)}")

    def resize(self, shape: Shape) -> Value:
        return self.cast(self.operand(self.shape(shape.lanes)), shape, self.dice.chance(0.5))

    def lanewise_intrinsic(self, shape: Shape) -> Value:
        name, count = self.dice.choice((
            ("ctpop", 1), ("ctlz", 1), ("cttz", 1), ("abs", 1), ("bitreverse", 1), ("bswap", 1), ("smin", 2),
            ("smax", 2), ("umin", 2), ("umax", 2), ("sadd.sat", 2), ("uadd.sat", 2), ("ssub.sat", 2), ("usub.sat", 2),
            ("sshl.sat", 1), ("ushl.sat", 1), ("fshl", 3), ("fshr", 3), ("scmp", 2), ("ucmp", 2)))
        if name == "bswap":
            shape = replace(shape, bits=max(shape.bits - shape.bits % 16, 16))
        elif name.startswith("fsh"):
            shape = replace(shape, bits=min(shape.bits, HOST_BITS))
        arguments: list[Value | str] = [self.operand(shape) for _ in range(count)]
        if name in ("ctlz", "cttz", "abs"):
            arguments.append("i1 false")
        elif name.endswith("shl.sat"):
            arguments.append(self.below(shape, shape.bits))
        elif name.endswith("cmp"):
            shape = replace(shape, bits=self.dice.choice((2, 8, 19)))
        return Value(self.intrinsic(name, shape, *arguments), shape)

    def overflow(self, shape: Shape) -> Value:
        flag = replace(shape, bits=1)
        name, pair = f"{self.dice.choice('su')}{self.dice.choice(('add', 'sub', 'mul'))}", f"{{{shape}, {flag}}}"
        result = self.intrinsic(f"{name}.with.overflow", pair, self.operand(shape), self.operand(shape))
        self.observe(self.make(flag, f"extractvalue {pair} {result}, 1"))
        return self.make(shape, f"extractvalue {pair} {result}, 0")

    def through_float(self, shape: Shape) -> Value:
        """At most 120 bits, so that the float is finite."""
        source, floats = self.shape(shape.lanes), shape.of("float")
        operand = self.operand(replace(source, bits=min(source.bits, 120)))
        real = f"{floats} " + self.emit(f"{self.dice.choice('su')}itofp {operand} to {floats}")
        self.observe(self.make(replace(shape, bits=32), f"bitcast {real} to {shape.of('i32')}"))
        if shape.bits > HOST_BITS:
            return self.make(shape, f"fptosi {real} to {shape}")
        return Value(self.intrinsic(f"fpto{self.dice.choice('su')}i.sat", shape, real), shape)

    def rearrange(self, shape: Shape) -> Value:
        lanes = self.dice.randint(1, min(MOST_BITS // shape.bits, 20))
        vector = self.operand(replace(shape, lanes=lanes))
        index = self.below(Shape(self.dice.choice((8, 32, 64))), lanes)
        index = index if self.dice.chance(0.5) else self.splat(index.shape, self.dice.randrange(lanes))
        if not shape.lanes and self.dice.chance(0.5):
            return self.make(shape, f"extractelement {vector}, {index}")
        if not shape.lanes:
            name = self.dice.choice(("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"))
            return Value(self.intrinsic(f"vector.reduce.{name}", shape, vector), shape)
        other = self.make(vector.shape, f"insertelement {vector}, {self.operand(Shape(shape.bits))}, {index}")
        mask = self.constant(Shape(32, shape.lanes), [self.dice.randrange(2 * lanes) for _ in range(shape.lanes)])
        return self.make(shape, f"shufflevector {self.operand(vector.shape)}, {other}, {mask}")

    def store(self, shape: Shape) -> Value:
        value = self.operand(shape)
        if shape.total % 8 == 0:
            self.line.append(f"store {value}, {self.address(shape.total // 8)}")
            return value
        loaded = shape if shape.loadable else Shape(shape.total)
        self.line.append(f"store volatile {self.cast(value, loaded)}, ptr %spill, align 16")
        return self.cast(self.make(loaded, f"load volatile {loaded}, ptr %spill, align 16"), shape)

    def begin_block(self) -> str:
        label = self.name()
        self.line.append(f"br label %{label} {label}:")
        return label

    def aggregate(self, shape: Shape) -> Value:
        """A struct goes through a function, memory and a loop."""
        shape, other = shape if shape.loadable else Shape(shape.bits), self.shape(0)
        record, helper = f"{{{other}, [2 x {shape}]}}", f"@helper{self.seed}_{self.name()}"
        self.helpers.append(
            f"define internal spir_func {record} {helper}({record} %old, {shape} %step) noinline {{"
            f" %memory = alloca {record} store volatile {record} %old, ptr %memory"
            f" %copy = load volatile {record}, ptr %memory"
            f" %first = extractvalue {record} %copy, 1, 0 %second = extractvalue {record} %copy, 1, 1"
            f" %sum = add {shape} %first, %step %half = insertvalue {record} %copy, {shape} %sum, 1, 1"
            f" %new = insertvalue {record} %half, {shape} %second, 1, 0 ret {record} %new }}")
        start = f"{{{self.splat(other, self.dice.value(other.bits))}, [2 x {shape}] zeroinitializer}}"
        start = self.emit(f"insertvalue {record} {start}, {self.operand(shape)}, 1, 0")
        step, count = self.operand(shape), self.below(Shape(self.dice.choice((3, 24, 65))), 4)
        entry, loop, done = self.begin_block(), self.begin_block(), self.name()
        self.line.append(
            f"%{loop}.old = phi {record} [{start}, %{entry}], [%{loop}.new, %{loop}]"
            f" %{loop}.count = phi {count.shape} [{count.name}, %{entry}], [%{loop}.left, %{loop}]"
            f" %{loop}.new = call spir_func {record} {helper}({record} %{loop}.old, {step})"
            f" %{loop}.left = sub {count.shape} %{loop}.count, 1 %{loop}.last = icmp eq {count.shape} %{loop}.count, 0"
            f" br i1 %{loop}.last, label %{done}, label %{loop} {done}:")
        chosen = self.emit(f"select {self.compare(other)}, {record} %{loop}.new, {record} %{loop}.old")
        self.observe(self.make(other, f"extractvalue {record} {chosen}, 0"))
        return self.make(shape, f"extractvalue {record} {chosen}, 1, {self.dice.randrange(2)}")

    def switch(self, shape: Shape) -> Value:
        key = self.shape(0)
        key = replace(key, bits=max(key.bits, 2))
        factor = self.dice.getrandbits(key.bits) | 1
        selector = self.binary("mul", self.below(key, 4), factor)
        results = [self.operand(shape) for _ in range(3)]
        entry, arms, join = self.begin_block(), [self.name(), self.name()], self.name()
        cases = [f"{self.splat(key, n * factor)}, label %{arm}" for n, arm in zip(self.dice.sample(range(4), 2), arms)]
        self.line.append(f"switch {selector}, label %{join} [{' '.join(cases)}]")
        self.line += [*(f"{arm}: br label %{join}" for arm in arms), f"{join}:"]
        edges = [f"[{value.name}, %{label}]" for value, label in zip(results, [entry, *arms])]
        return self.make(shape, f"phi {shape} {', '.join(edges)}")

    def observe(self, value: Value) -> None:
        """Makes the hash depend on each bit."""
        words = Shape(32, round_up(value.shape.total, 32) // 32)
        whole = self.cast(self.cast(value, Shape(value.shape.total)), Shape(words.total))
        weights = self.constant(words, [self.dice.getrandbits(32) | 1 for _ in range(words.lanes)])
        total = self.intrinsic("vector.reduce.add", "i32", self.binary("mul", self.cast(whole, words), weights))
        old = self.make(Shape(32), "load i32, ptr %hash")
        mixed = self.binary("mul", self.binary("xor", old, self.binary("lshr", old, 15)), 16777619)
        self.line.append(f"store {self.binary('add', mixed, Value(total, Shape(32)))}, ptr %hash")

    def step(self) -> str:
        self.line = []
        self.values.append(self.dice.choice((
            self.arithmetic, self.arithmetic, self.shift, self.division, self.choice, self.resize, self.overflow,
            self.lanewise_intrinsic, self.lanewise_intrinsic, self.lanewise_intrinsic, self.through_float,
            self.rearrange, self.store, self.aggregate, self.switch))(self.shape()))
        self.observe(self.values[-1])
        return f"    {'  '.join(self.line)}"


def generate(seed: int) -> list[str]:
    """The lines of a kernel and of all that it needs but PRELUDE."""
    kernel = Kernel(seed)
    steps = [kernel.step() for _ in range(STEPS)]
    return [
        *kernel.helpers,
        f"define spir_kernel void @{kernel_name(seed)}(ptr addrspace(1) %out, ptr addrspace(1) %data,"
        " ptr addrspace(2) %inputs, ptr addrspace(3) %scratch, i32 %uniform, i64 %wide) {",
        f"    %spill = alloca [{POOL_SIZE} x i8], align 16  %hash = alloca i32  store i32 %uniform, ptr %hash",
        "    %item = call spir_func i64 @_Z13get_global_idj(i32 0)",
        f"    %mine = getelementptr [{POOL_SIZE} x i8], ptr addrspace(1) %data, i64 %item",
        *steps,
        "    %result = load i32, ptr %hash  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %item"
        "  store i32 %result, ptr addrspace(1) %slot  ret void",
        "}"]


def unpack_by_shifts(match: re.Match[str]) -> str:
    name, whole, source, vector, lanes, bits = match.groups()
    steps, last = [], "poison"
    for lane in range(int(lanes)):
        step = f"{name}.{lane}"
        steps.append(f"{step}.wide = lshr {whole} {source}, {lane * int(bits)}"
                     f" {step}.lane = trunc {whole} {step}.wide to i{bits}"
                     f" {step} = insertelement {vector} {last}, i{bits} {step}.lane, i32 {lane}")
        last = step
    return f"{' '.join(steps)} {name} = freeze {vector} {last}"


def pack_by_shifts(match: re.Match[str]) -> str:
    name, vector, lanes, bits, source, whole = match.groups()
    steps, last = [], "0"
    for lane in range(int(lanes)):
        step = f"{name}.{lane}"
        steps.append(f"{step}.lane = extractelement {vector} {source}, i32 {lane}"
                     f" {step}.wide = zext i{bits} {step}.lane to {whole}"
                     f" {step}.moved = shl {whole} {step}.wide, {lane * int(bits)}"
                     f" {step} = or {whole} {last}, {step}.moved")
        last = step
    return f"{' '.join(steps)} {name} = freeze {whole} {last}"


def for_host(source: str) -> str:
    """The same program for x86-64, where LLVM 22 often gets a bitcast wrong if the vector has odd lanes."""
    source = re.sub(r"bitcast (i\d+ \S+) to (<1 x i\d+>)", r"insertelement \2 poison, \1, i32 0", source)
    source = re.sub(r"bitcast (<1 x i\d+> %\S+) to i\d+", r"extractelement \1, i32 0", source)
    odd_vector = r"(<(\d+) x i(?!(?:8|16|32|64)>)(\d+)>)"
    source = re.sub(rf"(%\w+) = bitcast (i\d+) (\S+) to {odd_vector}", unpack_by_shifts, source)
    source = re.sub(rf"(%\w+) = bitcast {odd_vector} (%\S+) to (i\d+)", pack_by_shifts, source)
    return re.sub(r"spir_(func|kernel) ", "", source)

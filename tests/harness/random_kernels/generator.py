"""Makes one kernel from a seed: its types, tables, helper functions and statements.

What keeps it defined:
- Every variable is declared and initialised at the top of its function, so a goto may lead anywhere in its region.
- Loops count, and each goto burns fuel.
- A helper stores pointers only in its own variables, and returns only pointers that it was given.
- A work-item has its own slice of global and local memory, and reads another's only between two barriers.
- Pointers are ordered or subtracted only within one buffer, and a null argument is tested before it is used.
- Barriers stand between regions, under conditions that depend on a kernel argument alone.

Each statement is one line, or a line that opens a block. Those that the rules above rely on end with KEEP."""

import re
from dataclasses import dataclass, replace

from .arguments import GROUP_SIZE, ITEMS, Binding, choose_arguments
from .datatypes import (LENGTHS, UCHAR, UINT, ULONG, Array, Number, Place, Pointer, Record, Type, declare,
                        holds_pointer, is_plain, round_up)
from .expressions import COMPARISONS, POOL_ALIGN, POOL_SIZE, Dice, Expressions, literal

KEEP = " // keep"
BARRIER = f"barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);{KEEP}"
LABEL_MARK = "<label>"
BYTES = Pointer("global", UCHAR)
DEPTH = 2  # of most expressions

# `out` has a word for each work-item, a counter for each of these, and a short for each work-item.
COMMUTING_ATOMICS = ("atomic_add", "atomic_xor", "atomic_or", "atomic_max")
OUT_WORDS = ITEMS + len(COMMUTING_ATOMICS) + ITEMS // 2


@dataclass
class Helper:
    name: str
    result: Type
    parameters: list[Type]


def indent(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def block(head: str, body: list[str], tail: str = "}") -> list[str]:
    return [f"{head} {{".lstrip(), *indent(body), tail]


class Program:
    """What lies at file scope."""

    def __init__(self, seed: int) -> None:
        self.seed, self.dice = seed, Dice(seed)
        self.arguments = choose_arguments(self.dice)
        self.lines: list[str] = []
        self.records: list[Record] = []
        self.tables: list[Place] = []
        self.helpers: list[Helper] = []
        self.names = 0

    def name(self, kind: str) -> str:
        self.names += 1
        return f"{kind}{self.seed}_{self.names}"

    def union(self) -> Record:
        numbers = [number for number in (self.dice.number() for _ in range(3)) if is_plain(number) and number.size < 32]
        members: list[Type] = [Array(n, self.dice.randint(2, 3)) if self.dice.chance(0.4) else n for n in numbers]
        cover = self.dice.scalar()
        align = max(member.align for member in [cover, *members])
        size = round_up(max(member.size for member in [cover, *members]), align)
        return Record(self.name("U"), (Array(cover, size // cover.size), *members), union=True)

    def data_type(self, scope: Expressions, depth: int) -> Type:
        kind = self.dice.weighted([(5, "", "number"), (1.5 * depth, "", "array"), (2 * depth, "records", "record"),
                                   (3, "pointers", "pointer")])
        if kind == "pointer" and (pointer := scope.pointer_type()):
            return pointer
        if kind == "array":
            return Array(self.data_type(scope, depth - 1), self.dice.randint(2, 4))
        if kind != "record":
            return self.dice.number()
        reusable = [record for record in self.records if not holds_pointer(record)]
        if reusable and self.dice.chance(0.4):
            return self.dice.choice(reusable)
        if self.dice.chance(0.3):
            record = self.union()
        else:
            members = tuple(self.data_type(scope, depth - 1) for _ in range(self.dice.randint(1, 4)))
            record = Record(self.name("S"), members, packed=self.dice.chance(0.3))
        self.records.append(record)
        self.lines.append(record.definition())
        return record

    def add_table(self) -> None:
        """A constant, which may point into earlier ones."""
        scope = Expressions(self.dice, [place for place in self.tables if not place.indirect
                                        and not isinstance(place.type, Pointer)], self.records)
        datatype, name = self.data_type(scope, 2), self.name("table")
        self.lines.append(f"{declare(datatype, f'constant {name}')} = {scope.initialiser(datatype, True)};")
        self.tables += Place(name, datatype, "constant", borrowed=True).within()


class Function:
    def __init__(self, program: Program, level: int) -> None:
        """level is 0 for the kernel, and one more for each call."""
        self.program, self.dice, self.level = program, program.dice, level
        self.scope = Expressions(self.dice, list(program.tables), program.records)
        self.declarations = [f"int fuel = {self.dice.randint(2, 6)};"]
        self.variables: list[Place] = []
        self.labels: list[str] = []
        self.names = 0
        self.result: Type | None = None
        self.may_return = level > 0
        self.loops = self.switches = 0

    # ---- Variables ----

    def name(self, kind: str) -> str:
        self.names += 1
        return f"{kind}{self.names}"

    def add(self, place: Place) -> None:
        self.scope.places += place.within()

    def add_variable(self, datatype: Type, initialiser: str) -> Place:
        volatile = isinstance(datatype, Number) and self.dice.chance(0.05)
        place = Place(self.name("v"), datatype, "private", addressable=not volatile)
        self.declarations.append(f"{declare(datatype, 'volatile ' * volatile + place.text)} = {initialiser};")
        self.variables.append(place)
        self.add(place)
        return place

    def add_variables(self, count: int) -> None:
        number = self.dice.scalar()
        self.add_variable(number, self.scope.number(number, 1))
        for _ in range(count):
            datatype = self.program.data_type(self.scope, 2)
            simple = isinstance(datatype, (Number, Pointer))
            text = self.scope.value(datatype, 1) if simple else self.scope.initialiser(datatype, False)
            self.add_variable(datatype, text)

    def may_assign(self, place: Place) -> bool:
        escapes = self.level > 0 and (place.indirect or place.borrowed) and holds_pointer(place.type)
        return place.writable and not isinstance(place.type, Array) and not escapes

    # ---- Statements without control flow ----

    def assignment(self, _depth: int) -> list[str]:
        place, datatype = self.scope.number_place(True)
        target = self.scope.spell(place, DEPTH)
        if datatype.lanes > 1 and self.dice.chance(0.35):
            lanes = self.dice.choice([lanes for lanes in LENGTHS if lanes <= datatype.lanes])
            target += self.scope.swizzle(datatype, lanes, True, 1)
            datatype = replace(datatype, lanes=lanes)
        operator = self.dice.choice(("=", "^=", "^=" if datatype.signed else "+="))
        return [f"{target} {operator} {self.scope.number(datatype, self.dice.randint(DEPTH - 1, DEPTH + 1))};"]

    def whole_assignment(self, depth: int) -> list[str]:
        """Of a pointer, a struct or a union."""
        places = [place for place in self.scope.places if not isinstance(place.type, Number) and self.may_assign(place)]
        if not places:
            return self.assignment(depth)
        place = self.dice.choice(places)
        return [f"{self.scope.spell(place, DEPTH)} = {self.scope.value(place.type, DEPTH)};"]

    def mix(self, text: str, datatype: Number) -> str:
        """A statement that makes `hash` depend on some lanes of the value."""
        lanes = [f"{text}.s{lane:x}" for lane in self.dice.sample(range(datatype.lanes), min(datatype.lanes, 3))]
        words = [text] if datatype.lanes == 1 else lanes
        if datatype.bits == 64:
            words += [f"({word} >> 32)" for word in words]
        terms = [f"{2 * index + 1} * (uint){word}" for index, word in enumerate(words)]
        return f"hash = (hash ^ hash >> 15) * 16777619 + {' + '.join(terms)};"

    def observation(self, _depth: int) -> list[str]:
        datatype = self.dice.scalar()
        if datatype.bits == 64:
            return [f"hash = hash * 33 + (uint)({self.scope.number(datatype, DEPTH)} >> {self.dice.randrange(33)});"]
        return [self.mix(self.scope.number(datatype, DEPTH), datatype)]

    def pool_address(self, pool: Place, element: Number, extent: int) -> str:
        return self.scope.spell(replace(pool, text=self.scope.view(pool, element, extent)), DEPTH)

    def copy(self, depth: int) -> list[str]:
        """memcpy, memmove, memset or vstore, within the pools."""
        targets = self.scope.pools(lambda pool: pool.writable)
        if not targets:
            return self.assignment(depth)
        target, source = self.dice.choice(targets), self.dice.choice(self.scope.pools())
        element = self.dice.scalar()
        count = self.dice.randint(2, POOL_SIZE // element.size * 3 // 4)
        to = self.pool_address(target, element, count)
        size = f"{self.scope.index(count + 1, DEPTH)} * {element.size}"
        if count in LENGTHS:
            return [f"vstore{count}({self.scope.number(replace(element, lanes=count), DEPTH)}, 0, {to});"]
        if self.dice.chance(0.3):
            return [f"__builtin_memset({to}, {self.scope.number(UINT, 1)} & 255, {size});"]
        source = target if self.dice.chance(0.4) else source
        name = "memmove" if source.space == target.space else "memcpy"
        return [f"__builtin_{name}({to}, {self.pool_address(source, element, count)}, {size});"]

    def atomic(self, depth: int) -> list[str]:
        """On the work-item's own memory, where the old value is known."""
        pools = self.scope.pools(lambda pool: pool.space in ("global", "local"))
        if not pools:
            return self.assignment(depth)
        word = UINT.with_sign(self.dice.chance(0.5))
        name, count = self.dice.choice((("add", 1), ("sub", 1), ("xchg", 1), ("min", 1), ("max", 1), ("and", 1),
                                        ("inc", 0), ("dec", 0), ("cmpxchg", 2)))
        arguments = [self.pool_address(self.dice.choice(pools), word, 1)]
        arguments += [self.scope.number(word, 1) for _ in range(count)]
        return [f"hash ^= (uint)atomic_{name}({', '.join(arguments)});"]

    def reduction(self, depth: int) -> list[str]:
        """The least or greatest of some floats. None is -0, and only fmin and fmax meet an infinity or a NaN."""
        if not self.scope.pools():
            return self.assignment(depth)
        pool, name = self.dice.choice(self.scope.pools()), self.dice.choice(("min", "max", "fmin", "fmax"))
        lanes = self.dice.weighted([(4, "", 1), (1, "vectors", 2), (1, "vectors", 4)])
        suffix, integer = str(lanes) if lanes > 1 else "", Number(32, True, lanes)
        real, most = f"float{suffix}", POOL_SIZE // integer.size
        count = self.dice.choice((str(most), f"{self.scope.index(most, DEPTH)} + 1", f"uniform % {most} + 1"))
        source = f"(({Pointer(pool.space, integer)}){pool.text})[k]"
        value = f"convert_{real}({source}) * {self.dice.choice(('1.0f', '0.25f', '0x1p-40f'))}"
        starts = ["0.0f", "-2.75f", "FLT_MAX" if "min" in name else "-FLT_MAX"]
        if name.startswith("f"):
            starts.append("INFINITY" if "min" in name else "-INFINITY")
            if self.dice.chance(0.3):
                value = f"(({source} & 3) == 0 ? ({real})NAN : {value})"
        head, fill, clear = "for (int k = 0; k < count; k++)", "", ""
        if pool.writable and self.dice.chance(0.6):
            stored = f"((any_{real} {pool.space} *){pool.text})[k]"
            fill, value = f"{head} {stored} = {value}; ", stored
            if "NAN" in fill:  # whose bits may be any, and so must not stay
                clear = f"{head} {source} = as_{integer}(best) ^ k; "
        operands = ", ".join(self.dice.sample((value, "best"), 2))
        return [f"{{ int count = {count}; {real} best = {self.dice.choice(starts)}; {fill}"
                f"{head} best = {name}({operands}); {clear}{self.mix(f'as_{integer}(best)', integer)} }}"]

    def argument_use(self, depth: int) -> list[str]:
        """Only a kernel has arguments."""
        return self.assignment(depth)

    def new_helper(self) -> Helper:
        wholes = [place.type for place in self.scope.places if isinstance(place.type, Record)]
        parameters: list[Type] = []
        for _ in range(self.dice.randint(1, 4)):
            kind = self.dice.weighted([(3, "", "number"), (4, "pointers", "pointer"), (2 * bool(wholes), "", "record")])
            pointer = self.scope.pointer_type() if kind == "pointer" else None
            parameters.append(self.dice.choice(wholes) if kind == "record" else pointer or self.dice.number())
        results = [datatype for datatype in parameters if isinstance(datatype, Pointer) or not holds_pointer(datatype)]
        helper = Helper(self.program.name("helper"), self.dice.choice([self.dice.number(), *results]), parameters)
        lines = Function(self.program, self.level + 1).define_helper(helper)
        self.program.lines += lines
        self.program.helpers.append(helper)
        return helper

    def call(self, depth: int) -> list[str]:
        known = [helper for helper in self.program.helpers if all(map(self.scope.can_make, helper.parameters))]
        may_define = self.level < 2 and len(self.program.helpers) + self.level < 2
        if not known and not may_define:
            return self.assignment(depth)
        helper = self.new_helper() if may_define and (not known or self.dice.chance(0.4)) else self.dice.choice(known)
        text = f"{helper.name}(hash, {', '.join(self.scope.value(datatype, 1) for datatype in helper.parameters)})"
        targets = [place for place in self.scope.places if place.type == helper.result and self.may_assign(place)]
        if targets:
            # The call comes first, since it may change what the target's indexes read.
            target = self.scope.spell(self.dice.choice(targets), 1)
            return [f"{{ {declare(helper.result, 'result')} = {text}; {target} = result; }}"]
        seen = [(place, place.type) for place in Place("result", helper.result, "private").within()
                if isinstance(place.type, Number)]
        if not seen:
            return [f"{text};"]
        place, number = self.dice.choice(seen)
        return [f"{{ {declare(helper.result, 'result')} = {text}; {self.mix(self.scope.spell(place, 0), number)} }}"]

    # ---- Control flow ----

    def body(self, depth: int) -> list[str]:
        return self.statements(self.dice.randint(1, 3), depth - 1)

    def branch(self, depth: int) -> list[str]:
        lines = block(f"if ({self.scope.condition(DEPTH - 1)})", self.body(depth))
        return lines[:-1] + block("} else", self.body(depth)) if self.dice.chance(0.5) else lines

    def loop(self, depth: int) -> list[str]:
        datatype = self.dice.scalar()
        counter = self.name("i")
        self.declarations.append(f"{datatype} {counter} = 0;")
        limit = self.dice.choice((str(self.dice.randint(1, 4)), f"({self.scope.number(UINT, 1)} & 3)"))
        self.add(Place(counter, datatype, "private", fixed=True))
        self.loops += 1
        body = self.body(depth)
        self.loops -= 1
        return self.dice.choice((
            block(f"for ({counter} = 0; {counter} < {limit}; {counter}++)", body),
            block(f"for ({counter} = {limit} * 3; {counter} > 0; {counter} >>= 1)", body),
            block(f"while (fuel-- > 0 && {self.scope.condition(1)})", body),
            block("do", body, f"}} while ({self.scope.condition(1)} && fuel-- > 0);")))

    def switch(self, depth: int) -> list[str]:
        datatype = self.dice.scalar()
        first = self.dice.choice((0, self.dice.value(datatype.bits)))
        step = self.dice.choice((1, 1, self.dice.getrandbits(datatype.bits) | 1))
        unsigned = ULONG if datatype.bits == 64 else UINT
        choice = f"{self.scope.number(unsigned, 1)} % 6 * {literal(unsigned, step)} + {literal(unsigned, first)}"
        taken = self.dice.sample(range(6), self.dice.randint(1, 4))
        labels = [f"case {literal(datatype, first + n * step)}:" for n in taken]
        if self.dice.chance(0.6):
            labels.insert(self.dice.randint(0, len(labels)), "default:")
        lines = []
        self.switches += 1
        for label in labels:
            ending = ["break;"] * self.dice.chance(0.65)
            lines += block(label, self.statements(self.dice.randint(0, 2), depth - 1) + ending)
        self.switches -= 1
        return block(f"switch (({datatype})({choice}))", lines)

    def returned(self) -> str:
        if self.result is None:
            return "{ out[item] = hash; return; }"
        if isinstance(self.result, Pointer):
            return f"return {self.scope.pointer(self.result, DEPTH, borrowed=True)};"
        if isinstance(self.result, Number):
            return f"return {self.scope.number(self.result, 1)} ^ ({self.result})(({self.result.scalar})hash);"
        return f"return {self.scope.value(self.result, 1)};"

    def jump(self, depth: int) -> list[str]:
        jumps = ["break;"] * (self.loops + self.switches > 0) + ["continue;"] * (self.loops > 0)
        if self.may_return and self.dice.chance(0.4):
            jumps.append(self.returned())
        return [f"if ({self.scope.condition(1)}) {self.dice.choice(jumps)}"] if jumps else self.assignment(depth)

    def goto(self, _depth: int) -> list[str]:
        return [f"if ({self.scope.condition(1)} && fuel-- > 0) goto {LABEL_MARK};"]

    def label(self, _depth: int) -> list[str]:
        self.labels.append(self.name("label"))
        return [f"{self.labels[-1]}:;"]

    def statements(self, count: int, depth: int) -> list[str]:
        flow = 3 if self.dice.tangled else 1
        nests = flow * min(depth, 2) / 2
        lines = []
        for _ in range(count):
            lines += self.dice.weighted([
                (7, "", self.assignment), (2 * flow, "", self.observation), (2, "pointers", self.whole_assignment),
                (1, "records", self.whole_assignment), (1, "copies", self.copy), (0.7, "atomics", self.atomic),
                (2, "calls", self.call), (3 * nests, "", self.branch), (3 * nests, "loops", self.loop),
                (1.2 * nests, "switches", self.switch), (1.5 * flow, "", self.jump),
                (2 * flow, "gotos", self.goto), (2 * flow, "gotos", self.label),
                (1.5, "reductions", self.reduction), (1.5, "aliases", self.argument_use),
                (1.5, "nulls", self.argument_use)])(depth)
        return lines

    def region(self, count: int, depth: int) -> list[str]:
        """Statements whose gotos stay among them."""
        self.labels = []
        lines = self.statements(count + self.dice.tangled, depth + self.dice.tangled)
        if not self.labels and any(LABEL_MARK in line for line in lines):
            lines = self.label(0) + lines
        return [re.sub(LABEL_MARK, lambda _: self.dice.choice(self.labels), line) for line in lines]

    def summary(self, most: int) -> list[str]:
        """Makes `hash` depend on the variables."""
        numbers = [(place, place.type) for variable in self.variables for place in variable.within()
                   if isinstance(place.type, Number) and place.space != "constant"]
        return [self.mix(self.scope.spell(place, 0), number)
                for place, number in self.dice.sample(numbers, min(len(numbers), most))]

    def define_helper(self, helper: Helper) -> list[str]:
        self.result = helper.result
        self.add(Place("hash", UINT, "private", fixed=True))
        parameters = ["uint hash"]
        for datatype in helper.parameters:
            name, is_pointer = self.name("p"), isinstance(datatype, Pointer)
            parameters.append(declare(datatype, name))
            self.add(Place(name, datatype, "private", fixed=is_pointer, borrowed=is_pointer))
        self.add_variables(self.dice.randint(0, 2))
        lines = self.region(self.dice.randint(1, 3), 2) + self.summary(3) + [self.returned() + KEEP]
        attribute = self.dice.choice(("", "static ", "__attribute__((noinline)) ", "__attribute__((noinline)) "))
        return block(f"{attribute}{helper.result} {helper.name}({', '.join(parameters)})", self.declarations + lines)


class Kernel(Function):
    def __init__(self, program: Program) -> None:
        super().__init__(program, 0)
        self.shared: list[tuple[str, Array]] = []  # the first slice of the work-group, in each kind of memory

    def pool_type(self) -> Array:
        element = self.dice.number()
        element = element if is_plain(element) and element.size <= POOL_ALIGN else UINT
        return Array(element, POOL_SIZE // element.size)

    def add_pool(self, name: str, datatype: Array, space: str, buffer: str | None = None) -> None:
        self.add(Place(name, datatype, space, pool=True, buffer=buffer))

    def fill(self, name: str, datatype: Array) -> str:
        """Copies the work-item's global slice."""
        return (f"for (int k = 0; k < {datatype.length}; k++) "
                f"{name}[k] = (({Pointer('global', self.element_of(datatype))})mine)[k ^ 1];{KEEP}")

    @staticmethod
    def element_of(datatype: Array) -> Number:
        assert isinstance(datatype.element, Number)
        return datatype.element

    def add_local_pool(self) -> None:
        datatype = self.pool_type()
        pointer = Pointer("local", self.element_of(datatype))
        base = f"(({pointer})scratch)"
        if self.dice.chance(0.5):
            base = "tile"
            whole = Array(datatype.element, datatype.length * GROUP_SIZE)
            self.declarations.append(f"{declare(whole, 'local tile')} __attribute__((aligned({POOL_ALIGN})));")
        self.declarations += [f"{pointer}near = {base} + lane * {datatype.length};", self.fill("near", datatype)]
        self.add_pool("near", datatype, "local")
        self.shared.append((base, datatype))

    def add_private_pool(self) -> None:
        datatype = self.pool_type()
        self.declarations += [f"{declare(datatype, 'own')} __attribute__((aligned({POOL_ALIGN})));",
                              self.fill("own", datatype)]
        self.add_pool("own", datatype, "private")

    def add_local_copy(self) -> None:
        """A variable of any type in local memory, pointers included."""
        variable = self.dice.choice([place for place in self.variables if not isinstance(place.type, Array)])
        self.declarations += [f"{declare(Array(variable.type, GROUP_SIZE), 'local copies')};",
                              f"copies[lane] = {variable.text};{KEEP}"]
        self.variables.append(Place("copies[lane]", variable.type, "local"))
        self.add(self.variables[-1])

    # ---- Aliased, null and stored pointers ----

    def slice_of(self, binding: Binding, pointer: Pointer) -> str:
        """The work-item's slice, reached through this parameter."""
        start = self.program.arguments.front - binding.offset
        return f"(({pointer})(({BYTES}){binding.name} + {start} + item * {POOL_SIZE}))"

    def add_extra_pool(self, binding: Binding) -> None:
        """A null argument gives way to `mine`. Some that are not null are tested too."""
        datatype, name = self.pool_type(), f"{binding.name}_slice"
        pointer = Pointer("global", self.element_of(datatype))
        text = self.slice_of(binding, pointer)
        if not binding.owner or self.dice.chance(0.3):
            text = f"{binding.name} ? {text} : ({pointer})mine"
        self.declarations.append(f"{pointer}{name} = {text};")
        self.add_pool(name, datatype, "global", binding.owner or "data")

    def add_linked_pool(self) -> str:
        """Defines the kernel that stores a pointer to a slice for each work-item. Returns the type of an entry."""
        datatype = self.pool_type()
        pointer = Pointer("global", self.element_of(datatype))
        entry, member = str(pointer), ""
        if self.dice.chance(0.5):
            record = Record(self.program.name("Link"), (self.dice.scalar(), pointer))
            self.program.lines.append(record.definition())
            entry, member = str(record), ".m1"
        owners = [binding for binding in self.program.arguments.bindings if binding.owner == binding.name]
        targets = self.dice.choices(owners, k=2)
        condition = f"(uniform >> {self.dice.randrange(24)} >> item & 1)"
        stored = f"{condition} ? {self.slice_of(targets[0], pointer)} : {self.slice_of(targets[1], pointer)}"
        loaded, buffers = f"links[item]{member}", {target.owner for target in targets}
        if self.dice.chance(0.3):
            stored, loaded = f"item % 3 ? ({stored}) : 0", f"{loaded} ? {loaded} : ({pointer})mine"
            buffers.add("data")
        parameters = "".join(f"{BYTES}{binding.name}, " for binding in self.program.arguments.bindings)
        self.program.lines.append(
            f"kernel void {linker_name(self.program.seed)}({parameters}{entry} global *links, uint uniform) "
            f"{{ size_t item = get_global_id(0); links[item]{member} = {stored}; }}{KEEP}")
        self.declarations.append(f"{pointer}linked = {loaded};")
        self.add_pool("linked", datatype, "global", buffers.pop() if len(buffers) == 1 else None)
        return entry

    def add_extras(self) -> list[str]:
        """Returns their parameters."""
        arguments = self.program.arguments
        parameters = [f"{Pointer('global', self.dice.scalar())}{extra.name}" for extra in arguments.extras]
        for extra in arguments.extras:
            self.add_extra_pool(extra)
        return [*parameters, f"{self.add_linked_pool()} global *links"] if arguments.linked else parameters

    def null_test(self, binding: Binding) -> str:
        """Whether the argument is there."""
        name = binding.name
        if "calls" in self.dice.features and self.dice.chance(0.2):
            helper = self.program.name("given")
            self.program.lines.append(f"__attribute__((noinline)) int {helper}(void global *p) {{ return p != 0; }}")
            return f"{helper}({name})"
        return self.dice.choice((name, f"{name} != 0", f"!!{name}", f"(uintptr_t){name} != 0"))

    def relation(self) -> str:
        """Compares or subtracts two arguments, or pointers into the slices that they lead to."""
        element = self.dice.scalar()
        if self.dice.chance(0.5):
            ends = [(f"({Pointer('global', element)}){binding.name}", binding.owner)
                    for binding in self.dice.sample(self.program.arguments.bindings, 2)]
        else:
            extent = self.dice.choice((1, POOL_SIZE // element.size))  # the whole slice leaves only its start
            ends = [(self.pool_address(pool, element, extent), pool.buffer)
                    for pool in self.dice.sample(self.scope.pools(lambda pool: pool.space == "global"), 2)]
        (left, buffer), (right, other_buffer) = ends
        ordered = buffer is not None and buffer == other_buffer
        return f"({left} {self.dice.choice((*COMPARISONS, '-', '-', '-') if ordered else ('==', '!='))} {right})"

    def argument_use(self, _depth: int) -> list[str]:
        kind = self.dice.weighted([(3, "", "relation"), (2, "", "write"), (1, "nulls", "choice")])
        if kind == "relation":
            return [self.mix(self.relation(), UINT)]
        binding, other = self.dice.sample(self.program.arguments.extras, 2)
        if kind == "choice":
            chosen = f"{self.scope.condition(1)} ? ({BYTES}){binding.name} : ({BYTES}){other.name}"
            return [self.mix(f"(({chosen}) == 0)", UINT)]
        # The store comes between two loads, which only an alias lets it change.
        element = self.dice.scalar()
        pointer, index = Pointer("global", element), self.dice.randrange(POOL_SIZE // element.size)
        seen = self.mix(f"(({pointer})mine)[{index}]", element)
        store = f"{self.slice_of(binding, pointer)}[{index}] ^= {self.scope.number(element, DEPTH)};"
        return [f"{{ {seen} if ({self.null_test(binding)}) {store} else hash++; {seen} }}"]

    # ---- The whole kernel ----

    def exchange(self) -> list[str]:
        """Reads what a neighbour wrote."""
        base, datatype = self.dice.choice(self.shared)
        element = self.element_of(datatype)
        neighbour = f"(lane + {self.dice.randrange(1, GROUP_SIZE)}) % {GROUP_SIZE}"
        lines = [self.mix(f"{base}[{neighbour} * {datatype.length} + {self.dice.randrange(datatype.length)}]", element)]
        if self.dice.chance(0.4):
            narrow = self.dice.choice(("uchar", "ushort"))
            name = self.name("board")
            self.declarations.append(f"{narrow} local {name}[{GROUP_SIZE}];")
            return [f"{name}[lane] = ({narrow})hash;{KEEP}", BARRIER, *lines, f"hash += {name}[{neighbour}];", BARRIER]
        if "atomics" in self.dice.features and self.dice.chance(0.5):
            name = self.name("total")
            self.declarations.append(f"uint local {name};")
            return [f"if (lane == 0) {name} = 0;{KEEP}", BARRIER, *lines,
                    f"{self.dice.choice(COMMUTING_ATOMICS)}(&{name}, hash);", BARRIER, f"hash += {name};", BARRIER]
        if "calls" in self.dice.features:
            name = self.program.name("wait")
            self.program.lines += block(f"__attribute__((noinline)) void {name}(void)", [BARRIER])
            return [f"{name}();{KEEP}", *lines, f"{name}();{KEEP}"]
        return [BARRIER, *lines, BARRIER]

    def phase(self) -> list[str]:
        lines = self.region(self.dice.randint(1, 3), 2) + self.exchange()
        counter, bit = self.name("round"), self.dice.randrange(30)
        return self.dice.choice((
            lines, block(f"if (uniform >> {bit} & 3)", lines),
            block(f"for (uint {counter} = 0; {counter} <= (uniform >> {bit} & 1); {counter}++)", lines)))

    def results(self) -> list[str]:
        lines = [line for _ in self.program.arguments.extras for line in self.argument_use(0)] + self.summary(8)
        for pool in self.scope.pools(lambda pool: pool.space in ("private", "local")):
            assert isinstance(pool.type, Array)
            lines.append(f"for (int k = 0; k < {pool.type.length}; k++) "
                         f"{self.mix(f'{pool.text}[k]', self.element_of(pool.type))}")
        if "atomics" in self.dice.features:
            which = self.dice.randrange(len(COMMUTING_ATOMICS))
            lines.append(f"{COMMUTING_ATOMICS[which]}(out + {ITEMS + which}, hash);")
        if "views" in self.dice.features:
            narrow = self.dice.choice(("uchar", "ushort"))
            lines.append(f"((any_{narrow} global *)(out + {ITEMS + len(COMMUTING_ATOMICS)}))[item] = ({narrow})hash;")
        return [*lines, f"out[item] = hash;{KEEP}"]

    def define(self) -> list[str]:
        data, inputs = self.pool_type(), self.pool_type()
        data_pointer = Pointer("global", self.element_of(data))
        front = self.program.arguments.front // data.element.size
        slices = f"data + {front}" if front else "data"
        id_type = self.dice.choice(("size_t", "uint", "int"))
        self.declarations += [f"{id_type} item = get_global_id(0), lane = get_local_id(0);",
                              "uint hash = (uint)item * 0x9e3779b9U + uniform;",
                              f"{data_pointer}mine = {slices} + item * {data.length};"]
        for name, datatype in (("hash", UINT), ("uniform", UINT), ("wide", ULONG), ("((ulong)item)", ULONG)):
            if datatype.bits < 64 or "longs" in self.dice.features:
                self.add(Place(name, datatype, "private", fixed=True))
        self.add_pool("mine", data, "global", "data")
        self.add_pool("inputs", inputs, "constant")
        self.shared.append((f"({slices} + get_group_id(0) * {GROUP_SIZE * data.length})", data))
        extras = "".join(f", {parameter}" for parameter in self.add_extras())
        if self.dice.chance(0.5):
            self.add_local_pool()
        if self.dice.chance(0.4):
            self.add_private_pool()
        self.add_variables(self.dice.randint(2, 5))
        if self.dice.chance(0.25):
            self.add_local_copy()

        phases = self.dice.randint(1, 2) if "barriers" in self.dice.features else 0
        lines = [line for _ in range(phases) for line in self.phase()]
        self.may_return = True
        lines += self.region(6 - 2 * phases, 3) + self.results()
        parameters = (f"uint global *out, {data_pointer}data, {Pointer('constant', self.element_of(inputs))}inputs, "
                      f"uint4 local *scratch, uint uniform, ulong wide{extras}")
        return block(f"kernel void {kernel_name(self.program.seed)}({parameters})", self.declarations + lines)


def kernel_name(seed: int) -> str:
    return f"seed{seed}"


def linker_name(seed: int) -> str:
    """The kernel that runs first, and fills `links`."""
    return f"{kernel_name(seed)}_link"


def generate(seed: int) -> list[str]:
    """The lines of a kernel and of all that it needs but ALIAS_TYPEDEFS. Those of different seeds can share a file."""
    program = Program(seed)
    for _ in range(program.dice.randint(0, 2)):
        program.add_table()
    kernel = Kernel(program).define()
    return program.lines + kernel

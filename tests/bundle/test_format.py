"""The format: kiln and a reader written from its specification agree, and version 1 stays readable."""

import hashlib
import json
import random
import resource
import struct
import subprocess
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import forge
from reader import SHAPES, Bundle, Section, read_sections
from scripts import KILN, ScriptTest, main

HERE = Path(__file__).resolve().parent
FIXTURE = HERE / "version-1.kfb"
MEMORY_CAP = 256 << 20


def tangle(seed: int, count: int) -> bytes:
    """Instructions of every shape and of none, with operands of every size, and ids in no order."""
    generator = random.Random(seed)
    opcodes = [opcode for opcode, shape in SHAPES.items() if "s" not in shape] + [0, 9, 317, 5000, 65535]
    literals = [0, 239, 240, 0xFFFF, 0xFFFFFFFF, 0x7F000000, 0x12340000, 0x123456, 0x3F8CCCCD, 0xC0490FDB, 0x89ABCDEF]

    def operand() -> int:
        return generator.choice(literals) if generator.random() < 0.2 else generator.randrange(count)

    pool = [(generator.choice(opcodes), [operand() for _ in range(generator.randrange(7))]) for _ in range(count // 4)]
    instructions = [forge.instruction(7, 1, "a"), forge.instruction(5, 1, "four"), forge.instruction(15, 6, 2, "é", 3)]
    for opcode, words in generator.choices(pool, k=count):
        instructions.append(forge.instruction(opcode, *(operand() if i == 1 else word for i, word in enumerate(words))))
    return forge.module(*instructions, bound=count)


class Format(ScriptTest):
    def write(self, name: str, data: bytes) -> str:
        (self.folder / name).write_bytes(data)
        return name

    def extract(self, bundle: str | Path, index: int) -> bytes:
        self.command(KILN, "extract", bundle, "--variant", str(index), "-o", "extracted")
        return (self.folder / "extracted").read_bytes()

    def listing(self, bundle: str | Path) -> Any:
        return json.loads(self.command(KILN, "list", bundle, "--json").stdout)

    def check_readers_agree(self, path: Path) -> Bundle:
        bundle, listing = Bundle(path.read_bytes()), self.listing(path)
        self.assertEqual(bundle.metadata, listing["metadata"])
        self.assertEqual(len(bundle.variants), len(listing["variants"]))
        for index, (variant, listed) in enumerate(zip(bundle.variants, listing["variants"])):
            code = bundle.code(variant)
            self.assertEqual(forge.swap_words(code) if variant.flags & 4 else code, self.extract(path, index))
            self.assertEqual(variant.omitted, listed["omitted"])
            for requirements, kernel in zip(variant.kernel_requirements, listed["kernels"]):
                self.assertEqual({name: value for kind, name, value in requirements if kind == 8},
                                 kernel["requirements"].get("limits", {}))
                self.assertEqual([name for kind, name, _ in requirements if kind == 7],
                                 kernel["requirements"].get("features", []))
            self.assertEqual(variant.strings, [listed[key] for key in
                                               ("target", "producer", "build_options", "driver_options")])
            self.assertEqual([name for kind, name, _ in variant.requirements if kind == 7],
                             listed["requirements"].get("features", []))
            self.assertEqual([(kernel.name, [(texts[0], texts[1], size) for texts, _, size in kernel.arguments])
                              for kernel in variant.kernels],
                             [(kernel["name"], [(a["name"], a["type"], a["size"]) for a in kernel["arguments"]])
                              for kernel in listed["kernels"]])
        return bundle

    def test_version_1_stays_readable(self) -> None:
        """The fixtures are never made again. The second has every kind of reference and of number, and the third
        has KRNL and PARM sections and omitted kernels."""
        for name, hashes in json.loads((HERE / "version-1.json").read_text("utf-8")).items():
            bundle = self.check_readers_agree(HERE / name)
            self.assertEqual([hashlib.sha256(bundle.code(variant)).hexdigest() for variant in bundle.variants], hashes)

    def test_compiled_bundle(self) -> None:
        targets = ["opencl3.0", "opencl3.0+cl_khr_fp64", "opencl3.0,define=STEP=2", "vulkan1.1", "vulkan1.3+all"]
        self.command(KILN, HERE / "sample.cl", *(f"--target={target}" for target in targets), "--embed-source",
                     "--meta", "author=Zoë", "--meta", "empty=", "-o", "sample.kfb")
        bundle = self.check_readers_agree(self.folder / "sample.kfb")
        self.assertEqual(bundle.metadata, {"author": "Zoë", "empty": ""})
        self.assertEqual(bundle.variants[0].blob, bundle.variants[1].blob, "identical code is stored once")
        self.assertEqual(len(bundle.kernels), 2, "identical signatures are stored once")
        first, similar = (bundle.blobs[bundle.variants[index].blob] for index in (0, 2))
        self.assertLess(len(similar.stored), len(first.stored) / 4)
        self.assertNotIn(str(HERE).encode(), bundle.table + bundle.code(bundle.variants[-1]))

    def test_any_words_round_trip(self) -> None:
        modules = [tangle(1, 40), tangle(2, 3000), forge.swap_words(tangle(3, 200)),
                   forge.module(forge.instruction(5, 1, 0x41004142)),  # a string with text after its end
                   forge.module(forge.instruction(80, 1, 2, *[3] * 65532)),
                   forge.module(forge.instruction(21, 4000000, 32, 0), forge.instruction(43, 4000000, 7, 1),
                                bound=4000001)]
        names = [self.write(f"{index}.spv", module) for index, module in enumerate(modules)]
        self.command(KILN, "bundle", "--no-validate", "--mixed-kernels", *names, "-o", "all.kfb")
        bundle = self.check_readers_agree(self.folder / "all.kfb")
        self.assertEqual([blob.encoding for blob in bundle.blobs], [1, 1, 1, 0, 1, 1])
        for index, module in enumerate(modules):
            self.assertEqual(self.extract("all.kfb", index), module)

    def test_chains_of_bases_stay_short(self) -> None:
        pieces = [tangle(seed, 100)[32:] for seed in range(12)]
        names = [self.write(f"{i}.spv", forge.module(*pieces[i:i + 4])) for i in range(9)]
        self.command(KILN, "bundle", "--no-validate", *names, "-o", "all.kfb")
        depths: list[int] = []
        for blob in self.check_readers_agree(self.folder / "all.kfb").blobs:
            depths.append(depths[-blob.base] + 1 if blob.base else 0)
        self.assertEqual(max(depths), 3)

    def test_unknown_sections_and_flags(self) -> None:
        sections = read_sections(FIXTURE.read_bytes())
        self.write("skipped.kfb", forge.container([Section(b"NEW1", 0, b"abc"), *sections, Section(b"NEW2", 0, b"")]))
        self.assertEqual(self.listing("skipped.kfb"), self.listing(FIXTURE))
        self.assertEqual(self.extract("skipped.kfb", 1), self.extract(FIXTURE, 1))
        self.write("damaged.kfb", (self.folder / "skipped.kfb").read_bytes().replace(b"abc", b"abd", 1))
        self.assertIn("section 0 fails its checksum", self.command(KILN, "verify", "damaged.kfb", status=1).stderr)

        for message, data in [("needs a newer libkiln", forge.container([*sections, Section(b"NEW1", 1, b"")])),
                              ("needs a newer libkiln", forge.container([*sections, Section(b"NEW1", 2, b"")])),
                              ("need a newer libkiln", forge.container(sections, flags=4)),
                              ("format version 2", forge.container(sections, version=2)),
                              ("two CODE sections", forge.container([*sections, sections[1]])),
                              ("a section is missing", forge.container(sections[:1])),
                              ("1 bytes follow its end", FIXTURE.read_bytes() + b"\0"),
                              ("not a kiln bundle", b"")]:
            self.assertIn(message, self.command(KILN, "list", self.write("refused.kfb", data), status=1).stderr)

    def test_an_encoding_from_the_future_is_no_damage(self) -> None:
        bundle = forge.editable(FIXTURE.read_bytes())
        bundle.blobs[-1].encoding = 9
        self.write("future.kfb", forge.container(forge.sections_of(bundle)))
        self.assertIn("needs a newer kiln", self.command(KILN, "verify", "future.kfb").stderr)

    def test_variants_from_the_future_are_passed_over(self) -> None:
        bundle = forge.editable(FIXTURE.read_bytes())
        for variant in bundle.variants:
            variant.api, variant.requirements = 1, []
        bundle.variants[0].requirements = [(99, "", 0)]
        bundle.variants[1].format = 9
        bundle.variants[2].api = 9
        bundle.blobs[bundle.variants[3].blob].encoding = 9
        self.write("future.kfb", forge.container(forge.sections_of(bundle)))
        self.write("device.json", b'{"api": "opencl", "version": "3.0", "spirv": ["1.0"]}')
        done = self.command(KILN, "select", "future.kfb", "--profile", "device.json")
        self.assertIn("gets variant 4", done.stdout)
        self.assertEqual(done.stdout.count("newer libkiln"), 3)
        self.assertEqual(len(self.listing("future.kfb")["variants"]), len(bundle.variants))

    def check_refused_under_cap(self, data: bytes) -> None:
        """The library alone, since a sanitizer or LLVM would take much of the cap."""
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

        program = KILN.parent / "tests/bundle/damage"
        if b"__asan_init" in program.read_bytes() or b"__tsan_init" in program.read_bytes():
            self.skipTest("a sanitizer cannot start under a memory cap")
        done = subprocess.run([program, "--open", self.write("false.kfb", data)], cwd=self.folder, preexec_fn=cap,
                              capture_output=True, encoding="utf-8")
        self.assertRegex(done.stdout, "^KILN_ERROR_DAMAGED: the bundle is damaged: .")

    def test_false_sizes_are_refused_under_a_memory_cap(self) -> None:
        def with_change(change: Callable[[Bundle], None]) -> bytes:
            bundle = forge.editable(FIXTURE.read_bytes())
            change(bundle)
            return forge.container(forge.sections_of(bundle))

        blob_count = len(Bundle(FIXTURE.read_bytes()).blobs)
        for index in range(blob_count):
            for field, size in [("code_size", MEMORY_CAP), ("code_size", 0xFFFFFFFC), ("code_size", 4),
                                ("inflated_size", 2 * MEMORY_CAP), ("inflated_size", 0xFFFFFFFF), ("inflated_size", 1)]:
                self.check_refused_under_cap(with_change(lambda bundle: setattr(bundle.blobs[index], field, size)))

        huge = 0xFFFFFFF
        for directory in [[huge], [0, huge], [0, 0, huge], [0, 0, 0, huge], [0, 0, 0, 0, huge],
                          [1, 0, 0, 0, 1, 0, 1, *[0] * 8, huge, *[0] * 9]]:
            self.check_refused_under_cap(forge.container([Section(b"DIRS", 1, forge.deflate(forge.varints(*directory))),
                                                          Section(b"CODE", 1, b"")]))
        bomb = forge.deflate(bytes(40 << 20), level=1)
        self.check_refused_under_cap(forge.container([Section(b"DIRS", 1, bomb), Section(b"CODE", 1, b"")]))

        header = bytearray(FIXTURE.read_bytes()[:56])
        struct.pack_into("<Q", header, 24, 1 << 62)
        self.check_refused_under_cap(bytes(header) + struct.pack("<I", zlib.crc32(header)))


if __name__ == "__main__":
    main()

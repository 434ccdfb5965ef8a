"""kiln list, extract, verify and bundle."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import forge
from scripts import KILN, ScriptTest, main

SAMPLE = Path(__file__).resolve().with_name("sample.cl")


class Commands(ScriptTest):
    def compile(self, output: str, *options: str) -> bytes:
        self.command(KILN, "compile", SAMPLE, *options, "-o", output)
        return (self.folder / output).read_bytes()

    def listing(self, bundle: str) -> Any:
        return json.loads(self.command(KILN, "list", bundle, "--json").stdout)

    def error_of(self, *words: str, status: int = 1) -> str:
        return self.command(KILN, *words, status=status).stderr

    def test_list(self) -> None:
        self.compile("a.kfb", "--target=opencl3.0+cl_khr_fp64", "-cl-denorms-are-zero", "--meta", "note=\x1b[2J\"")
        text = self.command(KILN, "list", "a.kfb").stdout
        self.assertIn('meta note=\\x1b[2J"\n', text)
        self.assertRegex(text, r"variant 0: opencl3.0\+cl_khr_fp64 \(spirv, \d+ bytes\)")
        self.assertRegex(text, r"requires  SPIR-V 1.0, 64-bit addresses, .*Kernel.*, cl_khr_fp64")
        self.assertIn("local float* scratch, Settings settings) reqd_work_group_size(4,1,1)", text)

        variant = self.listing("a.kfb")["variants"][0]
        self.assertEqual(variant["driver_options"], "-cl-denorms-are-zero")
        self.assertEqual(variant["kernels"][0]["required_size"], [4, 1, 1])
        self.assertEqual([(a["name"], a["address_space"], a["size"]) for a in variant["kernels"][0]["arguments"]],
                         [("out", "global", 0), ("in", "constant", 0), ("scratch", "local", 0),
                          ("settings", "private", 8)])

    def test_extract(self) -> None:
        module = self.compile("a.spv", "--target=vulkan1.1", "--emit=spirv")
        bundle = self.compile("a.kfb", "--target=opencl3.0", "--target=vulkan1.1")
        piped = subprocess.run([KILN, "extract", "-", "--variant=1", "-o", "-"], input=bundle, capture_output=True)
        self.assertEqual(piped.stdout, module)
        self.assertIn("there is no variant 2", self.error_of("extract", "a.kfb", "--variant=2", "-o", "b.spv"))
        self.assertIn("needs -o", self.error_of("extract", "a.kfb", status=2))
        self.assertIn("also an input", self.error_of("extract", "a.kfb", "-o", "a.kfb", status=2))
        self.assertIn("not a kiln bundle", self.error_of("extract", "a.spv", "-o", "b.spv"))
        self.assertFalse((self.folder / "b.spv").exists())

    def test_modules_are_described_as_their_compiler_would(self) -> None:
        for target in ("opencl3.0", "vulkan1.1", "vulkan1.3+all,addressing=physical"):
            self.compile("a.kfb", f"--target={target}")
            self.compile("a.spv", f"--target={target}", "--emit=spirv")
            self.command(KILN, "bundle", "a.spv", "-o", "b.kfb")
            compiled, bundled = (self.listing(name)["variants"][0] for name in ("a.kfb", "b.kfb"))
            for kind in ("api", "spirv", "address_bits", "capabilities", "extensions", "limits"):
                self.assertEqual(bundled["requirements"].get(kind), compiled["requirements"].get(kind))
            for ours, theirs in zip(compiled["kernels"], bundled["kernels"], strict=True):
                self.assertEqual((theirs["name"], theirs["required_size"]), (ours["name"], ours["required_size"]))
                self.assertEqual(*([(a["kind"], a["size"]) for a in kernel["arguments"]] for kernel in (theirs, ours)))

    def test_module_without_kernels(self) -> None:
        (self.folder / "a.cl").write_text("int twice(int x) { return 2 * x; }")
        self.command(KILN, "a.cl", "--target=vulkan1.1", "--emit=spirv", "-o", "a.spv")
        self.command(KILN, "bundle", "a.spv", "-o", "a.kfb")
        variant = self.listing("a.kfb")["variants"][0]
        self.assertEqual((variant["kernels"], variant["library"]), ([], False))

    def test_module_from_llvm(self) -> None:
        (self.folder / "a.cl").write_text("kernel void k(image2d_t i, sampler_t s, global float4 *p, short3 n)"
                                          "{ p[n.x] = read_imagef(i, s, (int2)1); }")
        clang = [os.environ.get("CLANG", "clang"), "--target=spirv64", "-O2", "-c", "a.cl", "-o", "a.spv"]
        if subprocess.run(clang, cwd=self.folder, capture_output=True).returncode:
            self.skipTest("this clang has no SPIR-V backend")
        self.command(KILN, "bundle", "a.spv", "-o", "a.kfb")
        self.command(KILN, "extract", "a.kfb", "-o", "b.spv")
        self.assertEqual((self.folder / "a.spv").read_bytes(), (self.folder / "b.spv").read_bytes())
        variant = self.listing("a.kfb")["variants"][0]
        self.assertIn("ImageBasic", variant["requirements"]["capabilities"])
        self.assertEqual([(a["type"], a["size"]) for a in variant["kernels"][0]["arguments"]],
                         [("image2d_t", 0), ("sampler_t", 0), ("float4*", 0), ("short3", 8)])

    def test_merge(self) -> None:
        self.compile("a.kfb", "--target=opencl3.0", "--meta=both=1", "--meta=first=1")
        self.compile("b.kfb", "--target=vulkan1.1", "--meta=both=2")
        whole = self.compile("c.kfb", "--target=opencl3.0", "--target=vulkan1.1", "--meta=both=3", "--meta=first=1")
        self.assertIn("'both' differs", self.error_of("bundle", "a.kfb", "b.kfb", "-o", "a.kfb"))
        self.command(KILN, "bundle", "a.kfb", "b.kfb", "--meta=both=3", "-o", "a.kfb")
        self.assertEqual((self.folder / "a.kfb").read_bytes(), whole)

    def test_merging_hides_no_kernel(self) -> None:
        for name, kernels in [("a", "kernel void a(int x) {}"), ("b", "kernel void b(int x) {}"),
                              ("both", "kernel void a(int x) {} kernel void b(int x) {}"),
                              ("wide", "kernel void a(long x) {}")]:
            (self.folder / f"{name}.cl").write_text(kernels)
            self.command(KILN, f"{name}.cl")
        self.command(KILN, "b.cl", "--target=vulkan1.1", "--emit=spirv")
        for other, message in [("b.kfb", "'a.kfb' has the kernel 'a' for OpenCL and 'b.kfb' does not"),
                               ("both.kfb", "'both.kfb' has the kernel 'b'"), ("b.spv", "kernel 'a' for Vulkan")]:
            self.assertIn(message, self.error_of("bundle", "a.kfb", other, "-o", "all.kfb"))
        self.assertFalse((self.folder / "all.kfb").exists())
        self.assertIn("'a' has different signatures", self.error_of("bundle", "a.kfb", "wide.kfb", "-oc.kfb", status=0))
        self.command(KILN, "bundle", "--mixed-kernels", "a.kfb", "b.kfb", "-o", "all.kfb")
        self.assertEqual(len(self.listing("all.kfb")["variants"]), 4)

    def test_bad_modules(self) -> None:
        module = self.compile("a.spv", "--target=opencl3.0", "--emit=spirv")
        for data, message in [(b"text", "neither a SPIR-V module nor a bundle"), (module[:-1], "whole number of words"),
                              (module[:12], "not a SPIR-V module"), (module[:20], "no OpMemoryModel"),
                              (module + bytes(4), "impossible length"), (module[:-4], "--no-validate"),
                              (forge.module(bound=1 << 31), "limit")]:
            (self.folder / "bad.spv").write_bytes(data)
            self.assertIn(message, self.error_of("bundle", "bad.spv", "-o", "bad.kfb"))
        self.assertIn("at most 1024 variants", self.error_of("bundle", "--no-validate", *["a.spv"] * 1025, "-o", "x"))
        self.assertIn("KEY=VALUE", self.error_of("bundle", "a.spv", "--meta=key", "-o", "bad.kfb", status=2))
        self.assertFalse((self.folder / "bad.kfb").exists())

    def test_verify(self) -> None:
        bundle = self.compile("a.kfb", "--target=opencl2.0", "--target=vulkan1.2", "--embed-source")
        self.assertIn("3 variants, intact and valid", self.command(KILN, "verify", "a.kfb").stdout)

        (self.folder / "b.kfb").write_bytes(bundle[:-1] + bytes([bundle[-1] ^ 1]))
        self.command(KILN, "list", "b.kfb")
        self.assertIn("variant 2 fails its checksum", self.error_of("verify", "a.kfb", "b.kfb"))

        (self.folder / "a.spv").write_bytes(self.compile("a.spv", "--target=opencl3.0", "--emit=spirv")[:-4])
        self.command(KILN, "bundle", "--no-validate", "a.spv", "-o", "b.kfb")
        self.assertFalse(self.listing("b.kfb")["variants"][0]["validated"])
        self.assertIn("written under --no-validate, is invalid", self.error_of("verify", "b.kfb"))

        understated = forge.editable(bundle)
        understated.variants[0].requirements.remove((4, "", 6))
        (self.folder / "b.kfb").write_bytes(forge.container(forge.sections_of(understated)))
        self.assertIn("its requirements omit capability Kernel", self.error_of("verify", "b.kfb"))


if __name__ == "__main__":
    main()

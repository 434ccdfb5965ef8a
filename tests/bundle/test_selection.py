"""Selection: on real drivers, and on saved profiles that each lack one thing."""

import json
import re
from pathlib import Path
from typing import Any

import forge
from scripts import KILN, ScriptTest, main

SAMPLE = Path(__file__).resolve().with_name("sample.cl")
Profile = dict[str, Any]

OPENCL: Profile = {"api": "opencl", "version": "3.0", "address_bits": 64, "features": ["__opencl_c_int64"],
                   "spirv": ["1.0", "1.1", "1.2", "1.3", "1.4"], "limits": {"CL_DEVICE_MAX_WORK_GROUP_SIZE": 256}}
VULKAN: Profile = {"api": "vulkan", "version": "1.1", "features": []}

# Either name stands for both.
SYNONYMS = [{"cl_khr_fp64", "__opencl_c_fp64"}, {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
            {"cl_ext_image_raw10_raw12", "__opencl_c_ext_image_raw10_raw12"},
            {"cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit_packed"}]

ATOMIC = "atomic_fetch_add_explicit((global atomic_int *)p, 1, memory_order_{}, memory_scope_{})"
FENCE = "atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_{}, memory_scope_{})"
FLOAT_ADD = "atomic_fetch_add_explicit(({} atomic_float *){}, 1.0f, memory_order_relaxed, memory_scope_work_group)"

# Under +all a variant demands what its code uses: the API, further parameters, a statement, and what that needs.
USES = [
    ("opencl", "", "*(global double *)p *= 3", "cl_khr_fp64"),
    ("opencl", "", "*(global half *)p *= 3", "cl_khr_fp16"),
    ("opencl", ", read_write image2d_t i", "*p = read_imagei(i, (int2)0).x", "__opencl_c_read_write_images"),
    ("opencl", ", write_only image3d_t i", "write_imagei(i, (int4)0, (int4)1)", "cl_khr_3d_image_writes"),
    ("opencl", ", image2d_depth_t i", "*p = read_imagef(i, (int2)0)", "cl_khr_depth_images"),
    ("opencl", ", image2d_msaa_t i", "*p = get_image_num_samples(i)", "cl_khr_gl_msaa_sharing"),
    ("opencl", ", image2d_t i, sampler_t s", "*p = read_imagef(i, s, (float2)0, 1.0f).x", "cl_khr_mipmap_image"),
    ("opencl", "", "*p = work_group_reduce_add(*p)", "__opencl_c_work_group_collective_functions"),
    ("opencl", "", "*p = sub_group_reduce_add(*p)", "__opencl_c_subgroups"),
    ("opencl", "", "*p = get_sub_group_id()", "__opencl_c_subgroups"),
    ("opencl", "", "*p = sub_group_reduce_add((char)*p)", "cl_khr_subgroup_extended_types"),
    ("opencl", "", "*p = sub_group_ballot(*p).x", "cl_khr_subgroup_ballot"),
    ("opencl", "", "*p = sub_group_elect()", "cl_khr_subgroup_non_uniform_vote"),
    ("opencl", "", "static global int total; *p = ++total", "__opencl_c_program_scope_global_variables"),
    ("opencl", "", ATOMIC.format("acq_rel", "work_group"), "__opencl_c_atomic_order_acq_rel"),
    ("opencl", "", ATOMIC.format("seq_cst", "work_group"), "__opencl_c_atomic_order_seq_cst"),
    ("opencl", "", ATOMIC.format("release", "device"), "__opencl_c_atomic_scope_device"),
    ("opencl", "", ATOMIC.format("relaxed", "all_devices"), "__opencl_c_atomic_scope_all_devices"),
    ("opencl", "", FENCE.format("acquire", "device"), "fence_scope_device"),
    ("opencl", "", FENCE.format("seq_cst", "device"), "fence_order_seq_cst"),
    ("opencl", "", FENCE.format("release", "all_devices"), "fence_scope_all_devices"),
    ("opencl", "", FLOAT_ADD.format("global", "p"), "__opencl_c_ext_fp32_global_atomic_add"),
    ("opencl", ", local int *q", FLOAT_ADD.format("local", "q"), "__opencl_c_ext_fp32_local_atomic_add"),
    ("opencl", "", FLOAT_ADD.format("global", "p").replace("add", "max"), "__opencl_c_ext_fp32_global_atomic_min_max"),
    ("vulkan", "", "*p = clock_read_hilo_device().x", "shaderDeviceClock"),
    ("vulkan", "", "*p = clock_read_hilo_sub_group().x", "shaderSubgroupClock"),
    ("vulkan", "", "*(global double *)p *= 3", "shaderFloat64"),
    ("vulkan", "", "*(global float *)p *= 3", "shaderSignedZeroInfNanPreserveFloat32"),
    ("vulkan", "", "atom_inc((global long *)p)", "shaderBufferInt64Atomics"),
    ("vulkan", ", local long *q", "*p = atom_inc(q)", "shaderSharedInt64Atomics"),
    ("vulkan", "", "*p = sub_group_reduce_add(*p)", "subgroupArithmetic"),
    ("vulkan", "", "*p = sub_group_reduce_add(*(global long *)p) >> 40", "shaderSubgroupExtendedTypes"),
    ("vulkan", ", write_only image2d_t i", "write_imagei(i, (int2)0, (int4)1)", "shaderStorageImageWriteWithoutFormat"),
]

# The API, a kernel, the limit that it strains, and how much of that it needs.
BUFFERS = ", ".join(f"global int *p{i}" for i in range(6))
TILE = "kernel void {0}(global int *p) {{ local int t[5000]; t[*p] = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = t[p[1]]; }}"
SIZED = "kernel __attribute__((reqd_work_group_size({}))) void k(global int *p) {{ *p = 1; }}"
LIMITS = [
    ("vulkan", f"kernel void k({BUFFERS}) {{ *p0 = 1; }}", "maxPerStageDescriptorStorageBuffers", 6),
    ("vulkan", TILE.format("a") + TILE.format("b"), "maxComputeSharedMemorySize", 20000),
    ("vulkan", SIZED.format("32, 16, 1"), "maxComputeWorkGroupInvocations", 512),
    ("vulkan", SIZED.format("1, 1, 100"), "maxComputeWorkGroupSize[2]", 100),
    ("vulkan", "kernel void k(global int *p, int4 a, int4 b) { *p = a.x + b.w; }", "maxPushConstantsSize", 32),
    ("opencl", TILE.format("a") + TILE.format("b"), "CL_DEVICE_LOCAL_MEM_SIZE", 20000),
    ("opencl", SIZED.format("32, 16, 1"), "CL_DEVICE_MAX_WORK_GROUP_SIZE", 512),
]


def having(profile: Profile, *features: str, **members: object) -> Profile:
    return {**profile, "features": [*profile["features"], *features], **members}


def lacking(profile: Profile, feature: str) -> Profile:
    names = next((names for names in SYNONYMS if feature in names), {feature})
    return {**profile, "features": [name for name in profile["features"] if name not in names]}


def fitting(device: Any) -> list[int]:
    """The variants that fit, in what kiln select --json says of one device."""
    return [index for index, reason in enumerate(device["reasons"]) if not reason or "fits too" in reason]


class Selection(ScriptTest):
    def compile(self, *targets: str, source: str | None = None, options: tuple[str, ...] = ()) -> None:
        (self.folder / "a.cl").write_text(source or SAMPLE.read_text())
        self.command(KILN, "a.cl", *(f"--target={target}" for target in targets), *options, "-o", "a.kfb")

    def bundle(self, *modules: bytes) -> None:
        for index, module in enumerate(modules):
            (self.folder / f"{index}.spv").write_bytes(module)
        self.command(KILN, "bundle", "--no-validate", *(f"{i}.spv" for i in range(len(modules))), "-o", "a.kfb")

    def select(self, *profiles: Profile, status: int = 0) -> Any:
        (self.folder / "devices.json").write_text(json.dumps({"devices": profiles}))
        done = self.command(KILN, "select", "a.kfb", "--profile=devices.json", "--json", status=status)
        return json.loads(done.stdout)["devices"]

    def chosen(self, *profiles: Profile, status: int = 0) -> list[int | None]:
        return [device["variant"] for device in self.select(*profiles, status=status)]

    def features_of(self, api: str) -> list[str]:
        listing = self.command(KILN, "targets").stdout.split("\n\n")
        block = next(block for block in listing if block.lower().startswith(f"{api}'s features"))
        return [line.split()[0] for line in block.splitlines()[1:] if not re.search(r"always from 1\.[01]\b", line)]


class Kernels(Selection):
    def select_kernel(self, name: str, profile: Profile, status: int = 0) -> str:
        (self.folder / "device.json").write_text(json.dumps(profile))
        done = self.command(KILN, "select", "a.kfb", "--profile=device.json", "--kernel", name, status=status)
        return done.stdout + done.stderr

    def check_each_use(self, api: str, target: str, base: Profile, full: Profile) -> None:
        uses = [use for use in USES if use[0] == api]
        kernels = [f"kernel void k{i}(global int *p{use[1]}) {{ {use[2]}; }}" for i, use in enumerate(uses)]
        pragmas = "".join(f"#pragma OPENCL EXTENSION {name} : enable\n"
                          for name in ("cl_khr_fp16", "cl_khr_gl_msaa_sharing"))
        self.compile(target, source=pragmas + "\n".join([*kernels, "kernel void plain(global int *p) { *p = 1; }"]),
                     options=("-cl-std=CL3.0", "-w"))
        self.command(KILN, "verify", "a.kfb")
        self.select_kernel("plain", base)
        self.assertEqual(self.chosen(base, full, status=1), [None, 0])
        for index, (_, _, statement, feature) in enumerate(uses):
            with self.subTest(statement=statement):
                self.assertRegex(self.select_kernel(f"k{index}", lacking(full, feature), 1),
                                 f"for the kernel k{index}$")

    def test_each_opencl_kernel_has_its_own_requirements(self) -> None:
        fences = ["fence_order_seq_cst", "fence_scope_device", "fence_scope_all_devices"]
        self.check_each_use("opencl", "opencl3.0+all", {**OPENCL, "spirv": ["1.0"]},
                            having(OPENCL, *self.features_of("opencl"), *fences))

    def test_each_vulkan_kernel_has_its_own_requirements(self) -> None:
        full = lacking(having(VULKAN, *self.features_of("vulkan")), "VK_KHR_format_feature_flags2")
        self.check_each_use("vulkan", "vulkan1.1+all", VULKAN, full)

    def test_one_kernel_past_a_limit(self) -> None:
        self.compile("vulkan1.1", source=TILE.format("large") + SIZED.format("32, 32, 1") + "kernel void small() {}")
        self.select_kernel("small", VULKAN)
        self.assertIn("maxComputeSharedMemorySize >= 20000", self.select_kernel("large", VULKAN, 1))
        self.assertIn("no kernel named absent", self.select_kernel("absent", VULKAN, 1))
        listing = self.command(KILN, "list", "a.kfb").stdout
        self.assertRegex(listing, r"large\(.*\n +needs +maxComputeSharedMemorySize >= 20000\n")
        self.assertRegex(listing, r"small\(\)\nVulkan: a device needs at least Vulkan 1.1, .*20000")
        self.command(KILN, "bundle", "a.kfb", "-o", "a.kfb")
        self.select_kernel("small", VULKAN)

    def test_a_driver_that_lists_only_its_last_version(self) -> None:
        self.compile("opencl3.0", source="kernel void k() {}")
        self.assertEqual(self.chosen({**OPENCL, "spirv": ["1.2"]}), [0])


class SavedProfiles(Selection):
    def check_each_named_feature(self, environment: str, base: Profile) -> None:
        features = self.features_of(base["api"])
        self.assertGreater(len(features), 60)
        self.compile(environment, *(f"{environment}+{feature}" for feature in features), source="kernel void k() {}")
        full = having(base, *features)
        complete, *others = self.select(full, *(lacking(full, feature) for feature in features))
        for index, (feature, device) in enumerate(zip(features, others), start=1):
            self.assertIn(index, fitting(complete), feature)
            self.assertRegex(device["reasons"][index] or "", rf"lacks.*\b{feature}\b")

    def test_each_opencl_feature(self) -> None:
        self.check_each_named_feature("opencl3.0", OPENCL)

    def test_each_vulkan_feature(self) -> None:
        self.check_each_named_feature("vulkan1.1", VULKAN)

    def test_features_that_the_code_uses(self) -> None:
        fences = ["fence_order_seq_cst", "fence_scope_device", "fence_scope_all_devices"]
        full = {"opencl": having(OPENCL, *self.features_of("opencl"), *fences),
                "vulkan": lacking(having(VULKAN, *self.features_of("vulkan")), "VK_KHR_format_feature_flags2")}
        for api, parameters, statement, feature in USES:
            with self.subTest(api=api, statement=statement):
                self.compile({"opencl": "opencl3.0+all", "vulkan": "vulkan1.1+all"}[api], options=("-cl-std=CL3.0",),
                             source="#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                    f"kernel void k(global int *p{parameters}) {{ {statement}; }}")
                fits, lacks = self.select(full[api], lacking(full[api], feature), status=1)
                self.assertEqual(fits["variant"], 0, fits["reasons"])
                self.assertIn(feature, lacks["reasons"][0])

    def test_opencl_1_2_atomics_and_barriers_need_nothing(self) -> None:
        self.compile("opencl1.2", source="kernel void k(global int *p, local int *q) { atomic_inc(p); atomic_max(q, 1);"
                                         "barrier(CLK_GLOBAL_MEM_FENCE); mem_fence(CLK_GLOBAL_MEM_FENCE); }")
        self.assertEqual(self.chosen(having(OPENCL, version="1.2", spirv=["1.0"])), [0])

    def test_limits(self) -> None:
        for api, source, limit, need in LIMITS:
            with self.subTest(limit=limit):
                self.compile({"opencl": "opencl3.0", "vulkan": "vulkan1.1"}[api], source=source)
                base = {"opencl": OPENCL, "vulkan": VULKAN}[api]
                fits, lacks = self.select(*(having(base, limits={limit: size}) for size in (need, need - 1)), status=1)
                self.assertEqual(fits["variant"], 0, fits["reasons"])
                self.assertIn(f"{limit} >= {need} (it has {need - 1})", lacks["reasons"][0])

    def test_versions_and_address_bits(self) -> None:
        self.bundle(forge.module(), forge.module(minor=2), forge.module(minor=4), forge.module(addressing=1))
        self.assertEqual(self.chosen(OPENCL, having(OPENCL, spirv=["1.2", "1.0"]), having(OPENCL, spirv=["1.0", "1.3"]),
                                     having(OPENCL, address_bits=32), having(OPENCL, spirv=[]), status=1),
                         [2, 1, 1, 3, None])
        self.compile("vulkan1.1", "vulkan1.2", "vulkan1.3")
        self.assertEqual(self.chosen(*(having(VULKAN, version=f"1.{minor}") for minor in range(5)), status=1),
                         [None, 0, 1, 2, 2])

    def test_ranking(self) -> None:
        self.compile("opencl3.0", "opencl3.0+cl_khr_fp64", "opencl3.0+cl_khr_fp16", "opencl3.0+cl_khr_fp16+cl_khr_fp64",
                     "opencl3.0+cl_khr_subgroups", "opencl3.0,define=STEP=2", options=("--embed-source",))
        self.assertEqual(self.chosen(OPENCL, having(OPENCL, "cl_khr_fp16"), having(OPENCL, "__opencl_c_fp64"),
                                     having(OPENCL, "cl_khr_fp16", "cl_khr_fp64"),
                                     having(OPENCL, "cl_khr_subgroups", "cl_khr_fp64"),
                                     having(OPENCL, "cl_khr_fp16_and_more", "CL1.2"),
                                     having(OPENCL, "CL1.2", spirv=[])),
                         [0, 2, 1, 3, 1, 0, 6])

    def test_what_every_device_has_does_not_save_a_fallback(self) -> None:
        self.compile("opencl3.0", "opencl3.0+cl_khr_fp16",
                     source="kernel void k(global int *p) {\n#ifndef cl_khr_fp16\n*(global short *)p = 1;\n#endif\n}")
        self.assertEqual(self.chosen(having(OPENCL, "cl_khr_fp16")), [1])

    def test_limits_decide_only_between_equals(self) -> None:
        source = TILE.format("k").replace("5000", "SIZE")
        self.compile("opencl3.0,define=SIZE=1000", "opencl3.0,define=SIZE=4000",
                     "opencl3.0+cl_khr_fp16,define=SIZE=500", source=source)
        small, large = (having(OPENCL, limits={"CL_DEVICE_LOCAL_MEM_SIZE": size}) for size in (8192, 32768))
        self.assertEqual(self.chosen(small, large, having(large, "cl_khr_fp16")), [0, 1, 2])

    def test_a_fallback_has_the_arguments_of_the_own_branch(self) -> None:
        real = "#ifdef cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"
        types = "typedef struct { real x[2]; } Inner; typedef struct tag { Inner in[2]; } Outer;\n"
        types += "typedef struct { int x; float y; } Fixed;\n"
        tile = TILE.format("large").replace("int t", "real t")
        vulkan = lacking(having(VULKAN, *self.features_of("vulkan")), "shaderFloat64")
        devices = []
        for base, feature, limit in [(OPENCL, "cl_khr_fp64", "CL_DEVICE_LOCAL_MEM_SIZE"),
                                     (vulkan, "shaderFloat64", "maxComputeSharedMemorySize")]:
            small = having(base, limits={limit: 32768})
            devices += [having(base, feature, limits={limit: 65536}), having(small, feature), small]
        for parameters, statement, differs in [
            ("global real *p", "*p = 1", True),
            ("global int *p, real x", "*p = x", True),
            ("global Inner *p", "p->x[1] = 1", True),
            ("global Outer *p", "p[1] = p[0]", True),
            ("global Outer *p, global Outer *q", "*p = *q", True),
            ("global Fixed *p", "p->x = (real)p->y / 3", False),
            ("global int *p", "*p = (real)p[1] / 3", False),
        ]:
            with self.subTest(parameters):
                self.compile(source=f"{real}{types}{tile} kernel void k({parameters}) {{ {statement}; }}")
                listed = json.loads(self.command(KILN, "list", "--json", "a.kfb").stdout)
                targets = [variant["target"] for variant in listed["variants"]]
                a, b, c, d = (targets.index(f"{environment}+all{sign}cl_khr_fp64")
                              for environment in ("opencl3.0", "vulkan1.1") for sign in "+-")
                self.assertEqual(self.chosen(*devices, status=int(differs)),
                                 [a, None, b, c, None, d] if differs else [a, b, b, c, d, d])

    def test_what_the_source_did_not_test_changes_no_arguments(self) -> None:
        source = ("#ifdef cl_khr_fp16\nkernel void k(global double *p) { *p *= 3; }\n"
                  "#else\nkernel void k(global float *p) { *p *= 3; }\n#endif")
        half = having(OPENCL, "cl_khr_fp16", "CL1.2")
        for targets in (["opencl3.0+auto"], ["opencl3.0+cl_khr_fp16+cl_khr_fp64", "opencl3.0"]):
            self.compile(*targets, source=source)
            is_auto = len(targets) == 1
            self.assertEqual(self.chosen(OPENCL, half, having(half, "cl_khr_fp64"), status=int(is_auto)),
                             [1, None if is_auto else 1, 0])
        self.compile("opencl3.0+auto", source=source)
        (self.folder / "half.json").write_text(json.dumps(half))
        self.assertRegex(self.command(KILN, "select", "a.kfb", "--profile=half.json", status=1).stderr,
                         "variant 0 has the branches for this device, and in variant 1 the kernel 'k' takes other "
                         "arguments\n.*lacks.*cl_khr_fp64.*\n.*fits, but its arguments")
        self.compile("opencl3.0+auto", source=source, options=("--embed-source",))
        self.assertEqual(self.chosen(half), [2])

    def test_queries_stand_in_place_of_the_mapping(self) -> None:
        float16, non_uniform, enqueue = (forge.instruction(forge.OP_CAPABILITY, number) for number in (9, 61, 19))
        self.bundle(*(forge.module(part) for part in (
            float16, non_uniform, enqueue, forge.instruction(forge.OP_EXTENSION, "SPV_NEW_thing"))))
        mapped = having(OPENCL, "cl_khr_fp16")
        queried = having(mapped, capabilities=["GroupNonUniformBallot", "SubgroupDispatch"],
                         extensions=["SPV_NEW_thing"])
        devices = self.select(mapped, queried, having(OPENCL, version="2.1"))
        self.assertEqual([fitting(device) for device in devices], [[0], [1, 3], [2]])

    def test_the_message_has_a_sentence_for_each_variant(self) -> None:
        self.compile("opencl3.0+cl_khr_fp16", "opencl3.0,bits=32", "vulkan1.1")
        (self.folder / "old.json").write_text(json.dumps(having(OPENCL, name="Grüße \U0001F600")))
        lines = self.command(KILN, "select", "a.kfb", "--profile", "old.json", status=1).stderr.splitlines()
        self.assertRegex(lines[0], 'device "Grüße \U0001F600" can run no variant.*--embed-source')
        self.assertEqual(lines[1:], ["  variant 0 (opencl3.0+cl_khr_fp16) needs what the device lacks: cl_khr_fp16",
                                     "  variant 1 (opencl3.0,bits=32) needs what the device lacks: 32-bit addresses",
                                     "  variant 2 (vulkan1.1) is for Vulkan"])

    def test_no_sentence_is_cut_from_a_long_list(self) -> None:
        self.bundle(*(forge.module(forge.instruction(forge.OP_EXTENSION, f"SPV_NEW_{i}")) for i in range(200)))
        (self.folder / "old.json").write_text(json.dumps(OPENCL))
        message = self.command(KILN, "select", "a.kfb", "--profile", "old.json", status=1).stderr
        self.assertEqual(re.findall(r"lacks: SPV_NEW_(\d+)\n", message), [str(i) for i in range(200)])

    def test_bad_profiles(self) -> None:
        self.bundle(forge.module())
        start = '{"api": "opencl", "version": "3.0",\n'
        for text, message in [("", "line 1: expected a JSON value"), ("[]", 'an "api" and a "version"'),
                              ('{"devices": []}', "one profile or more"), ("[" * 100000, "nested too deeply"),
                              ('{"api": "metal", "version": "3.0"}', '"opencl" or "vulkan"'),
                              (start + '"feature": []}', 'line 2: "feature" is not a member'),
                              (start + '"features": "a"}', "must be an array"), (start + '"spirv": [1.0]}', "whole"),
                              (start + '"spirv": ["1"]}', "not a version"), (start + '"name": "\\ud800"}', "character"),
                              (start + '"capabilities": ["Flat16"]}', "not a SPIR-V capability"),
                              (start + '"limits": {"a": 99999999999999999999}}', "too large"),
                              (start + '"name": "a', "not closed"), (start + '"name": "a"} x', "more follows")]:
            (self.folder / "bad.json").write_text(text)
            self.assertIn(message, self.command(KILN, "select", "a.kfb", "--profile=bad.json", status=1).stderr)


class Drivers(Selection):
    def check_driver(self, driver: str, api: str, variant: int, result: int) -> Profile:
        self.use_driver(driver)
        self.compile("opencl3.0,define=STEP=2", "opencl3.0+cl_khr_fp16,define=STEP=2", "vulkan1.1,define=STEP=3",
                     "vulkan1.1+shaderSubgroupRotate,define=STEP=4", options=("--embed-source",))
        self.assertIn(f"gets variant {variant} ", self.command(KILN, "select", "a.kfb", api).stdout)
        self.assertEqual(self.command(KILN, "run", "a.kfb", "--device", api, "which", "[1]").stdout, f"out: {result}\n")
        profile: Profile = json.loads(self.command(KILN, "devices", "--json", "--device", api).stdout)["devices"][0]
        self.assertIn(profile["name"], self.command(KILN, "devices", "--device", api).stdout)
        self.assertEqual(self.chosen(profile), [variant])
        return profile

    def check_mapping_against_queries(self, profile: Profile) -> None:
        """From its extensions alone, kiln credits the driver with just the capabilities that the driver lists."""
        numbers = [*range(72), *range(5568, 5572), 5055, *range(5612, 5617), 5629, *range(6016, 6035), 6095, 6115]
        self.bundle(*(forge.module(forge.instruction(forge.OP_CAPABILITY, number)) for number in numbers))
        mapped = {key: value for key, value in profile.items() if key not in ("capabilities", "extensions")}
        self.assertEqual(*(fitting(device) for device in self.select(profile, mapped)))

    def test_intel(self) -> None:
        self.check_mapping_against_queries(self.check_driver("intel", "opencl", variant=1, result=216))

    def test_pocl(self) -> None:
        self.check_mapping_against_queries(self.check_driver("pocl", "opencl", variant=0, result=200))

    def test_pocl_without_spirv(self) -> None:
        self.check_driver("pocl3", "opencl", variant=4, result=100)
        self.compile("opencl3.0")
        self.assertRegex(self.command(KILN, "select", "a.kfb", "opencl").stdout, "variant 0 .*translated to OpenCL C")

    def check_enabling(self) -> None:
        self.compile("vulkan1.1", "vulkan1.1+shaderInt8+shaderInt64+shaderBufferFloat32AtomicMinMax+VK_KHR_spirv_1_4")
        self.environment["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation"
        done = self.command(KILN.parent / "tests/bundle/vulkan_features", "a.kfb")
        self.assertNotIn("Validation Error", done.stdout + done.stderr)

    def test_lavapipe(self) -> None:
        self.check_driver("lavapipe", "vulkan", variant=3, result=400)
        self.check_enabling()

    def test_old_lavapipe(self) -> None:
        self.check_driver("lavapipe22", "vulkan", variant=2, result=300)
        self.check_enabling()


if __name__ == "__main__":
    main()

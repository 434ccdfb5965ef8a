"""The size of bundles beside other ways of packing the same modules, and the time that loading one takes."""

import lzma
import subprocess
from pathlib import Path

import forge
from compile_time import BUNDLE_TARGETS
from measure import Goal, find_tool, print_table
from packages import Source, darktable

# Their 64 combinations are the variants of the bundle that is loaded.
FEATURES = ["cl_khr_fp16", "cl_khr_fp64", "cl_khr_subgroups", "cl_khr_int64_base_atomics", "cl_khr_depth_images",
            "cl_khr_3d_image_writes"]
LOADED = "demosaic_rcd.cl"  # about 50 kB of SPIR-V
PADDING = 1 << 20


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def offload_bundle_size(modules: list[bytes], scratch: Path) -> float:
    bundler = find_tool("clang-offload-bundler-22")
    if not bundler:
        return float("nan")
    for index, module in enumerate(modules):
        (scratch / f"{index}.spv").write_bytes(module)
    targets = ",".join(f"hip-amdgcn-amd-amdhsa--gfx90{index}" for index in range(len(modules)))
    output_of(bundler, "--compress", "--type=bc", f"--targets={targets}", f"--output={scratch / 'offload'}",
              *(f"--input={scratch / f'{index}.spv'}" for index in range(len(modules))))
    return (scratch / "offload").stat().st_size


def measure_sizes(kiln: Path, sources: list[Source], scratch: Path) -> list[Goal]:
    bundle = scratch / "sized.kfb"
    raw = ours = xz = offload = 0.0
    for source in sources:
        output_of(kiln, "-w", source.path, *source.options, *(f"--target={t}" for t in BUNDLE_TARGETS), "-o", bundle)
        modules = [output_of(kiln, "extract", bundle, f"--variant={i}", "-o", "-") for i in range(len(BUNDLE_TARGETS))]
        raw += sum(map(len, modules))
        ours += bundle.stat().st_size
        xz += len(lzma.compress(b"".join(modules), preset=9))
        offload += offload_bundle_size(modules, scratch)
    sizes = {"the modules": raw, "clang-offload-bundler-22 --compress": offload, "xz -9": xz, "kiln": ours}
    print_table(f"darktable's {len(sources)} files, for {len(BUNDLE_TARGETS)} targets each",
                [["Packed by", "kB"], *([name, f"{size / 1000:.0f}"] for name, size in sizes.items())])
    return [Goal("bundle size / clang-offload-bundler's", ours / offload, 0.5),
            Goal("bundle size / xz's", ours / xz, 1)]


def measure_loading(build: Path, source: Source, scratch: Path) -> list[Goal]:
    """A kernel that returns the variant's number makes each variant's code different."""
    wrapper, bundle, padded = scratch / "loaded.cl", scratch / "loaded.kfb", scratch / "padded.kfb"
    wrapper.write_text(f'#include "{source.path.name}"\nkernel void which(global int *out) {{ *out = NUMBER; }}\n')
    targets = ["--target=opencl3.0+__opencl_c_images"
               + "".join(f"+{feature}" for bit, feature in enumerate(FEATURES) if number >> bit & 1)
               + f",define=NUMBER={1000 + number}" for number in range(1 << len(FEATURES))]
    output_of(build / "kiln", "-w", wrapper, *source.options, *targets, "-o", bundle)
    opening, selecting, inflating, size = map(int, output_of(build / "bench/load", bundle, "__opencl_c_images",
                                                             "__opencl_c_int64", *FEATURES).split())

    larger = forge.editable(bundle.read_bytes())
    for blob in larger.blobs:
        blob.stored += bytes(PADDING)
    padded.write_bytes(forge.container(forge.sections_of(larger)))
    alone, opening_padded = (int(output_of(build / "bench/load", path).split()[0]) for path in (bundle, padded))
    library = next(path for path in (build / ".libs/libkiln.so", build / ".libs/libkiln.a") if path.exists())
    text = int(output_of("size", "--totals", library).splitlines()[-1].split()[0])
    print_table(f"Loading {size / 1000:.0f} kB of SPIR-V from {len(targets)} variants in {bundle.stat().st_size} bytes",
                [["Step", "CPU microseconds"], ["open", str(opening)], ["profile and select", str(selecting)],
                 ["inflate", str(inflating)], ["only open", str(alone)],
                 [f"only open, with {padded.stat().st_size >> 20} MiB of code", str(opening_padded)]])
    return [Goal("open, select and inflate, ms", (opening + selecting + inflating) / 1000, 1),
            Goal("opening with far more code / opening", opening_padded / alone, 1.2),
            Goal("libkiln's text, kB", text / 1000, 100)]


def run(build: Path, scratch: Path) -> list[Goal]:
    sources = darktable(build)
    loaded = next(source for source in sources if source.path.name == LOADED)
    return measure_sizes(build / "kiln", sources, scratch) + measure_loading(build, loaded, scratch)

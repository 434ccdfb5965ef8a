"""usage: seeds.py FOLDER. Writes a small corpus for each fuzzer into FOLDER/NAME-corpus."""

import json
import struct
import sys
from pathlib import Path

import forge
from reader import Section

PROFILE = {"name": "é\n", "api": "opencl", "version": "3.0", "spirv": ["1.0"], "address_bits": 64,
           "capabilities": ["Kernel", "9"], "extensions": ["SPV_KHR_linkonce_odr"], "features": ["cl_khr_fp64"],
           "limits": {"CL_DEVICE_LOCAL_MEM_SIZE": 1}}
PROFILES = [PROFILE, {"devices": [PROFILE, {"api": "vulkan", "version": "1.1"}]}]


def main() -> None:
    bundle = forge.editable(Path(__file__).with_name("version-1.kfb").read_bytes(), level=0)
    modules = [variant for variant in bundle.variants if variant.format == 1]
    seeds = {"module": [bundle.code(variant) for variant in modules],
             "decoder": [struct.pack("<H", bundle.blobs[variant.blob].code_size // 4) + bundle.packed(variant.blob)
                         for variant in modules],
             "profile": [json.dumps(value).encode() for value in PROFILES]}
    seeds["cutter"] = seeds["module"]
    # A module and a patch against it are enough, and keep each run short.
    bundle.blobs = bundle.blobs[:2]
    bundle.variants = [variant for variant in bundle.variants if variant.blob < 2][:2]
    seeds["reader"] = [forge.container(forge.sections_of(bundle, level)) for level in (0, 9)]
    # For each variant one set, without its first requirement, and one omitted kernel.
    kernels = b"".join(bytes([1, 1, 0, 0, *[0] * len(variant.kernels), 1]) + b"\1a\1b" for variant in bundle.variants)
    seeds["reader"].append(forge.container([*forge.sections_of(bundle, 0),
                                            Section(b"KRNL", 0, forge.deflate(kernels, 0))]))
    # For each variant the int N, and T with the values 1 and 2.
    parameters = b"\2\1N\3int\0013\0\0\1T\0\0011\0\2\0011\0012" * len(bundle.variants)
    seeds["reader"].append(forge.container([*forge.sections_of(bundle, 0),
                                            Section(b"PARM", 1, forge.deflate(parameters, 0))]))
    for name, inputs in seeds.items():
        folder = Path(sys.argv[1], f"{name}-corpus")
        folder.mkdir(parents=True, exist_ok=True)
        for index, data in enumerate(inputs):
            (folder / f"seed-{index}").write_bytes(data)


if __name__ == "__main__":
    main()

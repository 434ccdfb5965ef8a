#!/usr/bin/env python3
"""Writes the tables behind grammar.h from SPIRV-Headers' JSON.

usage: generate_grammar.py kinds|tables UNIFIED1_FOLDER
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CATEGORIES = {
    "Id": "GRAMMAR_ID",
    "Literal": "GRAMMAR_LITERAL",
    "ValueEnum": "GRAMMAR_VALUE_ENUM",
    "BitEnum": "GRAMMAR_BIT_ENUM",
    "Composite": "GRAMMAR_PAIR",
}
QUANTIFIERS = {"": "GRAMMAR_ONE", "?": "GRAMMAR_OPTIONAL", "*": "GRAMMAR_ANY"}
FIRST_VENDOR_NUMBER = 4096
INSTRUCTION_SETS = ["spirv.core", "extinst.opencl.std.100", "extinst.glsl.std.450"]


def load(folder: Path, name: str) -> Json:
    grammar: Json = json.loads((folder / f"{name}.grammar.json").read_text(encoding="utf-8"))
    return grammar


def value_of(item: Json) -> int:
    return int(str(item.get("opcode", item.get("value"))), 0)


def names_of(item: Json) -> list[str]:
    if "enumerant" in item:
        return [item["enumerant"], *item.get("aliases", [])]
    return [name.removeprefix("Op") for name in (item["opname"], *item.get("aliases", []))]


def version_of(item: Json) -> str:
    # Older grammars leave the version out both for 1.0 and for what only an extension provides.
    version = item.get("version", "None" if "extensions" in item and value_of(item) >= FIRST_VENDOR_NUMBER else "1.0")
    if version == "None":
        return "GRAMMAR_NO_VERSION"
    major, minor = version.split(".")
    return hex(int(major) << 16 | int(minor) << 8)


class Tables:
    def __init__(self, capabilities: list[Json]) -> None:
        self.capability_values = {name: value_of(c) for c in capabilities for name in names_of(c)}
        self.offsets: dict[str, int] = {}
        self.size = 0
        self.rows: dict[str, list[str]] = {
            name: [] for name in ("operands", "capabilities", "extensions", "entries", "names", "tables",
                                  "classes")
        }

    def string(self, text: str) -> int:
        if text not in self.offsets:
            self.offsets[text] = self.size
            self.size += len(text) + 1
        return self.offsets[text]

    def extend(self, array: str, rows: list[str]) -> int:
        first = len(self.rows[array])
        self.rows[array] += rows
        return first

    def class_of(self, item: Json) -> int:
        row = str(self.string(item.get("class", "")))
        return self.rows["classes"].index(row) if row in self.rows["classes"] else self.extend("classes", [row])

    def add_entry(self, spellings: list[Json]) -> int:
        """Older grammars list each alias as an item of its own, with only its own extension."""
        item = spellings[0]
        operands = item.get("operands", item.get("parameters", []))
        kinds = [operand["kind"] for operand in operands]
        rest = [f"{{GRAMMAR_KIND_{o['kind']}, {QUANTIFIERS[o.get('quantifier', '')]}}}"
                for o in operands if o["kind"] not in ("IdResultType", "IdResult")]
        capabilities = list(dict.fromkeys(str(self.capability_values[c]) for c in item.get("capabilities", [])))
        extensions = list(dict.fromkeys(str(self.string(e)) for s in spellings for e in s.get("extensions", [])))
        fields = [value_of(item), version_of(item), self.string(names_of(item)[0]), self.extend("operands", rest),
                  self.extend("capabilities", capabilities), self.extend("extensions", extensions), len(rest),
                  len(capabilities), len(extensions), int("IdResultType" in kinds), int("IdResult" in kinds),
                  self.class_of(item)]
        return self.extend("entries", ["{" + ", ".join(map(str, fields)) + "}"])

    def add_table(self, items: list[Json], category: str) -> None:
        by_value: dict[int, list[Json]] = {}
        for item in items:
            by_value.setdefault(value_of(item), []).append(item)
        first_entry = len(self.rows["entries"])
        names: dict[str, int] = {}
        for _, spellings in sorted(by_value.items()):
            entry = self.add_entry(spellings)
            names.update((name, entry) for item in spellings for name in names_of(item))
        first_name = self.extend("names", [f"{{{self.string(n)}, {e}}}" for n, e in sorted(names.items())])
        self.extend("tables", [f"{{{first_entry}, {len(by_value)}, {first_name}, {len(names)}, {category}}}"])

    def write(self) -> None:
        print("static const char strings[] =")
        print("\n".join(f'    "{text}\\0"' for text in self.offsets) + ";")
        types = ["GrammarOperand", "uint16_t", "uint32_t", "GrammarEntry", "GrammarName", "GrammarTable", "uint32_t"]
        for c_type, (name, rows) in zip(types, self.rows.items()):
            print(f"static const {c_type} {name}[] = {{")
            print("".join(f"    {row},\n" for row in rows) + "};")


def main() -> None:
    what, folder = sys.argv[1], Path(sys.argv[2])
    sets = [load(folder, name) for name in INSTRUCTION_SETS]
    kinds = sets[0]["operand_kinds"]
    print("/* Generated by generate_grammar.py from SPIRV-Headers. */")
    if what == "kinds":
        print("typedef enum GrammarKind {")
        print("".join(f"    GRAMMAR_KIND_{kind['kind']},\n" for kind in kinds) + "    GRAMMAR_KIND_COUNT")
        print("} GrammarKind;")
        return
    tables = Tables(next(kind["enumerants"] for kind in kinds if kind["kind"] == "Capability"))
    for kind in kinds:
        tables.add_table(kind.get("enumerants", []), CATEGORIES[kind["category"]])
    for grammar in sets:
        tables.add_table(grammar["instructions"], "GRAMMAR_LITERAL")
    tables.write()


if __name__ == "__main__":
    main()

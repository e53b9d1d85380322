"""The shape of the source tree: no files import each other in a circle."""

import graphlib
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src"


def leaves(tree):
    """The paths that a `use` tree names."""
    head, brace, rest = tree.partition("{")
    if not brace:
        return [tuple(tree.split(" as ")[0].strip().removesuffix("::self").split("::"))]
    branches, depth = [""], 0
    for letter in rest.rstrip()[:-1]:
        depth += (letter == "{") - (letter == "}")
        if letter == "," and depth == 0:
            branches.append("")
        else:
            branches[-1] += letter
    return [leaf for each in branches if each.strip() for leaf in leaves(head + each.strip())]


def imports(source):
    """For each module, the modules that define what it imports. Re-exports are followed."""
    modules, uses = set(), {}
    for file in source.rglob("*.rs"):
        parts = file.relative_to(source).with_suffix("").parts
        module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
        modules.add(module)
        trees = re.findall(r"^(?:pub(?:\(.*\))? )?use ([^;]+);", file.read_text(), re.MULTILINE)
        uses[module] = [leaf for tree in trees for leaf in leaves(tree)]

    def resolve(module, path):
        for name in path:
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in modules:
                module = (*module, name)
            else:
                origins = [use for use in uses[module] if use[-1] == name and use != path]
                return resolve(module, origins[0]) if origins else module
        return module

    return {
        module: {resolve(module, use) for use in uses[module]} - {module}
        for module in modules
        if "tests" not in module
    }


def test_no_files_import_each_other_in_a_circle():
    graphlib.TopologicalSorter(imports(SOURCE)).prepare()


def test_a_circle_through_re_exports_is_noticed(tmp_path):
    (tmp_path / "lib.rs").write_text("pub use one::One;\npub use two::Two;\n")
    (tmp_path / "one.rs").write_text("use super::{Two, other::{A, B}};\n")
    (tmp_path / "two.rs").write_text("use crate::One;\n")
    (tmp_path / "other.rs").write_text("")
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports(tmp_path)).prepare()

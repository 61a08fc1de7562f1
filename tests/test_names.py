"""A reader can find a class by its name alone."""

import ast
from collections import Counter
from pathlib import Path


def test_no_public_class_name_is_defined_twice():
    files = (Path(__file__).parents[1] / "cardgen").rglob("*.py")
    classes = [node for file in files for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ClassDef)]
    names = Counter(node.name for node in classes if not node.name.startswith("_"))
    assert [name for name, count in names.items() if count > 1] == []

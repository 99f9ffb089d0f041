import ast
import doctest
import sys
from pathlib import Path

import bot.rules


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_rules_import_only_the_standard_library():
    modules = {name for path in Path(bot.rules.__file__).parent.rglob("*.py") for name in imports(path)}
    outside = {name.partition(".")[0] for name in modules if not name.startswith("bot.rules")}
    assert "dataclasses" in outside
    assert outside <= sys.stdlib_module_names


def test_the_example_of_using_them_as_a_library_runs():
    failed, attempted = doctest.testmod(bot.rules)
    assert (failed, attempted > 0) == (0, True)

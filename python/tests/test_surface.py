"""The public surface is the released one, and all of it is documented."""

import doctest
import inspect
import re
import typing
from pathlib import Path

import pytest
import surface

import warmath

HERE = Path(__file__).parent
LISTS = (HERE / "released").glob("surface*.txt")
RELEASED = {line for file in LISTS for line in file.read_text(encoding="utf-8").splitlines()}

EXPORTS = surface.exports()
CLASSES = {name: item for name, item in EXPORTS.items() if inspect.isclass(item)}
# A member that several classes inherit is listed once.
MEMBERS = {
    getattr(member, "fget", member).__qualname__: member
    for cls in CLASSES.values()
    for member in surface.public_members(cls).values()
}
ITEMS = {module.__name__: module for module in surface.MODULES} | EXPORTS | MEMBERS


def test_nothing_that_was_released_is_gone_or_changed():
    # A first parameter may become optional: every call that gave it still works.
    as_if_required = {re.sub(r"^([\w.]+\(\w+)=None", r"\1", line) for line in surface.listing()}
    assert sorted(RELEASED - set(surface.listing()) - as_if_required) == []


def test_whatever_is_added_is_listed():
    assert [line for line in surface.listing() if line not in RELEASED] == [], "list it under released"


@pytest.mark.parametrize("module", surface.MODULES)
def test_a_module_shows_only_what_it_exports(module):
    assert {name for name in vars(module) if not name.startswith("_")} <= set(module.__all__)
    files = Path(module.__file__).parent.glob("*.py")
    assert [file.name for file in files if not file.name.startswith("_")] == []


@pytest.mark.parametrize("name", [name for name, cls in CLASSES.items() if surface.fields(cls)])
def test_what_may_gain_fields_cannot_be_built_or_matched_by_position(name):
    with pytest.raises(TypeError, match="no constructor"):
        CLASSES[name]()
    assert not hasattr(CLASSES[name], "__match_args__")


@pytest.mark.parametrize("name", [name for name in EXPORTS if name not in CLASSES])
def test_a_functions_type_hints_can_be_read(name):
    function = EXPORTS[name]
    assert set(typing.get_type_hints(function)) == {*inspect.signature(function).parameters, "return"}


@pytest.mark.parametrize("name", ITEMS)
def test_a_docstring_names_every_field_and_option(name):
    item = ITEMS[name]
    prose = (item.__doc__ or "").partition(">>>")[0]
    assert prose.strip().endswith(".")
    # A subclass may leave its inherited fields to a public base.
    bases = [base for base in getattr(item, "__bases__", ()) if base in CLASSES.values()]
    inherited = {field for base in bases for field in surface.fields(base)}
    parts = [field.name for field in surface.fields(item) if field not in inherited]
    call = vars(item).get("__init__") if inspect.isclass(item) else item
    if inspect.isfunction(call):
        parts += [
            one.name for one in inspect.signature(call).parameters.values() if one.default is not one.empty
        ]
    assert [part for part in parts if not re.search(rf"`{part}`|^ +{part}: ", prose, re.MULTILINE)] == []


@pytest.mark.parametrize("name", [name for name, item in ITEMS.items() if not isinstance(item, property)])
def test_a_docstring_has_examples_that_run(name):
    examples = doctest.DocTestParser().get_doctest(ITEMS[name].__doc__, {"warmath": warmath}, name, None, 0)
    outcome = doctest.DocTestRunner(verbose=False).run(examples)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)

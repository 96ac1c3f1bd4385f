"""Declares options once, for Python, the command line and recipes alike."""

import functools
import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields
from reprlib import repr as brief
from typing import Any, NamedTuple, Self, TypeVar, dataclass_transform

from stylonet._core.errors import InputError, did_you_mean
from stylonet._core.kinds import Kind

Result = TypeVar("Result")


@dataclass(frozen=True)
class Option:
    """One option. `recorded` is false for those that cannot change a result."""

    default: Any
    kind: Kind
    help: str
    recorded: bool = True

    def parse(self, name: str, value: Any) -> Any:
        """`value` in its one spelling, or an error that calls the option `name`."""
        if value is None and self.default is None:
            return None
        try:
            return self.kind.parse(value)
        except InputError:
            raise
        except (ValueError, TypeError, OverflowError):
            raise InputError(
                f"{flag_name(name)} must be {self.kind.expected}; got {value!r}."
            ) from None


def option(default: Any, kind: Kind, help: str, *, recorded: bool = True) -> Any:
    """Declare a field of `Settings`. Only an option whose default is None may be None."""
    return field(default=default, metadata={"option": Option(default, kind, help, recorded)})


def flag_name(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False)(cls)


class Settings(_Frozen):
    """A frozen set of checked options. Subclasses declare fields with `option`."""

    def __post_init__(self) -> None:
        for name, declared in self.options():
            object.__setattr__(self, name, declared.parse(name, getattr(self, name)))
        self.check()

    def check(self) -> None:
        """Refuse options that contradict each other. Overrides call ``super().check()``."""

    @classmethod
    def options(cls) -> Iterator[tuple[str, Option]]:
        """Each option's name and declaration."""
        return ((each.name, each.metadata["option"]) for each in fields(cls))

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """Build from those of `values` that are options of this class."""
        return cls(**{name: values[name] for name, _ in cls.options() if name in values})

    def values(self) -> dict[str, Any]:
        """Each option's value, by name."""
        return {name: getattr(self, name) for name, _ in self.options()}

    def chosen(self) -> dict[str, Any]:
        """The `values` that are not the defaults."""
        return {
            name: getattr(self, name)
            for name, declared in self.options()
            if _differ(getattr(self, name), declared.parse(name, declared.default))
        }


def _differ(one: Any, other: Any) -> bool:
    # A list of words may be an array, for which `!=` gives no one answer.
    one, other = (list(each) if isinstance(each, Collection) else each for each in (one, other))
    return bool(one != other)


class AtLeast(NamedTuple):
    """A settled series of numbers that may still be raised: more can be culled, but no less."""

    lowest: int


class Stage:
    """A step between the texts and a result, such as counts, that analyses take in their place."""

    @property
    def settled(self) -> Mapping[str, Any]:
        """The options that it has fixed. `takes_options` adopts them, and refuses other values."""
        raise NotImplementedError


def _adopted(
    stage: Stage, asked: Mapping[str, Any], declared: Mapping[str, Option]
) -> Iterator[tuple[str, Any]]:
    """Those of the `declared` options that `stage` has settled, unless `asked` contradicts one."""
    for name, fixed in stage.settled.items():
        if name not in declared:
            continue
        value = fixed.lowest if isinstance(fixed, AtLeast) else fixed
        if name not in asked:
            yield name, value
            continue
        wanted = declared[name].parse(name, asked[name])
        lowest = min(wanted) if isinstance(fixed, AtLeast) and isinstance(wanted, tuple) else wanted
        if lowest < value if isinstance(fixed, AtLeast) else _differ(wanted, value):
            shown = value[0] if isinstance(value, tuple) and len(value) == 1 else value
            raise InputError(
                f"This {type(stage).__name__} is made already, with {name}={brief(shown)}. "
                f"Drop {name}={brief(asked[name])}, or start again from the texts."
            )


def refuse_unknown(given: Mapping[str, Any], known: list[str], owner: str) -> None:
    """Name the first of `given` that `owner` does not take."""
    for name in given:
        if name not in known:
            raise InputError(f"{owner} has no option {name!r}.{did_you_mean(name, known)}")


class _Spelled(str):
    """An annotation that a signature shows without quotes."""

    __repr__ = str.__str__


def takes_options(
    settings_class: type[Settings],
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Let users call ``f(data, *, settings)`` as ``f(data, mfw=100, ...)``.

    The options join the function's signature and docstring. A ready-made ``settings=`` is
    accepted too, and options given beside it override it. An input that is a `Stage` brings the
    options that it has settled.
    """
    declared = dict(settings_class.options())

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        signature = inspect.signature(function)
        own = {name: each for name, each in signature.parameters.items() if name != "settings"}

        @functools.wraps(function)
        def call(*args: Any, settings: Settings | None = None, **given: Any) -> Result:
            refuse_unknown(given, [*own, *declared], function.__name__)
            passed = {name: given.pop(name) for name in own if name in given}
            values = (settings.values() if settings else {}) | given
            for each in (*args, *passed.values()):
                if isinstance(each, Stage):
                    asked = (settings.chosen() if settings else {}) | given
                    values.update(_adopted(each, asked, declared))
            return function(*args, **passed, settings=settings_class.pick(values))

        keywords = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=each.default,
                annotation=_Spelled(each.kind.annotation + " | None" * (each.default is None)),
            )
            for name, each in declared.items()
        ]
        vars(call)["__signature__"] = signature.replace(parameters=[*own.values(), *keywords])
        listed = "".join(f"\n{name}\n    {each.help}" for name, each in declared.items())
        head, returns, tail = (inspect.getdoc(function) or "").partition("\n\nReturns\n")
        call.__doc__ = f"{head}\n\nOther Parameters\n----------------{listed}{returns}{tail}"
        return call

    return decorate


class Input(NamedTuple):
    """A path that a command takes. Options that describe or select texts skip `questioned` ones."""

    help: str
    questioned: bool = False


@dataclass(frozen=True)
class Command:
    """A command: it reads its inputs, and gives them with its settings to a public function."""

    name: str
    summary: str
    inputs: Mapping[str, Input]
    settings: type[Settings]
    function: str  # its public name; it returns a `Result`. Empty for convert, which reads no texts
    methods: str = ""  # ``module:function`` for its methods' sentences, if a recipe tells enough


CORPUS = {"corpus": Input("A folder, zip, table of texts, mailbox or frequency table.")}

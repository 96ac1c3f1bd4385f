"""Output folders that appear whole or not at all, and never cost the user a file."""

import errno
import itertools
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stylonet.corpus import read_text_file
from stylonet.errors import InputError, OutputError, some
from stylonet.settings import recipe


def new_folder_name(stem: str) -> Path:
    """The first of ``outputs/stem``, ``outputs/stem-2``, ... that does not exist."""
    names = (Path("outputs", stem if n == 1 else f"{stem}-{n}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def staged(target: Path, inputs: Iterable[Path], *, force: bool) -> Iterator[Path]:
    """Yield a hidden folder to write in, whose files move to `target` if all goes well."""
    if target.exists() and not target.is_dir():
        raise OutputError(f"{target} is a file. Give -o a folder.")
    _refuse_to_replace(target, [recipe.FILE_NAME], force)
    # The nearest folder that exists is on the same disk, so that moving is a rename.
    nearest = next(path for path in (target.resolve(), *target.resolve().parents) if path.exists())
    try:
        work = Path(tempfile.mkdtemp(prefix=".stylonet-", dir=nearest))
    except OSError as error:
        raise OutputError(
            f"Cannot write to {target}: {error.strerror}. Choose another -o."
        ) from None
    try:
        (work / "new").mkdir()
        yield work / "new"
        kept = {path.name for path in inputs if path.parent.resolve() == target.resolve()}
        _publish(work, target, kept, force)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise OutputError(
            f"The disk is full, so nothing was written to {target}. Free some space and run again."
        ) from None
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _refuse_to_replace(target: Path, names: list[str], force: bool) -> None:
    taken = [name for name in names if (target / name).exists()]
    if folders := [name for name in taken if (target / name).is_dir()]:
        raise OutputError(f"{target} has a folder called {some(folders)}. Choose another -o.")
    if taken and not force:
        raise OutputError(
            f"{target} already holds results ({some(taken)}). Choose another -o, or add --force."
        )


def _earlier_results(target: Path) -> set[str]:
    path = target / recipe.FILE_NAME
    with suppress(InputError):
        listed = set(recipe.parse_recipe(read_text_file(path), path).outputs)
        return {file.name for file in target.iterdir() if file.name in listed and file.is_file()}
    return set()


def _publish(work: Path, target: Path, inputs: set[str], force: bool) -> None:
    new, old = work / "new", work / "old"
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        new.rename(target)
        return
    names = sorted(file.name for file in new.iterdir())
    if clash := inputs.intersection(names):
        raise OutputError(f"The results would replace the input {some(clash)}. Choose another -o.")
    _refuse_to_replace(target, names, force)
    replaced = {name for name in names if (target / name).exists()} | _earlier_results(
        target
    ) - inputs
    moves = [(target / name, old / name) for name in sorted(replaced)]
    moves += [(new / name, target / name) for name in names]
    old.mkdir()
    try:
        for source, destination in moves:
            source.rename(destination)
    except BaseException:
        for source, destination in reversed(moves):
            if destination.exists() and not source.exists():
                destination.rename(source)
        raise

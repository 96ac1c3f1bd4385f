"""Output folders that appear whole or not at all, and never cost the user a file."""

import errno
import hashlib
import itertools
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from stylonet._core import manifest
from stylonet._core.errors import OutputError, some
from stylonet._core.kinds import typed_path

_KEY_DIGITS = 16
_LOCKS = manifest.STAGING_PREFIX + "[0-9a-f]" * _KEY_DIGITS + ".lock"
_LOCK_SECONDS = 1  # another run may hold a dead run's lock for a moment, to clear up after it


@dataclass(frozen=True)
class Staging:
    """Files written in `folder` end up in `target`. Add to `inputs` each file that is read."""

    folder: Path
    target: Path
    inputs: list[Path]

    def inputs_among(self, names: Iterable[str]) -> set[str]:
        """Those of the target's files that are read, by whatever link or spelling."""
        present = {name: key for name in names if (key := _identity(self.target / name))}
        read = set(map(_identity, self.inputs)) if present else set()
        return {name for name, key in present.items() if key in read}

    def refuse_to_replace(self, names: Iterable[str]) -> None:
        """Stop if a result with one of these names would take the place of the user's file."""
        taken = sorted(name for name in names if os.path.lexists(self.target / name))
        if read := self.inputs_among(taken):
            raise OutputError(
                f"The results would replace the input {some(sorted(read))} in {self.target}. "
                "Choose another output folder."
            )
        earlier = _earlier_results(self.target)
        if theirs := [name for name in taken if not _is_as_written(self.target / name, earlier)]:
            raise OutputError(
                f"The results would replace {some(theirs)} in {self.target}, which stylonet did "
                "not write, or which has been edited since. Move it, or choose another folder."
            )


@contextmanager
def staged(
    output: str | os.PathLike[str] | None,
    inputs: Iterable[Path] = (),
    *,
    force: bool = False,
    stem: str = "results",
) -> Iterator[Staging]:
    """Yield a hidden folder to write files in. They move to `output` if all goes well.

    With no `output`, they go to the first free one of ``outputs/stem``, ``outputs/stem-2``, ...
    `force` replaces earlier results, but for those that are among the `inputs` or were edited.
    """
    target = Path("outputs", stem) if output is None else typed_path(output)
    with ExitStack() as stack:
        try:
            if output is None:
                target, work = _claim_first_free(target, stack)
            elif target.exists() and not target.is_dir():
                raise OutputError(f"{target} is a file. Choose a folder for the output.")
            else:
                work = stack.enter_context(_claimed(target, _LOCK_SECONDS))
        except Timeout:
            raise OutputError(
                f"Another run is writing to {target}. Choose another output folder."
            ) from None
        except OSError as error:
            raise OutputError(
                f"Cannot write to {target}: {error.strerror}. Choose another output folder."
            ) from None
        staging = Staging(work / "new", target, list(inputs))
        _require_force(target, force)
        try:
            staging.folder.mkdir()
            yield staging
            _publish(staging, work / "old", force)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise OutputError(
                f"The disk is full, so nothing was written to {target}. "
                "Free some space and run again."
            ) from None


def sha256_of(path: Path) -> str:
    """The SHA-256 of a file."""
    digest = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        # Large reads, since each must wait its turn for the GIL.
        while chunk := file.read(1 << 22):
            digest.update(chunk)
    return digest.hexdigest()


def _claim_first_free(first: Path, stack: ExitStack) -> tuple[Path, Path]:
    for number in itertools.count(1):
        target = first if number == 1 else first.with_name(f"{first.name}-{number}")
        if os.path.lexists(target):
            continue
        with suppress(Timeout), ExitStack() as attempt:
            work = attempt.enter_context(_claimed(target, 0))
            if not os.path.lexists(target):  # the run that had it may just have ended
                stack.push(attempt.pop_all())
                break
    return target, work


@contextmanager
def _claimed(target: Path, seconds: float) -> Iterator[Path]:
    """An empty folder on the target's disk, under a lock that every run for that target needs."""
    real = Path(os.path.realpath(target))
    home = real if real.is_dir() else real.parent
    missing = [folder for folder in (home, *home.parents) if not folder.exists()]
    name = b"" if home == real else os.fsencode(real.name.casefold())
    work = home / (manifest.STAGING_PREFIX + hashlib.sha256(name).hexdigest()[:_KEY_DIGITS])
    try:
        home.mkdir(parents=True, exist_ok=True)
        # The system frees the lock of a killed run, so a lock that can be had marks leftovers.
        for lock in [*real.parent.glob(_LOCKS), *real.glob(_LOCKS)]:
            with suppress(OSError), _locked(lock.with_suffix(""), 0):
                pass
        with _locked(work, seconds):
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()  # not mkdtemp: on Windows, results would keep its owner-only permissions
            yield work
    finally:
        for folder in missing:
            with suppress(OSError):  # unless it holds something now
                folder.rmdir()


@contextmanager
def _locked(work: Path, seconds: float) -> Iterator[None]:
    """Hold the lock of a working folder, and then remove both."""
    path = work.with_suffix(".lock")
    with ExitStack() as afterwards, FileLock(path, timeout=seconds):
        try:
            yield
        finally:
            shutil.rmtree(work, ignore_errors=True)
            try:
                path.unlink(missing_ok=True)
            except PermissionError:  # Windows removes no file that is open, here or in another run
                afterwards.enter_context(suppress(OSError))
                afterwards.callback(path.unlink)


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _earlier_results(target: Path) -> dict[str, str | None]:
    """The files in `target` that stylonet wrote, with the SHA-256 that they had, if it is known."""
    for record in (name for name in manifest.RECORDS if (target / name).is_file()):
        listed = manifest.results_listed(record, (target / record).read_bytes())
        present = listed.keys() & {file.name for file in target.iterdir()}
        # A recipe without all its results may be a copy, among files that only share their names.
        if record == manifest.FILE_NAME or len(present) == len(listed):
            return {name: listed[name] for name in present}
    return {}


def _is_as_written(path: Path, earlier: dict[str, str | None]) -> bool:
    if path.name not in earlier or path.is_symlink() or not path.is_file():
        return False
    return earlier[path.name] is None or earlier[path.name] == sha256_of(path)


def _require_force(target: Path, force: bool) -> None:
    if not force and (names := _earlier_results(target).keys() - {manifest.FILE_NAME}):
        raise OutputError(
            f"{target} already holds results ({some(sorted(names), 3)}). "
            "Choose another output folder, or add --force."
        )


def _publish(staging: Staging, old: Path, force: bool) -> None:
    new, target = staging.folder, staging.target
    written = {file.name: sha256_of(file) for file in sorted(new.iterdir())}
    _require_force(target, force)
    staging.refuse_to_replace([*written, manifest.FILE_NAME])
    earlier = _earlier_results(target)
    unread = earlier.keys() - staging.inputs_among(earlier)
    replaced = {name for name in unread if _is_as_written(target / name, earlier)}
    kept = {name: earlier[name] for name in earlier.keys() - replaced}
    (new / manifest.FILE_NAME).write_bytes(manifest.to_json(kept | written))
    if target.exists():
        old.mkdir()
        # The record leaves last and arrives first, so that a kill here leaves no result unlisted.
        leaving = sorted(replaced, key=lambda name: (name in manifest.RECORDS, name))
        moves = [(target / name, old / name) for name in leaving]
        moves += [(new / name, target / name) for name in (manifest.FILE_NAME, *written)]
    else:
        moves = [(new, Path(os.path.realpath(target)))]
    try:
        _move_all(moves)
    except PermissionError as error:
        raise OutputError(
            f"Cannot replace {error.filename}: {error.strerror}. "
            "Close it in other programs, or choose another output folder."
        ) from None


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    try:
        for source, destination in moves:
            source.rename(destination)
    except BaseException:
        for source, destination in reversed(moves):
            if destination.exists() and not source.exists():
                destination.rename(source)
        raise

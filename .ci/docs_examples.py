"""Runs the bash and python blocks of each page, in order, in a scratch folder with the corpora.

python .ci/docs_examples.py [PAGE ...]

As for a reader, the folder `addresses` is there already, made by the first study's own lines.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
BLOCK = re.compile(r"^```(bash|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([^)#\s]+)")


def as_script(page):
    lines = ["import subprocess as _subprocess"]
    for language, code in BLOCK.findall(page):
        shell = f"_subprocess.run(['bash', '-eo', 'pipefail', '-c', {code!r}], check=True)"
        lines.append(code if language == "python" else shell)
    return "\n".join(lines)


def problems_of(path, inputs):
    page = path.read_text(encoding="utf-8")
    problems = [f"No {link}" for link in LINK.findall(page) if not (path.parent / link).exists()]
    search = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as scratch:
        for source in inputs.iterdir():
            Path(scratch, source.name).symlink_to(source)
        ran = subprocess.run(
            [sys.executable, "-c", as_script(page)],
            cwd=scratch,
            env=os.environ | {"PATH": search},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    return [*problems, ran.stdout] if ran.returncode else problems


def gather_inputs(folder):
    for archive in (SHARED / "corpora").glob("*.zip"):
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder / "corpora")
    for table in (SHARED / "reference" / "scaling").glob("irish30_*"):
        (folder / "corpora" / table.name).symlink_to(table)
    (folder / "reference").symlink_to(SHARED / "reference")  # for the manual of release 0.2.0
    study = (ROOT / "docs" / "first-study.md").read_text(encoding="utf-8")
    _, write_addresses = BLOCK.findall(study)[0]
    subprocess.run([sys.executable, "-c", write_addresses], cwd=folder, check=True)


def main():
    pages = [Path(name) for name in sys.argv[1:]]
    failed = False
    with tempfile.TemporaryDirectory() as inputs:
        gather_inputs(Path(inputs))
        for path in pages or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            start = time.perf_counter()
            problems = problems_of(path, Path(inputs))
            verdict = "FAILED" if problems else "ok"
            print(
                f"{path.name}: {verdict}, {time.perf_counter() - start:.0f} s", *problems, sep="\n"
            )
            failed |= bool(problems)
    return failed


if __name__ == "__main__":
    sys.exit(main())

"""Runs the bash and python blocks of each page, in order, in a scratch folder with the corpora.

python .ci/docs_examples.py [PAGE ...]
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


def problems_of(path, corpora):
    page = path.read_text(encoding="utf-8")
    problems = [f"No {link}" for link in LINK.findall(page) if not (path.parent / link).exists()]
    search = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "corpora").mkdir()
        for corpus in corpora.iterdir():
            Path(scratch, "corpora", corpus.name).symlink_to(corpus)
        Path(scratch, "reference").symlink_to(SHARED / "reference")
        ran = subprocess.run(
            [sys.executable, "-c", as_script(page)],
            cwd=scratch,
            env=os.environ | {"PATH": search},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    return [*problems, ran.stdout] if ran.returncode else problems


def main():
    pages = [Path(name) for name in sys.argv[1:]]
    failed = False
    with tempfile.TemporaryDirectory() as corpora:
        for archive in (SHARED / "corpora").glob("*.zip"):
            with zipfile.ZipFile(archive) as opened:
                opened.extractall(corpora)
        for path in pages or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            start = time.perf_counter()
            problems = problems_of(path, Path(corpora))
            verdict = "FAILED" if problems else "ok"
            print(
                f"{path.name}: {verdict}, {time.perf_counter() - start:.0f} s", *problems, sep="\n"
            )
            failed |= bool(problems)
    return failed


if __name__ == "__main__":
    sys.exit(main())

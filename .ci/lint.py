#!/usr/bin/env python3
"""usage: lint.py [--fix] [FILE or FOLDER]...

Runs clang-format and clang-tidy on a built tree; --fix formats in place first. A file is tidied again
only when it, a header of the project that it includes, its flags or the checks have changed.
"""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "joule-lint"
# From version 21 on, clang-tidy passes over system headers, which makes it ten times as fast on Qt.
FORMAT, TIDY = "clang-format-22", "clang-tidy-22"
INCLUDE = re.compile(r'^#\s*include "([^"]+)"', re.MULTILINE)
FOLDERS = ["app", "core", "editor", "plugins", "tests"]


@dataclass
class Unit:
    file: Path
    flags: list[str]


def sources(paths: list[str]) -> list[Path]:
    found = [file for path in paths for file in [ROOT / path, *(ROOT / path).rglob("*")]]
    return sorted(file for file in found if file.suffix in (".cpp", ".h"))


def parser_flags(command: str) -> list[str]:
    """The flags that decide what the code means, without GCC's precompiled header."""
    words = shlex.split(command)
    flags = ["-std=c++20", "-fPIC"]
    for word, following in zip(words, words[1:]):
        if word.startswith(("-D", "-I")):
            flags.append(word)
        elif word == "-isystem":
            flags += [word, following]
    return flags


def units(files: list[Path]) -> list[Unit]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    # What other builds compile, such as an outside plugin, needs no more than the plugin interfaces do.
    fallback = commands[ROOT / "editor/plugin/plugins.cpp"]
    return [Unit(file, parser_flags(commands.get(file, fallback))) for file in files if file.suffix == ".cpp"]


@functools.cache
def includes(file: Path) -> list[Path]:
    names = INCLUDE.findall(file.read_text())
    return [folder / name for name in names for folder in (ROOT, file.parent) if (folder / name).is_file()]


@functools.cache
def tool_identity() -> bytes:
    return subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()


def fingerprint(unit: Unit) -> str:
    seen, waiting = {unit.file}, [unit.file]
    while waiting:
        fresh = set(includes(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
    digest = hashlib.sha256(tool_identity() + " ".join(unit.flags).replace(str(ROOT), "").encode())
    for file in sorted(seen):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def tidy(unit: Unit) -> bool:
    stamp = CACHE / fingerprint(unit)
    if stamp.exists():
        return True
    done = subprocess.run([TIDY, "--quiet", unit.file, "--", *unit.flags], capture_output=True, text=True, check=False)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(arguments: list[str]) -> int:
    files = sources([word for word in arguments if word != "--fix"] or FOLDERS)
    mode = ["-i"] if "--fix" in arguments else ["--dry-run", "-Werror"]
    formatted = subprocess.run([FORMAT, *mode, *files], stdin=subprocess.DEVNULL, check=False).returncode == 0
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1)) as pool:
        results = list(pool.map(tidy, units(files)))
    print(f"clang-format: {'clean' if formatted else 'FAILED'}; clang-tidy: {sum(results)} of {len(results)} files clean")
    return 0 if formatted and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

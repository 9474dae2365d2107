"""Cross-compiles a shared library for Linux, Windows and macOS with Zig. The Unity and Godot packages both use it."""

import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FLAGS = "-shared -s -O2 -DNDEBUG -fvisibility=hidden"
SAME_BITS = "-ffp-contract=off -fno-math-errno -fno-slp-vectorize"

# Zig's targets for each kind of library. Several targets make one universal library.
TARGETS = {
    ".so": ["x86_64-linux-gnu.2.17"],
    ".dylib": ["x86_64-macos.10.14", "aarch64-macos.11.0"],
    ".dll": ["x86_64-windows-gnu"],
}


def version() -> str:
    header = (ROOT / "include/lob/base.h").read_text(encoding="utf-8")
    return ".".join(re.findall(r"#define LOB_VERSION_\w+ (\d+)", header))


def require_tools() -> None:
    if missing := [tool for tool in ("zig", "llvm-lipo") if shutil.which(tool) is None]:
        raise SystemExit(f"{' and '.join(missing)} must be on the path. docs/integration.md says how to get them.")


def compile_library(library: Path, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        parts = [Path(scratch, target, library.name) for target in TARGETS[library.suffix]]
        for part in parts:
            part.parent.mkdir()
            source = ["-I", str(ROOT / "include"), str(ROOT / "src/lob.c"), *arguments]
            flags = ["-target", part.parent.name, *FLAGS.split(), *SAME_BITS.split()]
            subprocess.run(["zig", "cc", *flags, *source, "-o", part], check=True)
        library.parent.mkdir(parents=True, exist_ok=True)
        if len(parts) > 1:
            subprocess.run(["llvm-lipo", "-create", *parts, "-output", library], check=True)
        else:
            shutil.copy(parts[0], library)


def compile_libraries(libraries: list[Path], arguments: list[str]) -> None:
    """Each holds all of lob, built with these further flags and sources. Its suffix tells its platform."""
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda library: compile_library(library, arguments), libraries))

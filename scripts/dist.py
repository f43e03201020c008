"""Gathers the downloads in build/dist. `make dist` runs it once the Windows program and the web page are built."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
DIST = BUILD / "dist"
LICENSES = DIST / "THIRD-PARTY-LICENSES.txt"
# That of the C library in cmake/portable.cmake.
WHEEL_PLATFORM = "manylinux_2_28_x86_64"
# What is linked in beside the libraries of build/sources: headers, a font, and the compilers' own libraries.
# Boost's licence asks for no notice beside compiled code.
INSTALLED_PACKAGES = """fonts-liberation2 gcc-12-base libassimp-dev libc6 libcli11-dev
    libfast-float-dev libglm-dev libssl-dev libstb-dev libtinyexr-dev libutfcpp-dev mingw-w64-common
    nlohmann-json3-dev""".split()


def license_files() -> dict[str, Path]:
    files = {name: Path("/usr/share/doc", name, "copyright") for name in INSTALLED_PACKAGES}
    sources = (folder for folder in sorted((BUILD / "sources").iterdir()) if folder.name != "assimp")
    files |= {folder.name: folder / "debian/copyright" for folder in sources}
    for name in ("@pixiv/three-vrm", "client-zip", "three"):
        files[name] = next((BUILD / "web-packages/node_modules" / name).glob("LICENSE*"))
    emscripten = Path(shutil.which("emcc") or BUILD / "emscripten/bin/emcc").resolve().parent
    for name, path in {"Emscripten": "LICENSE", "libc++": "system/lib/libcxx/LICENSE.TXT"}.items():
        files[name] = emscripten / path
    # Its crate has no notice, but offers it as public domain.
    files["ufbx"] = BUILD / "crates/vendor/ufbx/Cargo.toml.orig"
    files["liblzma"] = BUILD / "crates/vendor/liblzma-sys/xz/COPYING.0BSD"
    return files


def write_licenses() -> None:
    texts = {name: file.read_text(encoding="utf-8") for name, file in license_files().items()}
    # Debian's notices point to these in place of quoting them.
    for name in sorted(set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(texts.values())))):
        if (file := Path("/usr/share/common-licenses", name)).is_file():
            texts[str(file)] = file.read_text(encoding="utf-8")
    lead = "The downloads of unprefab contain parts of these works. A notice may also cover files that are not used.\n"
    parts = (f"\n{'=' * 80}\n{name}\n{'=' * 80}\n{text}" for name, text in texts.items())
    LICENSES.write_text(lead + "".join(parts), encoding="utf-8")


def build_wheel() -> Path:
    """Its build also makes the static program."""
    settings = {
        "build-dir": "build/portable",
        "cmake.toolchain-file": ROOT / "cmake/portable.cmake",
        "wheel.license-files": f"LICENSE;{LICENSES.relative_to(ROOT)}",
    }
    # CMake would drop the toolchain on meeting an earlier configuration. ccache keeps the objects.
    shutil.rmtree(BUILD / "portable", ignore_errors=True)
    for earlier in DIST.glob("*manylinux*.whl"):
        earlier.unlink()
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        options = [f"--config-settings={name}={value}" for name, value in settings.items()]
        subprocess.run([*pip, *options, "--wheel-dir", folder, ROOT], check=True)
        repair = [sys.executable, "-m", "auditwheel", "repair", "--only-plat", "--plat", WHEEL_PLATFORM]
        subprocess.run([*repair, "--wheel-dir", DIST, *Path(folder).iterdir()], check=True)
    return next(DIST.glob("*manylinux*.whl"))


def write_zip(name: str, files: list[Path]) -> Path:
    path = DIST / f"{name}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in [*sorted(files), ROOT / "LICENSE", LICENSES]:
            archive.write(file, f"{name}/{file.name}")
    return path


def main() -> None:
    DIST.mkdir(exist_ok=True)
    write_licenses()
    wheel = build_wheel()
    stem = "-".join(wheel.name.split("-")[:2])
    downloads = [
        Path(shutil.copy(BUILD / "portable/unprefab", DIST / f"{stem}-linux-x86_64")),
        wheel,
        write_zip(f"{stem}-windows-x86_64", [BUILD / "windows/unprefab.exe"]),
        write_zip(f"{stem}-web", list((BUILD / "web").iterdir())),
        LICENSES,
    ]
    sums = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in downloads)
    (DIST / "SHA256SUMS").write_text("".join(sums), encoding="utf-8")


if __name__ == "__main__":
    main()

"""The configuration of LLVM's lit for these cases. `cargo xtask lit` runs them.

Parameters:
    tool                the llvm-spirv to test; the cases get the clang and utilities of its LLVM
    execute             the program that runs kernels
    output              the folder for the cases' files
    spirv_tools         the folder of spirv-val and its siblings, if not the one on PATH
    khronos_headers     the folder that the library's --khronos-headers named, if it had one
    require             features whose absence is an error, and not a reason to skip

Features, for `REQUIRES:` and `%if`:
    llvm22              the tool's LLVM is exactly that one
    llvm-at-least-21    it is that one, or a newer one
    recent-spirv-tools  spirv-val knows what that of 2023 does not
    library             pkg-config finds the C library for the tool's LLVM
    shared-llvm         that library shares the caller's LLVM, so there is a libLLVMSPIRVLib
    other-llvm          another major version of LLVM is installed
    rustc               rustc writes bitcode that the tool's LLVM reads
    opencl and others   what `execute features` says of the OpenCL runtime
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore[import-not-found]

# lit defines these two before it runs the file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip().replace("\n", " ")


def version_of(program: str | Path, pattern: str, flag: str = "--version") -> int:
    return int(re.findall(pattern, output_of(program, flag))[0])


def llvm_flags(llvm_config: str | Path) -> str:
    return output_of(llvm_config, "--cppflags", "--ldflags", "--libs")


def link(name: str, program: Path) -> None:
    (programs / name).unlink(missing_ok=True)
    (programs / name).symlink_to(program)


tool = Path(lit_config.params["tool"]).resolve(strict=True)
output = Path(lit_config.params["output"]).resolve()
programs = output / "bin"
programs.mkdir(parents=True, exist_ok=True)

link("llvm-spirv", tool)
link("execute", Path(lit_config.params["execute"]))
for name in ["spirv-as", "spirv-dis", "spirv-link", "spirv-val"]:
    found = shutil.which(name, path=lit_config.params.get("spirv_tools"))
    link(name, Path(found or lit_config.fatal(f"{name} is missing; scripts/test installs it")))

llvm = version_of(tool, r"LLVM version (\d+)")
link(f"llvm-spirv-{llvm}", tool)
llvm_programs = Path(output_of(f"llvm-config-{llvm}", "--bindir"))
clang_headers = Path(output_of(llvm_programs / "clang", "-print-resource-dir"), "include")

config.name = "llvm-spirv"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".cl", ".spt", ".spvasm", ".test", ".c", ".cpp"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(output)
config.environment["PATH"] = os.pathsep.join(
    map(str, [programs, llvm_programs, os.environ["PATH"]])
)
inherited = ("BLESS", "HOME", "LD_LIBRARY_", "OCL_", "OPENCL_", "POCL_", "PKG_CONFIG_", "RUSTUP_")
config.environment |= {k: v for k, v in os.environ.items() if k.startswith(inherited)}
config.substitutions.append(
    ("%clang_cc1", f"clang -cc1 -internal-isystem {clang_headers} -nostdsysteminc")
)

config.available_features.add(f"llvm{llvm}")
config.available_features.update(f"llvm-at-least-{major}" for major in range(llvm + 1))
config.available_features.update(output_of(programs / "execute", "features").split())
if version_of(programs / "spirv-val", r"(\d{4})\.") >= 2026:
    config.available_features.add("recent-spirv-tools")
if shutil.which("rustc") and version_of("rustc", r"LLVM version: (\d+)", "-vV") <= llvm:
    config.available_features.add("rustc")
if subprocess.call(["pkg-config", f"LLVMSPIRVLib >= {llvm} LLVMSPIRVLib < {llvm + 1}"]) == 0:
    config.available_features.add("library")
    libraries = output_of("pkg-config", "--variable=libdir", "llvm-spirv")
    prefix = output_of("pkg-config", "--variable=prefix", "llvm-spirv")
    search_path = [libraries, *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    config.environment["LD_LIBRARY_PATH"] = os.pathsep.join(search_path)
    config.substitutions += [
        ("%{static}", f"{libraries}/libllvm_spirv_c.a"),
        ("%{c}", output_of("pkg-config", "--cflags", "--libs", "llvm-spirv")),
        ("%{adapter}", output_of("pkg-config", "--cflags", "--libs", "LLVMSPIRVLib")),
        ("%{static-needs}", output_of("pkg-config", "--variable=needs", "llvm-spirv")),
        ("%{llvm}", llvm_flags(llvm_programs / "llvm-config")),
        ("%{llvm-config}", str(llvm_programs / "llvm-config")),
        ("%{libraries}", libraries),
        ("%{prefix}", prefix),
        # The headers that a client of libLLVMSPIRVLib is compiled against.
        ("%{headers}", lit_config.params.get("khronos_headers", f"{prefix}/include/LLVMSPIRVLib")),
    ]
    if Path(libraries, "libLLVMSPIRVLib.so").exists():
        config.available_features.add("shared-llvm")
    if other := shutil.which(f"llvm-config-{19 if llvm == 22 else 22}"):
        config.available_features.add("other-llvm")
        config.substitutions.append(("%{other-llvm}", llvm_flags(other)))

for feature in lit_config.params.get("require", "").split():
    if feature not in config.available_features:
        lit_config.fatal(f"the feature {feature} is required, and missing")

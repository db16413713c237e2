"""The configuration of LLVM's lit for these cases. `cargo xtask lit` runs them.

Parameters: `tool` is the llvm-spirv to test, `output` the folder for the cases' files, and
`spirv_tools` the folder of spirv-val and its siblings, if not the one on PATH.

Features, for `REQUIRES:` and `%if`: `llvm22` or `llvm19`, the LLVM of the tool, whose clang and
utilities the cases get; and `recent-spirv-tools`, for what those of 2023 do not know.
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
    return subprocess.check_output(command, text=True).strip()


def version_of(program: Path, pattern: str) -> int:
    return int(re.findall(pattern, output_of(program, "--version"))[0])


def link(name: str, program: Path) -> None:
    (programs / name).unlink(missing_ok=True)
    (programs / name).symlink_to(program)


tool = Path(lit_config.params["tool"]).resolve(strict=True)
output = Path(lit_config.params["output"]).resolve()
programs = output / "bin"
programs.mkdir(parents=True, exist_ok=True)

link("llvm-spirv", tool)
for name in ["spirv-as", "spirv-dis", "spirv-link", "spirv-val"]:
    found = shutil.which(name, path=lit_config.params.get("spirv_tools"))
    link(name, Path(found or lit_config.fatal(f"{name} is missing; scripts/test installs it")))

llvm = version_of(tool, r"LLVM version (\d+)")
llvm_programs = Path(output_of(f"llvm-config-{llvm}", "--bindir"))
clang_headers = Path(output_of(llvm_programs / "clang", "-print-resource-dir"), "include")

config.name = "llvm-spirv"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".cl", ".spt", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(output)
config.environment["PATH"] = os.pathsep.join(
    map(str, [programs, llvm_programs, os.environ["PATH"]])
)
config.environment |= {k: v for k, v in os.environ.items() if k.startswith(("OCL_", "POCL_"))}
config.substitutions.append(
    ("%clang_cc1", f"clang -cc1 -internal-isystem {clang_headers} -nostdsysteminc")
)
config.available_features.add(f"llvm{llvm}")
if version_of(programs / "spirv-val", r"(\d{4})\.") >= 2026:
    config.available_features.add("recent-spirv-tools")

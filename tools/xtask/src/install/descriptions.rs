//! Tells pkg-config and CMake about the libraries, from the templates in `tools/capi/templates`.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::archive::binutil;
use super::build::{Build, Built, C_LIBRARY};
use super::khronos;
use super::layout::Layout;
use crate::shell::{output_of, root, write};

pub fn install(build: &Build, built: &Built, layout: &Layout) -> Result<()> {
    // Both tools take a backslash before a space in a path.
    let escaped = |path: &Path| path.to_string_lossy().replace(' ', "\\ ");
    let adapter =
        if build.dynamic_llvm { khronos::LIBRARY.into() } else { format!("{C_LIBRARY}.so") };
    let adapter = adapter.trim_start_matches("lib").trim_end_matches(".so");
    let values = [
        ("@PREFIX@", escaped(&layout.prefix)),
        ("@LIBDIR@", escaped(&Path::new("${prefix}").join(&layout.libdir))),
        ("@VERSION@", env!("CARGO_PKG_VERSION").to_owned()),
        ("@LLVM@", build.llvm.to_string()),
        ("@LLVM_SERIES@", khronos::llvm_series(build.llvm)?),
        ("@NEEDS@", system_libraries(built)?),
        ("@ADAPTER@", adapter.to_owned()),
    ];
    for file in [
        "pkgconfig/llvm-spirv.pc",
        "pkgconfig/LLVMSPIRVLib.pc",
        "cmake/llvm-spirv/llvm-spirv-config.cmake",
        "cmake/llvm-spirv/llvm-spirv-config-version.cmake",
    ] {
        let name = file.rsplit('/').next().unwrap_or(file);
        let mut text = fs::read_to_string(root().join(format!("tools/capi/templates/{name}.in")))?;
        for (key, value) in &values {
            text = text.replace(key, value);
        }
        write(&layout.library(file), text)?;
    }
    Ok(())
}

/// What a user of the static library links as well: libstdc++, and what the shared one needs.
fn system_libraries(built: &Built) -> Result<String> {
    let table = output_of(binutil("readelf").arg("--dynamic").arg(built.shared_library()))?;
    let needed = table.lines().filter(|line| line.contains("(NEEDED)"));
    let names = needed.filter_map(|line| line.split_once("[lib")?.1.strip_suffix(']'));
    let names =
        names.filter(|name| !["c.", "gcc_s.", "stdc++."].iter().any(|own| name.starts_with(own)));
    Ok(names.fold("-lstdc++".into(), |flags, name| format!("{flags} -l:lib{name}")))
}

//! Builds the program and the C library, and lays their files out below a prefix.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::manuals;
use crate::shell::{DEFAULT_LLVM, cargo, output_of, root, run, target, write};

const LIBRARY: &str = "libllvm_spirv_c";
const HEADERS: [&str; 3] =
    ["llvm-spirv.h", "LLVMSPIRVLib/LLVMSPIRVLib.h", "LLVMSPIRVLib/LLVMSPIRVOpts.h"];

/// Install the program, the C library and the C++ adapter
#[derive(clap::Args)]
pub struct Install {
    #[command(flatten)]
    build: Build,
    /// Where the files are when in use
    #[arg(long, value_name = "DIR", default_value = "/usr/local")]
    prefix: PathBuf,
    /// The folder of libraries: absolute, or below the prefix
    #[arg(long, value_name = "DIR", default_value = "lib")]
    libdir: PathBuf,
    /// Write below this folder, as if it were the root
    #[arg(long, value_name = "DIR", default_value = "/")]
    destdir: PathBuf,
}

impl Install {
    pub fn run(self) -> Result<()> {
        let built = self.build.run(&target(), &[])?;
        let prefix = std::path::absolute(self.prefix)?;
        let layout = Layout { root: self.destdir, prefix, libdir: self.libdir };
        built.program(&layout)?;
        link(&built.name(), &layout.path("bin/llvm-spirv"))?;
        manuals::install("llvm-spirv", &layout.path("share"))?;
        built.library(&layout)?;
        built.development(&layout)
    }
}

/// What to build.
#[derive(clap::Args)]
pub struct Build {
    /// The major version of LLVM
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LLVM)]
    pub llvm: u32,
    /// Link to the shared libLLVM
    #[arg(long)]
    dynamic_llvm: bool,
    /// Cargo's profile
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// Cargo's target, for a cross build
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

impl Build {
    /// Builds in `folder`, with further environment variables.
    pub fn run(&self, folder: &Path, variables: &[(&str, String)]) -> Result<Built> {
        let cargo = |verb: &str, package: &str| {
            let mut cargo = cargo();
            cargo.args([verb, "--locked", "--package", package, "--profile", &self.profile]);
            if self.llvm != DEFAULT_LLVM {
                cargo.args(["--no-default-features", &format!("--features=llvm{}", self.llvm)]);
            }
            cargo.args(self.dynamic_llvm.then_some("--features=dynamic-llvm"));
            cargo.args(self.target.iter().flat_map(|triple| ["--target", triple]));
            cargo.arg("--target-dir").arg(folder).envs(variables.iter().cloned());
            cargo
        };
        let profile = if self.profile == "dev" { "debug" } else { &self.profile };
        let folder = folder.join(self.target.as_deref().unwrap_or_default()).join(profile);
        let built = Built { llvm: self.llvm, folder };
        run(&mut cargo("build", "llvm-spirv"))?;
        run(cargo("rustc", "llvm-spirv-c")
            .args(["--crate-type=cdylib,staticlib", "--"])
            .arg(format!("-Clink-arg=-Wl,-soname,{}", built.soname())))?;
        Ok(built)
    }
}

/// Where files go.
pub struct Layout {
    pub root: PathBuf,
    pub prefix: PathBuf,
    pub libdir: PathBuf,
}

impl Layout {
    /// Where to write a file whose path is absolute, or below the prefix.
    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        let in_use = self.prefix.join(file);
        self.root.join(in_use.strip_prefix("/").unwrap_or(&in_use))
    }

    fn library(&self, file: &str) -> PathBuf {
        self.path(&self.libdir).join(file)
    }
}

/// A finished build. Distributions ship its three parts apart.
pub struct Built {
    llvm: u32,
    folder: PathBuf,
}

impl Built {
    /// The name that clang and PoCL look for first.
    pub fn name(&self) -> String {
        format!("llvm-spirv-{}", self.llvm)
    }

    fn soname(&self) -> String {
        format!("{LIBRARY}.so.{}", self.llvm)
    }

    fn shared_library(&self) -> PathBuf {
        self.folder.join(format!("{LIBRARY}.so"))
    }

    pub fn program(&self, layout: &Layout) -> Result<()> {
        copy(&self.folder.join("llvm-spirv"), &layout.path("bin").join(self.name()), 0o755)?;
        manuals::install(self.name().leak(), &layout.path("share"))
    }

    pub fn library(&self, layout: &Layout) -> Result<()> {
        copy(&self.shared_library(), &layout.library(&self.soname()), 0o644)
    }

    pub fn development(&self, layout: &Layout) -> Result<()> {
        link(&self.soname(), &layout.library(&format!("{LIBRARY}.so")))?;
        self.seal_archive(&layout.library(&format!("{LIBRARY}.a")))?;
        for header in HEADERS {
            let source = root().join("tools/capi/include").join(header);
            copy(&source, &layout.path("include").join(header), 0o644)?;
        }
        let names = spirv::Extension::all()
            .map(spirv::Extension::name)
            .chain(spirv::Extension::other_names());
        let extensions: String = names.map(|name| format!("EXT({name})\n")).collect();
        write(&layout.path("include/LLVMSPIRVLib/LLVMSPIRVExtensions.inc"), extensions)?;
        self.describe_to_pkg_config(layout)
    }

    fn describe_to_pkg_config(&self, layout: &Layout) -> Result<()> {
        // pkg-config takes a backslash before a space in a path.
        let libdir = Path::new("${prefix}").join(&layout.libdir);
        let [prefix, libdir] =
            [&layout.prefix, &libdir].map(|path| path.to_string_lossy().replace(' ', "\\ "));
        let version = env!("CARGO_PKG_VERSION");
        let needs = self.system_libraries()?;
        write(
            &layout.library("pkgconfig/llvm-spirv.pc"),
            format!(
                "prefix={prefix}\nlibdir={libdir}\nneeds={needs}\n\n\
                 Name: llvm-spirv\nDescription: Translation between LLVM IR and SPIR-V\n\
                 Version: {version}\nCflags: -I${{prefix}}/include\n\
                 Libs: -L${{libdir}} -lllvm_spirv_c\nLibs.private: ${{needs}}\n"
            ),
        )?;
        // Mesa asks for this name, with the major and minor version of its LLVM.
        write(
            &layout.library("pkgconfig/LLVMSPIRVLib.pc"),
            format!(
                "prefix={prefix}\n\nName: LLVMSPIRVLib\nDescription: The C++ adapter of llvm-spirv\n\
                 Version: {}.1.0.0\nRequires: llvm-spirv = {version}\n\
                 Cflags: -I${{prefix}}/include/LLVMSPIRVLib\n",
                self.llvm
            ),
        )
    }

    /// What a user of the static library links as well: libstdc++, and what the shared one needs.
    fn system_libraries(&self) -> Result<String> {
        let table = output_of(binutil("readelf").arg("--dynamic").arg(self.shared_library()))?;
        let needed = table.lines().filter(|line| line.contains("(NEEDED)"));
        let names = needed.filter_map(|line| line.split_once("[lib")?.1.strip_suffix(']'));
        let names = names
            .filter(|name| !["c.", "gcc_s.", "stdc++."].iter().any(|own| name.starts_with(own)));
        Ok(names.fold("-lstdc++".into(), |flags, name| format!("{flags} -l:lib{name}")))
    }

    /// Cargo's archive holds all of LLVM, with symbols that would clash with a user's own LLVM.
    /// Ours holds one object, with the code that is used, and only the header's functions global.
    fn seal_archive(&self, archive: &Path) -> Result<()> {
        let exported = output_of(
            binutil("nm")
                .args(["--dynamic", "--defined-only", "--just-symbols"])
                .arg(self.shared_library()),
        )?;
        let object = self.folder.join("llvm_spirv_c.o");
        run(binutil("ld")
            .args(["--relocatable", "--gc-sections", "--force-group-allocation", "--strip-debug"])
            .args(exported.lines().map(|symbol| format!("--undefined={symbol}")))
            .arg(self.folder.join(format!("{LIBRARY}.a")))
            .arg("-o")
            .arg(&object))?;
        run(binutil("objcopy")
            .args(["-R.llvmbc", "-R.llvmcmd", "-R.llvm_addrsig", "-R.comment"])
            .arg(&object))?;
        // g++ makes "unique" symbols, which can become local only by way of being weak.
        let symbols =
            output_of(binutil("nm").args(["--extern-only", "--portability"]).arg(&object))?;
        let unique = symbols.lines().filter_map(|line| Some(line.split_once(" u ")?.0));
        run(binutil("objcopy")
            .args(unique.map(|symbol| format!("--weaken-symbol={symbol}")))
            .arg(&object))?;
        run(binutil("objcopy")
            .args(exported.lines().map(|symbol| format!("--keep-global-symbol={symbol}")))
            .arg("--strip-unneeded")
            .arg(&object))?;
        make_room(archive)?;
        run(binutil("ar").arg("rcsD").arg(archive).arg(object))
    }
}

/// One of the binutils; or for a cross build, what its variable (`LD`, `OBJCOPY`...) names.
pub fn binutil(name: &str) -> Command {
    let line = env::var(name.to_uppercase()).unwrap_or(name.into());
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(name));
    command.args(words).env("LC_ALL", "C");
    command
}

/// Removes a file, which unlike overwriting it does no harm to a program that uses it.
fn make_room(path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file has a folder")?)
        .and_then(|()| if path.symlink_metadata().is_ok() { fs::remove_file(path) } else { Ok(()) })
        .with_context(|| format!("cannot write {}", path.display()))
}

fn copy(from: &Path, to: &Path, mode: u32) -> Result<()> {
    make_room(to)?;
    fs::copy(from, to).with_context(|| format!("cannot write {}", to.display()))?;
    Ok(fs::set_permissions(to, fs::Permissions::from_mode(mode))?)
}

fn link(original: &str, link: &Path) -> Result<()> {
    make_room(link)?;
    Ok(symlink(original, link)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn libraries_stay_below_the_staging_folder() {
        for libdir in ["lib64", "/usr/lib64"] {
            let layout =
                Layout { root: "/stage".into(), prefix: "/usr".into(), libdir: libdir.into() };
            assert_eq!(layout.library("a.so"), Path::new("/stage/usr/lib64/a.so"));
        }
    }
}

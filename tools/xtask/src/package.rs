//! Runs `dpkg-buildpackage` on a copy of the sources. All that it does is in `debian/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::install::Build;
use crate::shell::{cargo, fresh_folder, output_of, root, run, target, write};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Build the Debian packages, binary and source, in target/package
#[derive(clap::Args)]
pub struct Package {
    #[command(flatten)]
    build: Build,
    /// The packages' maintainer, as "Name <address>" [default: the one in debian/control]
    #[arg(long)]
    maintainer: Option<String>,
    /// Leave out the source package, which needs a git checkout
    #[arg(long)]
    no_source: bool,
}

impl Package {
    pub fn run(self) -> Result<()> {
        let Build { llvm, dynamic_llvm, profile, .. } = &self.build;
        let folder = target().join("package");
        let tree = folder.join(format!("llvm-spirv-{VERSION}"));
        self.copy_sources(&tree)?;
        let in_tree = |program: &str| {
            let mut command = Command::new(program);
            command.current_dir(&tree);
            command
        };
        run(in_tree("make").args(["-sf", "debian/rules", "select", &format!("LLVM={llvm}")]))?;
        if let Some(maintainer) = &self.maintainer {
            set_maintainer(&tree, maintainer)?;
        }
        if !self.no_source {
            vendor(&tree)?;
        }

        let mut build = in_tree("dpkg-buildpackage");
        // Rust and LLVM need not come from Debian's packages.
        build.args(["--no-sign", "--no-check-builddeps"]);
        build.args(self.no_source.then_some("--build=binary"));
        build.args((!dynamic_llvm).then_some("--build-profiles=pkg.llvm-spirv-rs.static"));
        let triple = self.build.target.iter().map(|triple| format!(" --target={triple}"));
        build.env("INSTALL_FLAGS", format!("--profile={profile}{}", triple.collect::<String>()));
        build.envs(self.build.khronos_headers()?.map(|folder| ("KHRONOS_HEADERS", folder)));
        run(&mut build)?;

        if !self.no_source {
            let archive = folder.join(format!("llvm-spirv-rs-{llvm}_{VERSION}.tar.xz"));
            fs::copy(archive, folder.join(format!("llvm-spirv-{VERSION}.tar.xz")))?;
        }
        Ok(fs::remove_dir_all(tree)?)
    }

    /// Copies what git tracks; or for binary packages alone, all but what was built.
    fn copy_sources(&self, tree: &Path) -> Result<()> {
        fresh_folder(tree)?;
        let archive = tempfile::NamedTempFile::new()?;
        let list = tempfile::NamedTempFile::new()?;
        let mut tar = Command::new("tar");
        tar.current_dir(root()).args(["--mode=u=rwX,go=rX", "-cf"]).arg(archive.path());
        if self.no_source {
            tar.args(["--exclude-caches-all", "--exclude=./target", "--exclude=./.git", "."]);
        } else {
            let tracked =
                output_of(Command::new("git").args(["ls-files", "-z"]).current_dir(root()));
            fs::write(&list, tracked?)?;
            tar.args(["--null", "--files-from"]).arg(list.path());
        }
        run(&mut tar)?;
        run(Command::new("tar").arg("-xmpof").arg(archive.path()).current_dir(tree))
    }
}

fn set_maintainer(tree: &Path, maintainer: &str) -> Result<()> {
    let control = fs::read_to_string(tree.join("debian/control"))?;
    let old = control.lines().find_map(|line| line.strip_prefix("Maintainer: "));
    for file in ["debian/control", "debian/changelog"].map(|file| tree.join(file)) {
        write(&file, fs::read_to_string(&file)?.replace(old.unwrap_or(maintainer), maintainer))?;
    }
    Ok(())
}

/// Adds every crate that the build needs, so that the source package builds without a network.
fn vendor(tree: &Path) -> Result<()> {
    let sources = output_of(cargo().current_dir(tree).args(["vendor", "--locked", "vendor"]))?;
    let config = tree.join(".cargo/config.toml");
    write(&config, format!("{}\n{sources}\n", fs::read_to_string(&config)?))?;
    // Cargo checks each file of a crate, and some crates have a folder called `target`.
    write(&tree.join("debian/source/options"), "tar-ignore = debian/build\n")
}

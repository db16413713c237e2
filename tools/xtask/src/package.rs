//! Debian packages and a source archive. The same commit gives the same bytes, wherever it is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::install::{Build, Built, Layout, binutil};
use crate::shell::{cargo, fresh_folder, output_of, root, run, target, write};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const ABOUT: &str = " llvm-spirv translates between LLVM IR and OpenCL SPIR-V, in both directions,
 with the command line of the Khronos translator.";

/// Build .deb packages and a source archive in target/package
#[derive(clap::Args)]
pub struct Package {
    #[command(flatten)]
    build: Build,
    /// The packages' maintainer, as "Name <address>" [default: the last commit's author]
    #[arg(long)]
    maintainer: Option<String>,
    /// Leave out the source archive, which needs a git checkout
    #[arg(long)]
    no_source: bool,
}

/// What the packages of one run share.
struct Release {
    folder: PathBuf,
    maintainer: String,
    /// The time of every file, in seconds since 1970.
    epoch: String,
}

struct Deb {
    name: String,
    section: &'static str,
    summary: &'static str,
    contents: fn(&Built, &Layout) -> Result<()>,
    depends: Vec<String>,
    /// Further fields of the control file.
    fields: String,
    /// Further files beside it.
    control_files: Vec<(&'static str, String)>,
}

impl Package {
    pub fn run(self) -> Result<()> {
        let last_commit = |format: &str| {
            output_of(git().args(["log", "-1", &format!("--format={format}")]))
                .context("outside a git checkout, give --maintainer and SOURCE_DATE_EPOCH")
        };
        let release = Release {
            folder: target().join("package"),
            maintainer: self.maintainer.map_or_else(|| last_commit("%an <%ae>"), Ok)?,
            epoch: env::var("SOURCE_DATE_EPOCH").or_else(|_| last_commit("%ct"))?,
        };
        let folder = release.folder.join("build");
        let built = self.build.run(&folder, &release.variables(&folder)?)?;
        for deb in &debs(self.build.llvm) {
            release.deb(deb, &built)?;
        }
        if self.no_source { Ok(()) } else { release.source_archive() }
    }
}

fn debs(llvm: u32) -> [Deb; 3] {
    let program = format!("llvm-spirv-{llvm}");
    let library = format!("libllvm-spirv-c{llvm}");
    let script = |when: &str, action: String| {
        format!(
            "#!/bin/sh\nset -e\nif [ \"$1\" = {when} ]; then\n  update-alternatives {action}\nfi\n"
        )
    };
    let pages = "/usr/share/man/man1";
    let add_plain_name = format!(
        "--install /usr/bin/llvm-spirv llvm-spirv /usr/bin/{program} {llvm} \\\n    \
         --slave {pages}/llvm-spirv.1.gz llvm-spirv.1.gz {pages}/{program}.1.gz"
    );
    // Development files have one name for every LLVM, here and in Khronos's packages.
    let rivals = "libllvmspirvlib-x.y-dev";
    [
        Deb {
            name: program.clone(),
            section: "devel",
            summary: "program",
            contents: Built::program,
            depends: Vec::new(),
            fields: String::new(),
            control_files: vec![
                ("postinst", script("configure", add_plain_name)),
                ("prerm", script("remove", format!("--remove llvm-spirv /usr/bin/{program}"))),
            ],
        },
        Deb {
            name: library.clone(),
            section: "libs",
            summary: "shared library",
            contents: Built::library,
            depends: Vec::new(),
            fields: "Multi-Arch: same\n".into(),
            control_files: vec![
                ("shlibs", format!("libllvm_spirv_c {llvm} {library} (>= {VERSION})\n")),
                ("triggers", "activate-noawait ldconfig\n".into()),
            ],
        },
        Deb {
            name: format!("libllvm-spirv-c-{llvm}-dev"),
            section: "libdevel",
            summary: "development files",
            contents: Built::development,
            depends: vec![format!("{library} (= {VERSION}-1)")],
            fields: format!(
                "Suggests: llvm-{llvm}-dev\nProvides: {rivals}\nConflicts: {rivals}\nReplaces: {rivals}\n"
            ),
            control_files: Vec::new(),
        },
    ]
}

impl Release {
    /// Keeps the time and this machine's paths out of what the compilers write.
    fn variables(&self, build: &Path) -> Result<Vec<(&'static str, String)>> {
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or(env::home_dir().map(|home| home.join(".cargo")));
        let renamed =
            [(&*cargo_home.context("no home folder")?, "cargo"), (root(), "."), (build, "build")]
                .map(|(path, name)| format!("{}={name}", path.display()));
        let rust = renamed.clone().map(|pair| format!("--remap-path-prefix={pair}"));
        let c = renamed.map(|pair| format!("'-ffile-prefix-map={pair}'")).join(" ");
        Ok(vec![
            ("SOURCE_DATE_EPOCH", self.epoch.clone()),
            ("CARGO_ENCODED_RUSTFLAGS", rust.join("\x1f")),
            ("CC_SHELL_ESCAPED_FLAGS", "1".into()),
            ("CFLAGS", c.clone()),
            ("CXXFLAGS", c),
        ])
    }

    fn deb(&self, deb: &Deb, built: &Built) -> Result<()> {
        let Deb { name, section, summary, fields, .. } = deb;
        let architecture = |query| output_of(Command::new("dpkg-architecture").args(["-q", query]));
        let libdir = Path::new("lib").join(architecture("DEB_HOST_MULTIARCH")?);
        // dpkg-shlibdeps wants to be beside a folder `debian` that holds the package.
        let work = self.folder.join("work");
        fresh_folder(&work)?;
        write(&work.join("debian/control"), "")?;
        let tree = work.join("debian").join(name);
        let layout = Layout { root: tree.clone(), prefix: "/usr".into(), libdir };
        (deb.contents)(built, &layout)?;
        self.documents(name, &layout.path("share/doc").join(name))?;
        for (file, text) in &deb.control_files {
            write(&tree.join("DEBIAN").join(file), text)?;
        }

        let inside =
            |script: &str| output_of(Command::new("sh").args(["-ec", script]).current_dir(&tree));
        inside(
            "find usr -name '*.1' -exec gzip -9n {} + -o -name changelog.Debian -exec gzip -9n {} +",
        )?;
        let mut depends = deb.depends.clone();
        for binary in
            inside("find usr -type f '(' -path 'usr/bin/*' -o -name '*.so.*' ')'")?.lines()
        {
            let binary = tree.join(binary);
            run(binutil("strip").args(["--strip-unneeded", "-R.comment", "-R.note"]).arg(&binary))?;
            let found =
                output_of(Command::new("dpkg-shlibdeps").arg("-O").arg(binary).current_dir(&work))?;
            depends.push(found.trim_start_matches("shlibs:Depends=").to_owned());
        }
        let control = format!(
            "Package: {name}\nSource: {source}\nVersion: {VERSION}-1\nArchitecture: {architecture}\n\
             Maintainer: {maintainer}\nInstalled-Size: {size}\nDepends: {depends}\n{fields}\
             Section: {section}\nPriority: optional\n\
             Description: translator between LLVM IR and SPIR-V - {summary}\n{ABOUT}\n .\n \
             This package has the {summary}.\n",
            source = "llvm-spirv",
            architecture = architecture("DEB_HOST_ARCH")?,
            maintainer = self.maintainer,
            size = inside(
                "find usr -type f -printf '%s\\n' | awk '{ n += int($1 / 1024) + 1 } END { print n }'"
            )?,
            depends = depends.join(", "),
        );
        write(&tree.join("DEBIAN/control"), control)?;
        inside(
            "find usr -type f | LC_ALL=C sort | xargs md5sum > DEBIAN/md5sums
             chmod -R u=rwX,go=rX,g-s .
             find DEBIAN -name 'p*' -exec chmod 755 {} +",
        )?;
        run(Command::new("dpkg-deb")
            .args(["--root-owner-group", "--threads-max=1", "--build"])
            .args([&tree, &self.folder])
            .env("SOURCE_DATE_EPOCH", &self.epoch))?;
        Ok(fs::remove_dir_all(work)?)
    }

    /// The two documents that Debian asks of every package.
    fn documents(&self, package: &str, folder: &Path) -> Result<()> {
        let licence = fs::read_to_string(root().join("LICENSE"))?;
        let exceptions = &licence[licence.find("---- LLVM").context("LICENSE has changed")?..];
        write(
            &folder.join("copyright"),
            format!(
                "Copyright the llvm-spirv contributors.\n\n\
                 {package} is under the Apache License, Version 2.0, which is in\n\
                 /usr/share/common-licenses/Apache-2.0, with the exceptions below. So is LLVM.\n\
                 The source archive has the licence of each Rust crate that is linked in.\n\n\
                 {exceptions}"
            ),
        )?;
        let date = output_of(Command::new("date").args(["-Ru", &format!("-d@{}", self.epoch)]))?;
        write(
            &folder.join("changelog.Debian"),
            format!(
                "llvm-spirv ({VERSION}-1) unstable; urgency=medium\n\n  \
                 * Built from the sources of llvm-spirv {VERSION}.\n\n -- {}  {date}\n",
                self.maintainer
            ),
        )
    }

    /// The last commit, with every crate that it needs.
    fn source_archive(&self) -> Result<()> {
        let name = format!("llvm-spirv-{VERSION}");
        let work = tempfile::tempdir_in(&self.folder)?;
        let tree = work.path().join(&name);
        let commit = work.path().join("commit.tar");
        run(git().args(["archive", &format!("--prefix={name}/"), "HEAD", "-o"]).arg(&commit))?;
        run(Command::new("tar").arg("-xf").arg(commit).current_dir(&work))?;
        let sources = output_of(cargo().current_dir(&tree).args(["vendor", "--locked", "vendor"]))?;
        let config = tree.join(".cargo/config.toml");
        write(&config, format!("{}\n{sources}\n", fs::read_to_string(&config)?))?;
        let archive = self.folder.join(format!("{name}.tar.xz"));
        run(Command::new("tar")
            .args(["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--format=gnu"])
            .args(["--mode=u=rwX,go=rX", &format!("--mtime=@{}", self.epoch), "-Ixz -T1", "-cf"])
            .args([archive.as_os_str(), name.as_ref()])
            .current_dir(&work))?;
        println!("wrote {}", archive.display());
        Ok(())
    }
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}

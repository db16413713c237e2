//! Where files go, and putting them there.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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

    pub fn library(&self, file: &str) -> PathBuf {
        self.path(&self.libdir).join(file)
    }
}

/// Removes a file, which unlike overwriting it does no harm to a program that uses it.
pub fn make_room(path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file has a folder")?)
        .and_then(|()| if path.symlink_metadata().is_ok() { fs::remove_file(path) } else { Ok(()) })
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path, mode: u32) -> Result<()> {
    make_room(to)?;
    fs::copy(from, to).with_context(|| format!("cannot write {}", to.display()))?;
    Ok(fs::set_permissions(to, fs::Permissions::from_mode(mode))?)
}

pub fn link(original: &str, link: &Path) -> Result<()> {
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

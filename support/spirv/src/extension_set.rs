//! Sets of extensions.

use std::fmt;

use crate::Extension;

/// A set of extensions, such as those that a module may use. The default is the empty set.
///
/// A set remembers which members were [named](Self::names), and did not only come with
/// [`all`](Self::all). Two sets with the same members are equal.
///
/// ```
/// # use llvm_spirv_module::{Extension, Extensions};
/// let mut allowed = Extensions::all();
/// allowed.remove(Extension::KHR_untyped_pointers);
/// allowed.insert(Extension::KHR_abort);
/// assert!(allowed.contains(Extension::INTEL_subgroups));
/// assert!(!allowed.contains(Extension::KHR_untyped_pointers));
/// assert!(allowed.names(Extension::KHR_abort) && !allowed.names(Extension::KHR_poison_freeze));
/// ```
#[derive(Clone, Copy, Default, Eq)]
pub struct Extensions {
    members: Bits,
    named: Bits,
}

/// A bit for each extension.
type Bits = u128;

const _: () =
    assert!(Extension::COUNT <= Bits::BITS as usize, "`Bits` needs a bit for each extension");

fn bit(extension: Extension) -> Bits {
    1 << extension as u32
}

impl Extensions {
    /// The empty set.
    pub const fn none() -> Self {
        Self { members: 0, named: 0 }
    }

    /// The set of every known extension, of which none is named.
    pub fn all() -> Self {
        Self { members: Bits::MAX >> (Bits::BITS as usize - Extension::COUNT), named: 0 }
    }

    /// Whether the extension is in the set.
    #[inline]
    pub fn contains(self, extension: Extension) -> bool {
        self.members & bit(extension) != 0
    }

    /// Whether the extension was inserted by itself. Few drivers read the extensions that only
    /// give ordinary code a better form, so a translation uses those only if they are named.
    #[inline]
    pub fn names(self, extension: Extension) -> bool {
        self.named & bit(extension) != 0
    }

    /// Adds an extension, and names it.
    pub fn insert(&mut self, extension: Extension) {
        self.members |= bit(extension);
        self.named |= bit(extension);
    }

    /// Adds every known extension, and names no further one.
    pub fn insert_all(&mut self) {
        self.members = Self::all().members;
    }

    /// Takes an extension out.
    pub fn remove(&mut self, extension: Extension) {
        self.members &= !bit(extension);
        self.named &= !bit(extension);
    }

    /// The members, in the order of [`Extension::all`].
    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::all().filter(move |&extension| self.contains(extension))
    }
}

impl PartialEq for Extensions {
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members
    }
}

impl FromIterator<Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        let mut set = Self::none();
        for extension in extensions {
            set.insert(extension);
        }
        set
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

//! Files, with their checksums and their text.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use rustc_hash::FxHashMap;
use spirv::Id;

use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::codes::{CHECKSUMS, checksum_marker};
use crate::debug::schema::op;
use crate::debug::{MAX_STRING_BYTES, position};

#[derive(Default)]
pub struct Sources<'c> {
    by_file: FxHashMap<Option<Metadata<'c>>, Source>,
    by_path: FxHashMap<Id, Source>,
    texts: FxHashMap<EntryIndex, Text>,
}

/// A `DebugSource`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub entry: EntryIndex,
    pub path: Id,
}

struct Text {
    /// The strings after the first, each for a `DebugSourceContinued`.
    continued: Vec<Id>,
    line_lengths: Vec<usize>,
    /// Whether each position in the file is within the text, as `spirv-val` demands.
    fits: bool,
}

pub fn path_of(file: &Node<'_>) -> String {
    let name = file.text(Link::Name);
    let directory = file.text(Link::Directory);
    let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    if is_absolute || name.is_empty() || directory.is_empty() {
        return name.into_owned();
    }
    let separator = if directory.ends_with(['/', '\\']) { "" } else { "/" };
    format!("{directory}{separator}{name}")
}

impl<'c> DebugLowerer<'_, 'c> {
    /// The `DebugSource` of a file. Also notes whether its text reaches to a line and a column that
    /// the caller refers to.
    pub(super) fn source(&mut self, file: Option<Metadata<'c>>, line: u32, column: u32) -> Source {
        let source = self.sources.by_file.get(&file).copied().unwrap_or_else(|| {
            let source = self.new_source(&file.map_or(Node::new(Kind::File), Metadata::debug_node));
            self.sources.by_file.insert(file, source);
            source
        });
        if line != 0
            && let Some(text) = self.sources.texts.get_mut(&source.entry)
        {
            let length = text.line_lengths.get(line as usize - 1);
            text.fits &= length.is_some_and(|&length| column as usize <= length + 1);
        }
        source
    }

    fn new_source(&mut self, file: &Node<'c>) -> Source {
        let path = self.string(path_of(file));
        if let Some(&source) = self.sources.by_path.get(&path) {
            return source;
        }
        let kind = (file[Number::ChecksumKind] as usize).checked_sub(1);
        let checksum = kind.and_then(|kind| Some((kind, CHECKSUMS.get(kind)?.0)));
        let text = if self.flavour.non_semantic {
            file.text(Link::SourceText)
        } else if let Some((_, name)) = checksum {
            (checksum_marker(name) + &file.text(Link::Checksum)).into()
        } else {
            "".into()
        };
        let mut operands = vec![Operand::Id(path)];
        if self.flavour.extended {
            if let Some((kind, _)) = checksum {
                let digits = self.string(file.text(Link::Checksum));
                operands.extend([Operand::Number(kind as u32), Operand::Id(digits)]);
            } else if !text.is_empty() {
                operands.extend([self.none(); 2]);
            }
        }
        let mut rest = &*text;
        let mut pieces = Vec::new();
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(rest.floor_char_boundary(MAX_STRING_BYTES));
            pieces.push(self.string(piece.to_owned()));
        }
        operands.extend(pieces.first().copied().map(Operand::Id));
        let source = Source { entry: self.add(op::SOURCE, &operands), path };
        if let Some((_, continued)) = pieces.split_first() {
            let line_lengths = text.lines().map(str::len).collect();
            let text = Text { continued: continued.to_vec(), line_lengths, fits: true };
            self.sources.texts.insert(source.entry, text);
        }
        self.sources.by_path.insert(path, source);
        source
    }

    /// Writes a `DebugSource`. If some position lies outside its text, which `spirv-val` rejects,
    /// the text moves to a second `DebugSource` that nothing refers to. Readers find it by its
    /// path.
    pub(super) fn write_source(&mut self, entry: EntryIndex) {
        let Some(text) = self.sources.texts.remove(&entry) else {
            return self.write_entry(entry, None);
        };
        let apart = self.flavour.published && !text.fits;
        let holder = if apart { self.reserve(self.entries[entry].form.clone()) } else { entry };
        self.write_entry(holder, None);
        for piece in text.continued {
            let id = self.host.builder().id();
            self.write(id, &SymbolicInst::new(op::SOURCE_CONTINUED, &[Operand::Id(piece)]), None);
        }
        if apart {
            self.entries[entry].form.operands.truncate(position::SOURCE_TEXT);
            self.write_entry(entry, None);
        }
    }
}

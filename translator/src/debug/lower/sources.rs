//! Files, with their checksums and their text.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use rustc_hash::FxHashMap;
use spirv::Id;

use super::{Form, Lowerer, Operand, Ref};
use crate::debug::MAX_STRING_BYTES;
use crate::debug::codes::{CHECKSUMS, checksum_marker};
use crate::debug::schema::op;

#[derive(Default)]
pub struct Sources<'c> {
    by_file: FxHashMap<Option<Metadata<'c>>, Source>,
    by_path: FxHashMap<Id, Source>,
    texts: FxHashMap<Ref, Text>,
}

/// A `DebugSource`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub entry: Ref,
    pub path: Id,
}

struct Text {
    /// The strings after the first.
    continued: Vec<Id>,
    line_lengths: Vec<usize>,
    /// Whether each position in the file is within the text, as `spirv-val` demands.
    fits: bool,
}

pub fn path_of(file: &Node<'_>) -> String {
    let (name, directory) = (file.text(Link::Name), file.text(Link::Directory));
    let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    if is_absolute || name.is_empty() || directory.is_empty() {
        return name.into_owned();
    }
    format!("{directory}{}{name}", if directory.ends_with(['/', '\\']) { "" } else { "/" })
}

impl<'c> Lowerer<'_, 'c> {
    /// The source of a file, in which something stands at this line and up to this column.
    pub(super) fn source(&mut self, file: Option<Metadata<'c>>, line: u32, column: u32) -> Source {
        let source = self.sources.by_file.get(&file).copied().unwrap_or_else(|| {
            let source = self.new_source(&file.map_or(Node::new(Kind::File), Metadata::debug_node));
            self.sources.by_file.insert(file, source);
            source
        });
        if let Some(text) = self.sources.texts.get_mut(&source.entry).filter(|_| line != 0) {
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
        let text = match checksum {
            _ if self.flavour.non_semantic => file.text(Link::SourceText),
            Some((_, name)) => (checksum_marker(name) + &file.text(Link::Checksum)).into(),
            None => "".into(),
        };
        let mut operands = vec![Operand::Id(path)];
        match checksum {
            _ if !self.flavour.extended => {}
            Some((kind, _)) => {
                let digits = self.string(file.text(Link::Checksum));
                operands.extend([Operand::Number(kind as u32), Operand::Id(digits)]);
            }
            None if text.is_empty() => {}
            None => operands.extend([self.none(); 2]),
        }
        let (mut rest, mut pieces) = (&*text, Vec::new());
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

    /// A text that does not fit gets a `DebugSource` to itself, which readers find by its path.
    pub(super) fn write_source(&mut self, entry: Ref) {
        let Some(text) = self.sources.texts.remove(&entry) else {
            return self.write_entry(entry, None);
        };
        let apart = self.flavour.published && !text.fits;
        let holder = if apart { self.reserve(self.entries[entry].form.clone()) } else { entry };
        self.write_entry(holder, None);
        for piece in text.continued {
            let id = self.host.builder().id();
            self.write(id, &Form::new(op::SOURCE_CONTINUED, &[Operand::Id(piece)]), None);
        }
        if apart {
            self.entries[entry].form.operands.truncate(1);
            self.write_entry(entry, None);
        }
    }
}

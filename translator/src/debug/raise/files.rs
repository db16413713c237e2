//! Files, with their checksums and their text.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use spirv::Id;

use super::DebugRaiser;
use super::table::DebugInst;
use crate::debug::codes::{CHECKSUMS, checksum_marker};
use crate::debug::position;
use crate::debug::schema::op;

/// By how many bytes the text of a source may exceed the size of the module. Continuations can
/// repeat one string, and so could make the text of a small module huge.
const MAX_EXCESS_TEXT: usize = 1 << 26;

impl<'c> DebugRaiser<'_, 'c> {
    /// The file of a `DebugSource`, or of a path.
    pub(super) fn file(&mut self, id: u32) -> Option<Metadata<'c>> {
        let source = self.table.get(id).filter(|debug| debug.op == op::SOURCE);
        let path = source.map_or(id, |source| source.word(position::SOURCE_PATH));
        if let Some(&known) = self.files.get(&path) {
            return known;
        }
        let file = self.new_file(path);
        self.files.insert(path, file);
        file
    }

    /// The file of a unit, which cannot do without one.
    pub(super) fn unknown_file(&self) -> Metadata<'c> {
        Node::new(Kind::File).with(Link::Name, self.string("<unknown>")).make(self.cx)
    }

    fn new_file(&self, path_id: u32) -> Option<Metadata<'c>> {
        let path = self.table.text(path_id)?;
        let (directory, name) = match path.rfind(['/', '\\']) {
            Some(at) => (&path[..at.max(1)], &path[at + 1..]),
            None => (".", &*path),
        };
        let mut file = Node::new(Kind::File).with(Link::Name, self.string(name)?);
        file[Link::Directory] = self.string(directory);
        if let Some(&id) = self.table.sources.get(&path_id) {
            self.add_text_and_checksum(&mut file, id);
        }
        Some(file.make(self.cx))
    }

    fn add_text_and_checksum(&self, file: &mut Node<'c>, id: u32) {
        let Some(source) = self.table.get(id) else { return };
        let has_checksum =
            source.flavour.extended && source.operands.len() > position::SOURCE_CHECKSUM;
        let first =
            if has_checksum { position::SOURCE_TEXT_AFTER_CHECKSUM } else { position::SOURCE_TEXT };
        let mut text = self.table.text(source.word(first)).unwrap_or_default();
        self.append_continuations(id, &mut text);
        if !source.flavour.non_semantic {
            for (kind, (name, _)) in CHECKSUMS.iter().enumerate() {
                if let Some((_, digits)) = text.split_once(&checksum_marker(name)) {
                    self.set_checksum(file, kind, digits);
                    break;
                }
            }
            return;
        }
        file[Link::SourceText] = self.string(&text);
        if has_checksum
            && let Some((kind, _)) =
                self.table.constant(source.word(position::SOURCE_CHECKSUM_KIND))
            && let Some(digits) = self.table.text(source.word(position::SOURCE_CHECKSUM))
        {
            self.set_checksum(file, kind as usize, &digits);
        }
    }

    /// Appends the text of each `DebugSourceContinued` that follows a `DebugSource`.
    fn append_continuations(&self, source: u32, text: &mut String) {
        let Some(source) = self.table.index.def(Id(source)) else { return };
        let module = self.table.index.module();
        let limit = size_of_val(module.words()) + MAX_EXCESS_TEXT;
        let is_continuation = |debug: &DebugInst<'_>| debug.op == op::SOURCE_CONTINUED;
        for inst in module.instructions_from(source.end()) {
            let Some(piece) = self.table.debug_inst(inst).filter(is_continuation) else { break };
            if text.len() < limit {
                text.extend(self.table.text(piece.word(position::STRING)));
            }
        }
    }

    /// Sets the checksum that `text` starts with, if it has as many digits as its kind needs.
    fn set_checksum(&self, file: &mut Node<'c>, kind: usize, text: &str) {
        let digits = text.split(|c: char| !c.is_ascii_hexdigit()).next().unwrap_or_default();
        if CHECKSUMS.get(kind).is_some_and(|&(_, length)| digits.len() == length) {
            file[Number::ChecksumKind] = kind as u64 + 1;
            file[Link::Checksum] = self.string(digits);
        }
    }

    /// A string for a field. LLVM's nodes hold an empty one as null.
    pub(super) fn string(&self, text: &str) -> Option<Metadata<'c>> {
        (!text.is_empty()).then(|| self.cx.metadata_string(text))
    }
}

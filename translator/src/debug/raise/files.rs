//! Files, with their checksums and their text.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use spirv::Id;

use super::Raiser;
use super::table::Entry;
use crate::debug::codes::{CHECKSUMS, checksum_marker};
use crate::debug::schema::op;

impl<'c> Raiser<'_, 'c> {
    /// The file of a `DebugSource`, or of a path.
    pub(super) fn file(&mut self, id: u32) -> Option<Metadata<'c>> {
        let source = self.table.get(id).filter(|entry| entry.op == op::SOURCE);
        let path = source.map_or(id, |source| source.word(0));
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
            self.describe(&mut file, id);
        }
        Some(file.make(self.cx))
    }

    fn describe(&self, file: &mut Node<'c>, id: u32) -> Option<()> {
        let (table, source) = (&self.table, self.table.get(id)?);
        let has_checksum = source.flavour.extended && source.operands.len() > 2;
        let mut text =
            table.text(source.word(if has_checksum { 3 } else { 1 })).unwrap_or_default();
        let following = table.index.module().instructions_from(table.index.def(Id(id))?.end());
        let is_continuation = |entry: &Entry<'_>| entry.op == op::SOURCE_CONTINUED;
        for piece in following.map_while(|inst| table.entry(inst).filter(is_continuation)) {
            // A piece that is repeated could make a small module's text huge.
            if text.len() < 4 * table.index.module().words().len() + (1 << 26) {
                text.extend(table.text(piece.word(0)));
            }
        }
        let checksum = if source.flavour.non_semantic {
            file[Link::SourceText] = self.string(&text);
            let kind = table.constant(source.word(1)).filter(|_| has_checksum);
            kind.and_then(|(kind, _)| Some((kind as usize, table.text(source.word(2))?)))
        } else {
            CHECKSUMS.iter().enumerate().find_map(|(kind, (name, _))| {
                Some((kind, text.split_once(&checksum_marker(name))?.1.to_owned()))
            })
        };
        let (kind, text) = checksum?;
        let digits = text.split(|c: char| !c.is_ascii_hexdigit()).next()?;
        if digits.len() == CHECKSUMS.get(kind)?.1 {
            file[Number::ChecksumKind] = kind as u64 + 1;
            file[Link::Checksum] = self.string(digits);
        }
        Some(())
    }

    /// LLVM has no empty strings in its nodes.
    pub(super) fn string(&self, text: &str) -> Option<Metadata<'c>> {
        (!text.is_empty()).then(|| self.cx.metadata_string(text))
    }
}

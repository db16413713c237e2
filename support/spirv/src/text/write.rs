//! Writes the text format.

use super::{NAME_WITH_COMMA, name_tables};
use crate::module::HEADER_WORDS;
use crate::{
    Extension, Extensions, Index, Inst, Module, Op, Operand, OperandKind, Section, string_bytes,
};

impl Module {
    /// The text format. Compatibility: which extensions are allowed decides on two blank lines.
    pub fn to_text(&self, allowed: Extensions) -> Vec<u8> {
        let mut writer =
            Writer { index: Index::unchecked(self), out: Vec::with_capacity(6 * self.words.len()) };
        self.words[..HEADER_WORDS].iter().for_each(|&word| writer.number(word));
        writer.out.push(b'\n');

        let gaps = [
            (Section::Name, allowed.contains(Extension::INTEL_memory_access_aliasing)),
            (Section::Global, allowed.contains(Extension::INTEL_inline_assembly)),
            (Section::Assembly, true),
            (Section::ExtInst, true),
        ];
        let mut gaps = gaps.into_iter().filter(|gap| gap.1).map(|gap| gap.0).peekable();
        let mut insts = self.instructions().peekable();
        while let Some(inst) = insts.next() {
            let next = insts.peek().map(|next| next.op());
            let section = next.filter(|_| inst.op().is_line()).unwrap_or(inst.op()).section();
            while gaps.next_if(|&ended| ended < section).is_some() {
                writer.out.push(b'\n');
            }
            writer.instruction(inst);
            if has_gap_after(inst.op(), next) {
                writer.out.push(b'\n');
            }
        }
        writer.out.extend(gaps.map(|_| b'\n'));
        writer.out
    }
}

fn has_gap_after(op: Op, next: Option<Op>) -> bool {
    match op {
        Op::Function | Op::FunctionParameter => next != Some(Op::FunctionParameter),
        _ if op.continuation().is_some() || op.is_continuation() => {
            !next.is_some_and(Op::is_continuation)
        }
        _ => op == Op::FunctionEnd || op.is_terminator(),
    }
}

struct Writer<'m> {
    index: Index<'m>,
    out: Vec<u8>,
}

impl<'m> Writer<'m> {
    fn instruction(&mut self, inst: Inst<'m>) {
        let words = inst.words();
        self.number(words.len() as u32 + 1);
        self.name(&[OperandKind::Op], inst.op().0);
        let mut done = words.len() - inst.operands().len();
        words[..done].iter().for_each(|&word| self.number(word));
        let (mut position, mut previous) = (0, None);
        inst.walk(self.index.context(inst), |Operand { kind, words }| {
            if kind == OperandKind::LiteralString {
                // Compatibility: the two strings of MergeINTEL have two spaces between them.
                if previous == Some(kind) && inst.op() != Op::AsmINTEL {
                    self.out.push(b' ');
                }
                self.string(&string_bytes(words).0);
            } else {
                words
                    .iter()
                    .for_each(|&word| self.name(name_tables(inst.op(), position, &kind), word));
            }
            (done, position, previous) = (done + words.len(), position + 1, Some(kind));
        });
        // What a malformed instruction has left over.
        words[done..].iter().for_each(|&word| self.number(word));
        self.out.push(b'\n');
    }

    fn name(&mut self, tables: &[OperandKind], value: u32) {
        let Some(entry) = tables.iter().find_map(|table| table.entry(value)) else {
            return self.number(value);
        };
        self.out.extend_from_slice(entry.text_name().as_bytes());
        self.out.extend_from_slice(if entry.text_name() == NAME_WITH_COMMA { b", " } else { b" " });
    }

    fn number(&mut self, value: u32) {
        self.out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
        self.out.push(b' ');
    }

    fn string(&mut self, bytes: &[u8]) {
        self.out.push(b'"');
        for &byte in bytes {
            if byte == b'"' {
                self.out.push(b'\\');
            }
            self.out.push(byte);
        }
        self.out.extend_from_slice(b"\" ");
    }
}

//! Writes the text format.

use super::{NAME_WITH_COMMA, name_tables};
use crate::module::HEADER_WORDS;
use crate::{
    Extension, Extensions, Index, Inst, Module, Op, Operand, OperandKind, Section, string_bytes,
};

impl Module {
    /// The module in the text format.
    ///
    /// `allowed` only decides whether a blank line sets off the sections of
    /// `SPV_INTEL_memory_access_aliasing` and `SPV_INTEL_inline_assembly`.
    // Compatibility: `llvm-spirv` of Khronos prints these two lines whenever the extension is
    // allowed, used or not. They let the two tools' text be compared with `diff`.
    pub fn to_text(&self, allowed: Extensions) -> Vec<u8> {
        let mut writer =
            Writer { index: Index::unchecked(self), out: Vec::with_capacity(6 * self.words.len()) };
        writer.numbers(&self.words[..HEADER_WORDS]);
        writer.out.push(b'\n');

        // The sections that a blank line follows, even if they are empty.
        let mut gaps = Vec::new();
        if allowed.contains(Extension::INTEL_memory_access_aliasing) {
            gaps.push(Section::Name);
        }
        if allowed.contains(Extension::INTEL_inline_assembly) {
            gaps.push(Section::Global);
        }
        gaps.extend([Section::Assembly, Section::ExtInst]);
        let mut gaps = gaps.into_iter().peekable();
        let mut insts = self.instructions().peekable();
        while let Some(inst) = insts.next() {
            let next = insts.peek().map(|next| next.op());
            // A source position belongs to the section of the instruction after it.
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

/// Whether a blank line follows an instruction.
// Compatibility: Khronos tests such as OpVariable_order.ll match these lines with `CHECK-EMPTY`.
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
        self.numbers(&words[..done]);
        let mut position = 0;
        let mut previous = None;
        inst.walk(self.index.context(inst), |Operand { kind, words }| {
            if kind == OperandKind::LiteralString {
                // Compatibility: `llvm-spirv` of Khronos puts two spaces between the strings of
                // `MergeINTEL`. No test or driver needs them; they keep `diff` quiet.
                if previous == Some(kind) && inst.op() != Op::AsmINTEL {
                    self.out.push(b' ');
                }
                self.string(&string_bytes(words).0);
            } else {
                for &word in words {
                    self.name(name_tables(inst.op(), position, &kind), word);
                }
            }
            done += words.len();
            position += 1;
            previous = Some(kind);
        });
        // What a malformed instruction has left over.
        self.numbers(&words[done..]);
        self.out.push(b'\n');
    }

    /// Writes the name that one of the tables has for a value, or else the number.
    fn name(&mut self, tables: &[OperandKind], value: u32) {
        let Some(entry) = tables.iter().find_map(|table| table.entry(value)) else {
            return self.number(value);
        };
        self.out.extend_from_slice(entry.text_name().as_bytes());
        self.out.extend_from_slice(if entry.text_name() == NAME_WITH_COMMA { b", " } else { b" " });
    }

    fn numbers(&mut self, values: &[u32]) {
        for &value in values {
            self.number(value);
        }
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

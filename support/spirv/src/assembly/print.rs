//! Prints standard assembly.

use super::Number;
use super::names::Names;
use crate::{FloatFormat, Id, Index, Inst, Module, Op, Operand, OperandKind, string, string_bytes};

/// The column at which opcodes start.
const INDENT: usize = 15;

/// The sets whose instructions assemblers know by name.
const NAMED_SETS: [&str; 3] =
    ["OpenCL.std", "OpenCL.DebugInfo.100", "NonSemantic.Shader.DebugInfo.100"];

impl Module {
    /// The module in the assembly language of SPIRV-Tools.
    pub fn to_assembly(&self) -> Vec<u8> {
        let version = self.version();
        let generator = self.generator();
        let bound = self.bound();
        let header = format!(
            "; SPIR-V\n; Version: {version}\n; Generator: {}; {}\n; Bound: {bound}\n; Schema: 0\n",
            generator >> 16,
            generator & 0xffff
        );
        let index = Index::unchecked(self);
        let mut printer = Printer { names: Names::new(&index), index, out: header.into_bytes() };
        for inst in self.instructions() {
            printer.instruction(inst);
        }
        printer.out
    }
}

struct Printer<'m> {
    index: Index<'m>,
    names: Names,
    out: Vec<u8>,
}

impl<'m> Printer<'m> {
    fn token(&mut self, text: &str) {
        self.out.push(b' ');
        self.out.extend_from_slice(text.as_bytes());
    }

    fn id(&mut self, id: u32) {
        self.token(&format!("%{}", self.names.of(id)));
    }

    /// Prints words that have no other spelling, each as `!42`.
    fn raw(&mut self, words: &[u32]) {
        for word in words {
            self.token(&format!("!{word}"));
        }
    }

    fn instruction(&mut self, inst: Inst<'m>) {
        let result =
            inst.result().map_or(String::new(), |id| format!("%{} =", self.names.of(id.0)));
        self.out.extend(format!("{result:>0$}", INDENT - 1).bytes());
        match OperandKind::Op.entry(inst.op().0) {
            Some(entry) => self.token(&format!("Op{}", entry.standard_name())),
            None => self.raw(&self.index.module().words[inst.offset()..][..1]),
        }
        if let Some(ty) = inst.result_type() {
            self.id(ty.0);
        }
        let mut done = 0;
        inst.walk(self.index.context(inst), |operand| {
            self.operand(inst, operand);
            done += operand.words.len();
        });
        self.raw(&inst.operands()[done..]);
        self.out.push(b'\n');
    }

    fn operand(&mut self, inst: Inst<'m>, Operand { kind, words }: Operand<'m>) {
        use OperandKind as K;
        let text = match kind {
            K::LiteralString => return self.string(&string_bytes(words).0),
            _ if kind.is_id() => return self.id(words[0]),
            K::LiteralContextDependentNumber => self.number(inst).and_then(|ty| ty.print(words)),
            K::LiteralFloat => Some(FloatFormat::SINGLE.print(words[0].into())),
            K::LiteralSpecConstantOpInteger => enumerant(K::Op, words[0]),
            K::ClOp | K::DebugOp | K::ShaderDebugOp | K::AuxDataOp => {
                let set = inst.operand(0).and_then(|set| self.index.def(Id(set)));
                let is_named =
                    set.is_some_and(|set| NAMED_SETS.contains(&&*string(set.operands()).0));
                enumerant(kind, words[0])
                    .filter(|_| is_named)
                    .or_else(|| Some(words[0].to_string()))
            }
            _ if kind.entries().is_empty() || inst.op() == Op::LoopControlINTEL => {
                Some(words[0].to_string())
            }
            _ => enumerant(kind, words[0]),
        };
        match text {
            Some(text) => self.token(&text),
            None => self.raw(words),
        }
    }

    /// The type of a constant's value, or of a switch's cases.
    fn number(&self, inst: Inst<'m>) -> Option<Number> {
        let ty = match inst.result_type() {
            Some(ty) => self.index.def(ty),
            None => self.index.type_of(Id(inst.operand(0)?)),
        };
        ty.map(Number::of)
    }

    fn string(&mut self, bytes: &[u8]) {
        self.token("\"");
        for &byte in bytes {
            if matches!(byte, b'"' | b'\\') {
                self.out.push(b'\\');
            }
            self.out.push(byte);
        }
        self.out.push(b'"');
    }
}

/// The name of a value, or the names of all its bits.
fn enumerant(kind: OperandKind, value: u32) -> Option<String> {
    if kind.is_mask() && value == 0 {
        return Some("None".to_owned());
    }
    let names: Vec<&str> = kind.parts(value).map(|entry| entry.standard_name()).collect();
    let count = if kind.is_mask() { value.count_ones() as usize } else { 1 };
    (names.len() == count).then(|| names.join("|"))
}

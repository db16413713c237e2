//! Puts a module from any producer into the order and form that we write.

use error::Result;
use rustc_hash::FxHashSet;

use crate::module::{GENERATOR_WORD, VERSION_WORD};
use crate::needs::Needs;
use crate::{Builder, Code, Module, Op, Section, SourceLanguage, Target};

/// OpenCL C 1.2.
const DEFAULT_SOURCE: [u32; 2] = [SourceLanguage::OpenCL_C.0, 102_000];

impl Module {
    /// The same program with the same ids, as conversion between the binary and the text format
    /// gives it: in our order, with implied capabilities spelled out, with one `OpSource` of just
    /// a language and a version, and without `OpNop` or the `OpName` of entry points.
    pub fn normalize(&self) -> Result<Self> {
        self.check_target(Target::unrestricted())?;
        for inst in self.instructions() {
            inst.grammar()?;
        }
        let mut builder = Builder::new(Target::unrestricted());
        builder.bound = self.bound();
        let source = self.head().find(|inst| inst.op() == Op::Source);
        let source = source.and_then(|inst| inst.words().first_chunk());
        builder.add(Op::Source, source.unwrap_or(&DEFAULT_SOURCE));
        self.distribute(&mut builder);

        let mut module = builder.lay_out()?;
        module.words[VERSION_WORD] = self.version().word();
        module.words[GENERATOR_WORD] = self.generator();
        Needs::new(builder.target).declare_in(&mut module);
        Ok(module)
    }

    /// Puts each instruction that is kept into its section of the builder.
    fn distribute(&self, builder: &mut Builder) {
        let entry_points = self.head().filter(|inst| inst.op() == Op::EntryPoint);
        let entry_points: FxHashSet<_> = entry_points.map(|inst| inst.operand(1)).collect();
        // Source positions, which stay with the instruction after them.
        let mut lines = Code::default();
        let mut in_function = false;
        for inst in self.instructions() {
            let op = match inst.op() {
                Op::Nop | Op::Source | Op::SourceContinued => continue,
                Op::Name if entry_points.contains(&inst.operand(0)) => continue,
                Op::AtomicCompareExchangeWeak => Op::AtomicCompareExchange,
                op if op.is_line() && !in_function => {
                    lines.push(op, inst.words());
                    continue;
                }
                op => op,
            };
            let code = match op.section() {
                Section::Function => &mut builder.definitions,
                Section::Global | Section::ExtInst
                    if in_function && !matches!(op, Op::Undef | Op::PoisonKHR) =>
                {
                    &mut builder.definitions
                }
                section => &mut builder.sections[section as usize],
            };
            if op.section() >= Section::Global {
                code.append(&std::mem::take(&mut lines));
            }
            code.push(op, inst.words());
            match op {
                Op::Function => in_function = true,
                Op::FunctionEnd => in_function = false,
                _ => {}
            }
        }
    }
}

//! Modules that differ from a valid one in one place, and whether a comparison finds that place.

mod annotations;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use translator::spirv::{ClOp, Id, Index, Inst, Module, Op, OperandKind, StorageClass, string};
use translator::{Context, Environment, Result, ToLlvm, ToSpirv};

/// What a mutant changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Opcode,
    Operand,
    Constant,
    Predicate,
    BranchTarget,
    AddressSpace,
    MemoryOrdering,
    Callee,
    ParamSize,
    Decoration,
    Mode,
    Linkage,
    SpecId,
}

/// One change to one instruction.
#[derive(Clone, Debug)]
pub struct Mutant {
    pub change: Change,
    /// Where the instruction starts.
    pub offset: usize,
    /// The function that it is in.
    pub function: Option<String>,
    /// New words, each with its offset.
    words: Vec<(usize, u32)>,
    /// The words of a constant that the new words use, with its type first.
    constant: Option<Vec<u32>>,
    /// Words that give way to others, where whole instructions come or go.
    splice: Option<(Range<usize>, Vec<u32>)>,
}

/// Each can stand for the one before it.
const OPCODES: &[&[Op]] = &[
    &[Op::IAdd, Op::ISub, Op::IMul, Op::UDiv, Op::SDiv, Op::UMod, Op::SRem],
    &[Op::BitwiseAnd, Op::BitwiseOr, Op::BitwiseXor],
    &[Op::ShiftLeftLogical, Op::ShiftRightLogical, Op::ShiftRightArithmetic],
    &[Op::FAdd, Op::FSub, Op::FMul, Op::FDiv],
    &[Op::LogicalAnd, Op::LogicalOr, Op::LogicalNotEqual],
    &[Op::ConvertSToF, Op::ConvertUToF],
    &[Op::ConvertFToS, Op::ConvertFToU],
    &[Op::AtomicIAdd, Op::AtomicISub, Op::AtomicSMin, Op::AtomicUMin, Op::AtomicExchange],
];

const PREDICATES: &[&[Op]] = &[
    &[Op::IEqual, Op::INotEqual, Op::SLessThan, Op::ULessThan, Op::ULessThanEqual],
    &[Op::SGreaterThan, Op::SGreaterThanEqual, Op::SLessThanEqual, Op::UGreaterThan],
    &[Op::FOrdEqual, Op::FUnordNotEqual, Op::FOrdLessThan, Op::FUnordLessThan],
    &[Op::FOrdGreaterThan, Op::FOrdGreaterThanEqual, Op::FOrdLessThanEqual],
];

const FUNCTIONS: &[&[ClOp]] = &[
    &[ClOp::sin, ClOp::cos, ClOp::sqrt, ClOp::fabs, ClOp::floor, ClOp::exp, ClOp::log],
    &[ClOp::fmin, ClOp::fmax, ClOp::pow],
    &[ClOp::s_min, ClOp::u_min, ClOp::s_max, ClOp::u_max],
    &[ClOp::mad, ClOp::fma, ClOp::fclamp],
];

/// Where `Param Size` is among the operands.
const PARAM_SIZES: [(Op, usize); 3] = [
    (Op::EnqueueKernel, 8),
    (Op::GetKernelWorkGroupSize, 2),
    (Op::GetKernelPreferredWorkGroupSizeMultiple, 2),
];

fn next_in<T: Copy + PartialEq>(groups: &[&[T]], item: T) -> Option<T> {
    groups.iter().find_map(|group| {
        let position = group.iter().position(|other| *other == item)?;
        Some(group[(position + 1) % group.len()])
    })
}

/// Every mutant of a module, but for those that plainly mean the same as it.
pub fn of(module: &Module) -> Result<Vec<Mutant>> {
    let mut walk = Walk {
        index: Index::new(module)?,
        function: None,
        latest: HashMap::new(),
        all: Vec::new(),
    };
    let mut names = HashMap::new();
    let mut by_type = HashMap::<_, Vec<_>>::new();
    let entry_points = module.head().filter(|inst| inst.op() == Op::EntryPoint);
    let kernels: HashSet<_> = entry_points.filter_map(|inst| inst.operand(1)).collect();
    let types_in_use: HashSet<_> = module.instructions().filter_map(Inst::result_type).collect();
    for inst in module.instructions() {
        match (inst.op(), inst.words()) {
            (Op::Name, [id, name @ ..]) | (Op::EntryPoint, [_, id, name @ ..]) => {
                names
                    .entry(*id)
                    .or_insert_with(|| string(name).0.replace("spirv.llvm", "spirv_llvm"));
            }
            (Op::Function, &[_, id, _, ty]) if !kernels.contains(&id) => {
                by_type.entry(ty).or_default().push(id)
            }
            _ => {}
        }
    }
    let callees: Vec<&[u32]> =
        by_type.values().map(Vec::as_slice).filter(|it| it.len() > 1).collect();
    for inst in module.instructions() {
        if inst.op() == Op::Function {
            walk.function = inst.result().and_then(|id| names.get(&id.0).cloned());
        }
        if !inst.op().is_type() || inst.result().is_some_and(|id| types_in_use.contains(&id)) {
            walk.instruction(inst, &callees);
        }
    }
    walk.all.extend(annotations::of(&walk.index));
    Ok(walk.all)
}

struct Walk<'m> {
    index: Index<'m>,
    function: Option<String>,
    /// By type, the latest value in this block that is no copy of another.
    latest: HashMap<Id, Id>,
    all: Vec<Mutant>,
}

impl<'m> Walk<'m> {
    fn instruction(&mut self, inst: Inst<'m>, callees: &[&[u32]]) {
        let op = inst.op();
        let operands = inst.operands();
        let first = inst.end() - operands.len();
        let recode =
            |op: Op| vec![(inst.offset(), ((inst.end() - inst.offset()) << 16) as u32 | op.0)];
        let simple = match (op, operands) {
            _ if let Some(other) = next_in(OPCODES, op) => Some((Change::Opcode, recode(other))),
            _ if let Some(other) = next_in(PREDICATES, op) => {
                Some((Change::Predicate, recode(other)))
            }
            (Op::BranchConditional, &[_, yes, no, ..]) if yes != no => {
                Some((Change::BranchTarget, vec![(first + 1, no), (first + 2, yes)]))
            }
            (Op::TypePointer, &[class, _]) if class == StorageClass::CrossWorkgroup.0 => {
                Some((Change::AddressSpace, vec![(first, StorageClass::Workgroup.0)]))
            }
            (Op::FunctionCall, &[callee, ..]) => {
                next_in(callees, callee).map(|other| (Change::Callee, vec![(first, other)]))
            }
            (Op::ExtInst, &[set, number, ..]) if self.is_opencl(set) => {
                next_in(FUNCTIONS, ClOp(number)).map(|it| (Change::Callee, vec![(first + 1, it.0)]))
            }
            _ => None,
        };
        if let Some((change, words)) = simple {
            self.add(inst, change, words, None);
        }
        if self.function.is_some() && (op != Op::ExtInst || self.is_opencl(operands[0])) {
            self.operands(inst, first);
        }
        self.note(inst);
    }

    fn is_opencl(&self, set: u32) -> bool {
        self.index.set(Id(set)) == Some(translator::spirv::InstructionSet::OpenCl)
    }

    fn operands(&mut self, inst: Inst<'m>, first: usize) {
        let mut ids = Vec::new();
        let mut position = 0;
        self.index.for_each_operand(inst, |operand| {
            ids.extend(operand.kind.is_id().then_some((
                position,
                operand.kind,
                Id(operand.words[0]),
            )));
            position += operand.words.len();
        });
        for (position, kind, id) in ids {
            let Some(def) = self.index.def(id) else { continue };
            let Some(ty) = def.result_type().filter(|_| def.op() != Op::Function) else { continue };
            let condition = inst.operand(0).and_then(|id| self.index.def(Id(id)));
            let is_never_chosen = (inst.op(), position) == (Op::Select, 2)
                && condition.is_some_and(|it| it.op() == Op::ConstantTrue);
            if is_never_chosen || def.op() == Op::Undef {
                continue;
            }
            if def.op() == Op::Constant {
                let (change, bit) = match kind {
                    OperandKind::IdMemorySemantics => (Change::MemoryOrdering, 16),
                    _ if PARAM_SIZES.contains(&(inst.op(), position)) => (Change::ParamSize, 8),
                    _ => (Change::Constant, 1),
                };
                let mut constant = [&[ty.0], def.operands()].concat();
                constant[1] ^= bit;
                let fresh = self.index.module().bound();
                self.add(inst, change, vec![(first + position, fresh)], Some(constant));
            } else if let Some(other) = self
                .latest
                .get(&ty)
                .filter(|&&other| other != self.origin(def) && inst.op() != Op::Phi)
            {
                self.add(inst, Change::Operand, vec![(first + position, other.0)], None);
            }
        }
    }

    /// The value that a cast or an access chain starts from, and may well equal.
    fn origin(&self, mut def: Inst<'m>) -> Id {
        while matches!(def.op(), Op::Bitcast | Op::PtrAccessChain | Op::InBoundsPtrAccessChain)
            && let Some(base) = self.index.def(Id(def.operands()[0]))
        {
            def = base;
        }
        def.result().unwrap_or(Id(0))
    }

    fn note(&mut self, inst: Inst<'m>) {
        let op = inst.op();
        let is_input = |pointer: Inst<'_>| pointer.operand(0) == Some(StorageClass::Input.0);
        let is_fresh = match op {
            Op::Load => !self.index.type_of(Id(inst.operands()[0])).is_some_and(is_input),
            _ => next_in(OPCODES, op).is_some() || op == Op::FunctionCall,
        };
        if op == Op::Label {
            self.latest.clear();
        }
        self.latest.extend(inst.result_type().zip(inst.result()).filter(|_| is_fresh));
    }

    fn add(
        &mut self,
        inst: Inst<'m>,
        change: Change,
        words: Vec<(usize, u32)>,
        constant: Option<Vec<u32>>,
    ) {
        let offset = inst.offset();
        let function = self.function.clone();
        self.all.push(Mutant { change, offset, function, words, constant, splice: None });
    }
}

impl Mutant {
    pub fn apply(&self, module: &Module) -> Result<Module> {
        let mut words = module.words().to_vec();
        for &(offset, word) in &self.words {
            words[offset] = word;
        }
        if let Some([ty, value @ ..]) = self.constant.as_deref() {
            let at = module.head().last().map_or(words.len(), Inst::end);
            let first = (3 + value.len() as u32) << 16 | Op::Constant.0;
            words.splice(at..at, [&[first, *ty, module.bound()], value].concat());
            words[3] += 1;
        }
        if let Some((range, new)) = self.splice.clone() {
            words.splice(range, new);
        }
        Module::from_words(words)
    }

    /// Whether comparing the mutant with `source`, the LLVM IR of `module`, shows a difference in
    /// the right function. A mutant that is no valid module is an error.
    pub fn is_found(&self, source: &[u8], module: &Module) -> Result<bool> {
        let cx = Context::new();
        let mut reverse = ToLlvm::default();
        reverse.environment = Environment::SpirvIr;
        let source = translator::Module::parse(&cx, source, "source")?;
        let mutant = self.apply(module)?;
        let found = source.round_trip(Some(&mutant), &ToSpirv::default(), &reverse)?;
        let place = self.function.as_ref().map(|name| format!("@{name}"));
        // What a query says of a block is listed with that block's kernel.
        let is_query =
            |diff: &str| diff.contains(&format!("+  {}: Param", module.inst_at(self.offset).op()));
        let mut differences = found.differences.iter();
        Ok(differences
            .any(|it| place.as_ref().is_none_or(|place| *place == it.place) || is_query(&it.diff)))
    }
}

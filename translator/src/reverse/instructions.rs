//! Walks the bodies of functions, and sends each instruction to its subject.

use error::Result;
use ir::{Block, Builder, Function, Type, TypeKind, Value, ValueKind};
use rustc_hash::FxHashMap;
use spirv::{Id, Inst, InstructionSet, Op, Section, StorageClass};

use super::memory::Lane;
use super::values::Entity;
use super::{Reverse, at, ensure, id_of, invalid};
use crate::debug::raise::Position;

/// How far the translation of one function has come.
pub struct Body<'m, 'c> {
    /// The id of the `OpFunction`.
    pub id: u32,
    pub function: Function<'c>,
    /// The offsets of the `OpFunction`, of the next instruction and of the `OpFunctionEnd`.
    pub start: usize,
    pub next: usize,
    pub end: usize,
    /// The block that was begun last, and whether it still lacks its terminator.
    pub block: Option<Block<'c>>,
    pub is_open: bool,
    /// Each phi with its instruction. Their operands are read when the function ends.
    pub phis: Vec<(Value<'c>, Inst<'m>)>,
    /// How many edges lead from one block to another, where that may be more than one.
    pub edges: FxHashMap<(Block<'c>, Block<'c>), u32>,
    /// The pointers to lanes that have no address, being smaller than their size in an array.
    pub lanes: FxHashMap<u32, Lane<'c>>,
    /// The lifetime markers. They all go if a start was lost, or a variable might stay dead.
    pub lifetimes: Vec<Value<'c>>,
    pub has_lost_start: bool,
    /// Each loop header with its loop control.
    pub loops: Vec<(Block<'c>, &'m [u32])>,
    /// How many stand-ins wait for their definitions, and those that no longer do.
    pub unresolved: usize,
    pub stand_ins: Vec<(Value<'c>, Value<'c>)>,
    pub debug: Position<'c>,
}

impl<'c> Body<'_, 'c> {
    /// The place of whatever is in no function.
    pub fn outside(scratch: Function<'c>) -> Self {
        Self {
            id: u32::MAX,
            function: scratch,
            start: 0,
            next: 0,
            end: 0,
            block: scratch.entry(),
            is_open: false,
            phis: Vec::new(),
            edges: FxHashMap::default(),
            lanes: FxHashMap::default(),
            lifetimes: Vec::new(),
            has_lost_start: false,
            loops: Vec::new(),
            unresolved: 0,
            stand_ins: Vec::new(),
            debug: Position::default(),
        }
    }
}

/// An instruction, or the operation in an `OpSpecConstantOp`.
pub struct Step<'m, 'c> {
    pub inst: Inst<'m>,
    pub op: Op,
    /// The result, or 0.
    pub id: u32,
    /// The result's type, or void.
    pub ty: Type<'c>,
    pub args: &'m [u32],
}

impl Step<'_, '_> {
    pub fn is_constant(&self) -> bool {
        self.inst.op().section() == Section::Global
    }

    /// The id of the result's type, or 0.
    pub fn type_id(&self) -> u32 {
        self.inst.result_type().map_or(0, |ty| ty.0)
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Translates the functions that were reached. A body waits while those that it reaches are
    /// translated, which gives the order of a recursive walk without its depth.
    pub(super) fn define_reached(&mut self) -> Result<()> {
        let mut waiting = Vec::new();
        loop {
            if !self.reached.is_empty() {
                let reached = std::mem::take(&mut self.reached);
                for position in reached.into_iter().rev() {
                    let body = self.new_body(position);
                    waiting.push(std::mem::replace(&mut self.body, body));
                }
            } else if self.body.next == self.body.end {
                let Some(body) = waiting.pop() else { return Ok(()) };
                self.body = body;
            }
            self.resume().map_err(|error| error.in_function(self.body.function.name()))?;
        }
    }

    fn new_body(&mut self, position: usize) -> Body<'m, 'c> {
        let (source, function) =
            (&self.outline.functions[position], self.functions[position].function);
        let (id, start) = (id_of(source.inst), source.inst.offset());
        for (&param, value) in source.params.iter().zip(function.params()) {
            self.entities[param as usize] = Entity::Value { value, owner: id };
        }
        Body { id, start, next: start, end: source.end, ..Body::outside(function) }
    }

    /// Goes on with the current body, until it ends or reaches another function.
    fn resume(&mut self) -> Result<()> {
        let module = self.index.module();
        if let Some(block) = self.body.block {
            self.builder.go_to_end(block);
            self.enter_debug_block(false);
        }
        if self.body.next == self.body.end {
            return Ok(());
        }
        while self.body.next < self.body.end {
            let inst = module.inst_at(self.body.next);
            self.body.next = inst.end();
            self.instruction(inst).map_err(|error| at(inst, error))?;
            if !self.reached.is_empty() && self.body.next < self.body.end {
                return Ok(());
            }
        }
        self.end_body()
    }

    fn end_body(&mut self) -> Result<()> {
        ensure(!self.body.is_open, "the last block has no terminator")?;
        self.complete_phis()?;
        ensure(self.body.unresolved == 0, "an operand is an instruction that gives no value")?;
        self.body.stand_ins.iter().for_each(|&(stand_in, value)| stand_in.replace_uses(value));
        let is_cyclic = self.body.stand_ins.iter().any(|(stand_in, _)| stand_in.is_used());
        ensure(!is_cyclic, "a result must not be defined as itself")?;
        if self.body.has_lost_start {
            self.body.lifetimes.drain(..).for_each(Value::erase);
        }
        self.add_loop_metadata()?;
        self.builder.set_location(None);
        self.body.stand_ins.iter().for_each(|(stand_in, _)| stand_in.erase());
        Ok(())
    }

    /// Whether an instruction is one of `OpenCL.std`.
    pub(super) fn is_opencl(&self, inst: Inst<'m>) -> bool {
        let set = || self.index.set(Id(inst.operand(0)?));
        inst.op() == Op::ExtInst && set() == Some(InstructionSet::OpenCl)
    }

    #[inline]
    pub(super) fn step(&mut self, inst: Inst<'m>) -> Result<Step<'m, 'c>> {
        let form = inst.op().grammar().map(|form| (form.has_result_type, form.has_result));
        let (ty, id, args) = match (form, inst.words()) {
            (Some((true, true)), [ty, id, args @ ..]) => (self.ty(*ty)?, *id, args),
            (_, _) => (self.void, 0, inst.operands()),
        };
        Ok(Step { inst, op: inst.op(), id, ty, args })
    }

    fn instruction(&mut self, inst: Inst<'m>) -> Result<()> {
        match inst.op() {
            Op::Function if inst.offset() == self.body.start => {
                self.begin_debug_function();
                return Ok(());
            }
            Op::Function => return Err(invalid("a function must end before the next begins")),
            Op::FunctionParameter => {
                return ensure(self.body.block.is_none(), "parameters must come before any block");
            }
            Op::Label => return self.begin_block(id_of(inst)),
            Op::Line | Op::NoLine => {
                self.debug_instruction(inst);
                return Ok(());
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if !self.is_opencl(inst) => {
                let set = inst.operand(0).and_then(|set| self.index.set(Id(set)));
                ensure(set.is_some(), "the first operand must be an instruction set")?;
                self.debug_instruction(inst);
                return Ok(());
            }
            Op::Nop | Op::SelectionMerge | Op::CompositeConstructContinuedINTEL => return Ok(()),
            Op::Variable | Op::UntypedVariableKHR
                if inst.operand(0) == Some(StorageClass::Function.0) => {}
            Op::ExtInst => {}
            // Whatever belongs outside functions is made at its first use.
            op if op.section() != Section::Function => return Ok(()),
            _ => {}
        }
        ensure(self.body.is_open, "this instruction must be in a block")?;
        let step = self.step(inst)?;
        let value = match self.operation(&step)? {
            Some(value) => Some(value),
            None => self.statement(&step)?,
        };
        match value.filter(|_| step.id != 0) {
            Some(call) if step.ty == self.void && call.ty() == self.void => {
                self.decorate(&step, call).map(drop)
            }
            Some(value) => self.record(&step, value),
            None => Ok(()),
        }
    }

    /// The value of an instruction that a constant may be made of too, or `None` for any other.
    pub(super) fn operation(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let is_opaque = step.ty.kind() == TypeKind::Target && !step.is_constant();
        Ok(Some(match step.op {
            Op::AccessChain
            | Op::InBoundsAccessChain
            | Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR => self.access_chain(step)?,
            Op::Select => self.select(step)?,
            Op::CompositeExtract => self.extract(step)?,
            Op::Bitcast => self.bitcast(step)?,
            Op::ConvertFToU
            | Op::ConvertFToS
            | Op::ConvertSToF
            | Op::ConvertUToF
            | Op::UConvert
            | Op::SConvert
            | Op::FConvert => self.convert(step)?,
            Op::ConvertPtrToU
            | Op::ConvertUToPtr
            | Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::PtrCastToCrossWorkgroupINTEL
            | Op::CrossWorkgroupCastToPtrINTEL => self.convert_pointer(step)?,
            // The rest are calls if they give a cooperative matrix.
            _ if is_opaque => return Ok(None),
            Op::CompositeInsert => self.insert(step)?,
            Op::CompositeConstruct => self.construct(step)?,
            Op::VectorShuffle => self.shuffle(step)?,
            Op::VectorTimesScalar
            | Op::MatrixTimesScalar
            | Op::VectorTimesMatrix
            | Op::MatrixTimesVector
            | Op::MatrixTimesMatrix
            | Op::OuterProduct
            | Op::Transpose => self.linear_algebra(step)?,
            _ => return self.arithmetic(step),
        }))
    }

    /// Any other instruction, and its value if it has one.
    fn statement(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        Ok(Some(match step.op {
            Op::Load => self.load(step)?,
            Op::Store => self.store(step)?,
            Op::Variable
            | Op::UntypedVariableKHR
            | Op::VariableLengthArrayINTEL
            | Op::UntypedVariableLengthArrayINTEL => self.variable(step)?,
            Op::CopyMemory | Op::CopyMemorySized => self.copy_memory(step)?,
            Op::LifetimeStart | Op::LifetimeStop => return self.lifetime(step),
            Op::MaskedGatherINTEL | Op::MaskedScatterINTEL => self.gather_or_scatter(step)?,
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => self.compare_pointers(step)?,
            Op::SizeOf => self.size_of(step)?,
            Op::Phi => self.phi(step)?,
            Op::LoopMerge | Op::LoopControlINTEL => {
                self.note_loop(step);
                return Ok(None);
            }
            Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Return
            | Op::ReturnValue
            | Op::Unreachable => self.terminator(step)?,
            Op::CopyObject | Op::CopyLogical => self.copy(step)?,
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => self.dynamic_lane(step)?,
            Op::FunctionCall => self.direct_call(step)?,
            Op::FunctionPointerCallINTEL => self.indirect_call(step)?,
            Op::AsmCallINTEL => self.assembly_call(step)?,
            Op::IAddCarry | Op::ISubBorrow => self.with_carry(step)?,
            Op::BitReverse
            | Op::FmaKHR
            | Op::AssumeTrueKHR
            | Op::ExpectKHR
            | Op::ArithmeticFenceEXT
            | Op::SaveMemoryINTEL
            | Op::RestoreMemoryINTEL => self.intrinsic_instruction(step)?,
            Op::FPGARegINTEL => self.fpga_register(step)?,
            Op::ClampConvertFToFINTEL
            | Op::ClampConvertFToSINTEL
            | Op::StochasticRoundFToFINTEL
            | Op::ClampStochasticRoundFToFINTEL
            | Op::ClampStochasticRoundFToSINTEL => match self.small_conversion(step)? {
                Some(value) => value,
                None => self.builtin(step)?,
            },
            Op::Image => self.image(step)?,
            _ => self.builtin(step)?,
        }))
    }

    /// Builds what stays an instruction in a function, even if its operands are constants.
    #[inline]
    pub(super) fn unfolded(
        &self,
        step: &Step<'m, 'c>,
        build: impl FnOnce(&Builder<'c>) -> Value<'c>,
    ) -> Value<'c> {
        self.builder.set_folding(step.is_constant());
        let value = build(&self.builder);
        self.builder.set_folding(true);
        value
    }

    /// Checks that a value has the type that its instruction declares.
    pub(super) fn fit(&self, step: &Step<'m, 'c>, value: Value<'c>) -> Result<Value<'c>> {
        match value.ty() {
            ty if ty == step.ty => Ok(value),
            // Producers are loose about the storage class of pointers to functions.
            ty if ty.is_pointer() && step.ty.is_pointer() => {
                Ok(self.builder.to_space(value, step.ty.space().unwrap_or_default()))
            }
            _ => Err(invalid("the result type does not suit the operands")),
        }
    }

    /// Gives a result its name and its decorations.
    fn record(&mut self, step: &Step<'m, 'c>, mut value: Value<'c>) -> Result<()> {
        if !self.body.lanes.is_empty() && self.body.lanes.contains_key(&step.id) {
            return Ok(());
        }
        let mut is_literal = false;
        if value.ty() != step.ty {
            is_literal = value.ty().is_literal_struct() && value.ty().fields().eq(step.ty.fields());
            if !is_literal {
                value = self.fit(step, value)?;
            } else if matches!(self.entity(step.id), Entity::Forward { .. }) {
                (value, is_literal) = (self.copy_members(value, step.ty)?, false);
            }
        }
        if value.kind() != ValueKind::Instruction {
            self.weigh(value)?;
        } else if !step.args.iter().take(2).any(|&id| self.known(id) == Some(value)) {
            self.name(step.id, value);
            value = self.decorate(step, value)?;
        }
        if is_literal {
            self.entities[step.id as usize] = Entity::Literal { value, owner: self.body.id };
            return Ok(());
        }
        self.define(step.id, value)
    }
}

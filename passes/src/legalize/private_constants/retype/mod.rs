//! Carries out a plan that takes constants and pointers out of address space 0.
//!
//! The module is invalid in between: first values get their new types, then operands are made to
//! fit them, and last the functions and variables whose types changed are replaced.

mod calls;
mod constants;

use error::Result;
use ir::{Builder, Function, Global, Opcode, Type, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::expand_constant_expressions;
use crate::legalize::legalizer::Legalizer;
use crate::variables::twin;

/// What moves where. No instruction may have a constant expression as an operand.
pub struct Plan<'c> {
    pub constants: Vec<Global<'c>>,
    /// The address space of the constants.
    pub home: u32,
    /// The address space of the pointers.
    pub space: u32,
    /// The parameters and instructions whose pointers move, but for the address of an access. A
    /// function stands for its result, and a variable for its contents.
    pub values: FxHashSet<Value<'c>>,
}

pub fn is_private_pointer(ty: Type<'_>) -> bool {
    ty.is_pointer() && ty.space() == Some(space::PRIVATE)
}

pub fn apply<'c>(legalizer: &Legalizer<'_, 'c>, plan: &Plan<'c>) -> Result<()> {
    let module = legalizer.module;
    let functions: Vec<_> = module.functions().collect();
    let globals: Vec<_> = module.globals().collect();
    let instructions: Vec<_> = functions.iter().flat_map(|it| it.instructions()).collect();
    let mut retyper = Retyper {
        legalizer,
        plan,
        retyped: FxHashSet::default(),
        types: FxHashMap::default(),
        constants: FxHashMap::default(),
        variables: FxHashMap::default(),
    };
    retyper.remake_variables(&globals);
    let params = functions.iter().flat_map(|function| function.params());
    for value in params.chain(instructions.iter().copied()) {
        let ty = retyper.planned_type(value, value.ty());
        if ty != value.ty() {
            value.set_type(ty);
            retyper.retyped.insert(value);
        }
    }

    // Erasing an instruction would free its address for one that the plan knows nothing of.
    let mut replacements = Vec::new();
    for instruction in instructions {
        replacements.extend(retyper.fit_operands(instruction)?.map(|new| (instruction, new)));
    }
    for &(old, new) in &replacements {
        // The operand of a cast may have been replaced since.
        let is_cast = old.is(Opcode::AddrSpaceCast);
        old.replace(if is_cast { old.operand(0) } else { new });
    }
    for function in functions {
        retyper.remake_function(function);
    }
    retyper.erase_old_variables(&globals);
    if !legalizer.options.keeps_constant_expressions {
        expand_constant_expressions(module);
    }
    Ok(())
}

struct Retyper<'a, 'c> {
    legalizer: &'a Legalizer<'a, 'c>,
    plan: &'a Plan<'c>,
    /// The parameters and instructions whose type has changed.
    retyped: FxHashSet<Value<'c>>,
    /// Each type and each constant so far, with all its pointers moved.
    types: FxHashMap<Type<'c>, Type<'c>>,
    constants: FxHashMap<Value<'c>, Value<'c>>,
    /// What takes the place of each variable whose address space or type changes.
    variables: FxHashMap<Value<'c>, Global<'c>>,
}

impl<'c> Retyper<'_, 'c> {
    fn moves(&self, value: Value<'c>) -> bool {
        self.plan.values.contains(&value)
    }

    /// What becomes of `ty`, which is the type of `owner`, of its result or of its contents.
    fn planned_type(&mut self, owner: Value<'c>, ty: Type<'c>) -> Type<'c> {
        if self.moves(owner) { self.moved_type(ty) } else { ty }
    }

    fn remake_variables(&mut self, globals: &[Global<'c>]) {
        let moving: FxHashSet<_> = self.plan.constants.iter().collect();
        for old in globals {
            let ty = self.planned_type(**old, old.value_type());
            let space = if moving.contains(old) { self.plan.home } else { old.space() };
            if ty != old.value_type() || space != old.space() {
                self.variables.insert(**old, twin(self.legalizer.module, *old, ty, space));
            }
        }
        for &old in globals {
            if let Some(contents) = old.initializer().filter(|_| self.moves(*old)) {
                let contents = self.moved_constant(contents);
                self.variables.get(&*old).unwrap_or(&old).set_initializer(contents);
            }
        }
    }

    fn erase_old_variables(&self, globals: &[Global<'c>]) {
        let pairs = || globals.iter().filter_map(|old| Some((old, self.variables.get(&**old)?)));
        // Without this, each replacement below would remake every old table that holds the address.
        for (old, _) in pairs() {
            old.set_initializer(old.value_type().undef());
        }
        for (old, new) in pairs() {
            old.drop_dead_users();
            // Annotations and `llvm.used` still name it.
            old.replace_uses(Builder::new(old.cx()).to_space(**new, old.space()));
            new.take_name(**old);
            old.erase();
        }
    }

    fn remake_function(&mut self, old: Function<'c>) {
        let params: Vec<_> = old.params().map(Value::ty).collect();
        let result = self.planned_type(*old, old.result_type());
        let signature = result.function(&params, old.value_type().is_variadic());
        if signature == old.value_type() {
            return;
        }
        let space = old.ty().space().unwrap_or_default();
        let new = self.legalizer.module.add_function_in(space, "", signature);
        new.copy_properties(*old);
        new.move_before(Some(old));
        new.take_name(*old);
        new.take_body(old);
        for (old_param, new_param) in old.params().zip(new.params()) {
            new_param.take_name(old_param);
            old_param.replace_uses(new_param);
        }
        old.replace_uses(*new);
        old.erase();
    }

    /// Returns what is to replace the instruction, if it cannot stay.
    fn fit_operands(&mut self, it: Value<'c>) -> Result<Option<Value<'c>>> {
        use Opcode::*;
        let address_index = match it.opcode() {
            Some(Call) => return self.fit_call(it),
            Some(Phi) if self.moves(it) => {
                self.fit_phi(it);
                return Ok(None);
            }
            Some(Load | AtomicRMW | AtomicCmpXchg | AddrSpaceCast) => Some(0),
            Some(Store) => Some(1),
            _ => None,
        };
        for (index, operand) in (0..).zip(it.operands()) {
            let fitted = if address_index == Some(index) || !self.moves(it) {
                self.address(operand)
            } else {
                self.moved(operand, it)
            };
            if fitted != operand {
                it.set_operand(index, fitted);
            }
        }
        Ok((it.is(AddrSpaceCast) && it.operand(0).ty() == it.ty()).then(|| it.operand(0)))
    }

    /// An operand that may be in any address space.
    fn address(&self, pointer: Value<'c>) -> Value<'c> {
        self.variables.get(&pointer).map_or(pointer, |new| **new)
    }

    /// An operand with all its pointers in the plan's space. A cast goes in front of `user`.
    fn moved(&mut self, value: Value<'c>, user: Value<'c>) -> Value<'c> {
        if value.is_constant() {
            self.moved_constant(value)
        } else if is_private_pointer(value.ty()) {
            Builder::before(user).to_space(value, self.plan.space)
        } else {
            value
        }
    }

    fn fit_phi(&mut self, phi: Value<'c>) {
        // A phi must have one value for each block, however many edges come from it.
        let mut of_block = FxHashMap::default();
        for (index, (value, block)) in (0..).zip(phi.incoming()) {
            let end = block.terminator().expect("the block leads to the phi");
            phi.set_operand(
                index,
                *of_block.entry(block).or_insert_with(|| self.moved(value, end)),
            );
        }
    }
}

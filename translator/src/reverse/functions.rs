//! Functions: their declarations, and their order in the module, which is that of first use.

use error::Result;
use ir::{Convention, Function, Linkage, Type, TypeKind, space};
use spirv::{Id, LinkageType, Op};

use super::globals::linkage;
use super::helpers::Helper;
use super::outline::SourceFunction;
use super::values::Entity;
use super::{Reverse, at, ensure, first_ids, ids, invalid};
use crate::tables::metadata::{self, Holds};

/// What the `OpFunction`s have become. A *position* is an index into `Outline::functions`.
#[derive(Default)]
pub struct Functions<'c> {
    /// By position.
    declared: Vec<Declared<'c>>,
    /// The functions that have had their first use and wait for their bodies, with their positions.
    reached: Vec<(usize, Function<'c>)>,
}

/// The counterpart of an `OpFunction`.
#[derive(Clone, Copy)]
struct Declared<'c> {
    function: Function<'c>,
    role: Role,
    /// The position of the `OpFunction` that makes it a kernel: its own, or its wrapper's.
    kernel: Option<usize>,
    /// Whether it has had its first use.
    is_reached: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The LLVM function is made for this `OpFunction`.
    Own,
    /// A kernel that only calls a function of its name. That function becomes the kernel.
    Wrapper,
    /// An import of an intrinsic, or of what another `OpFunction` declares.
    Import,
    /// The body spells out an intrinsic, which takes its place.
    Helper(Helper),
}

/// A kernel, with the `OpFunction`s that describe it.
pub struct Kernel<'m, 'c> {
    pub function: Function<'c>,
    /// The one that the `OpEntryPoint` names.
    pub entry: &'m SourceFunction<'m>,
    /// The one that has the code. It is `entry`, unless that is a wrapper.
    pub definition: &'m SourceFunction<'m>,
}

impl<'c> Functions<'c> {
    /// The function at a position. This does not count as a use.
    pub fn get(&self, position: usize) -> Option<Function<'c>> {
        Some(self.declared.get(position)?.function)
    }

    #[inline]
    pub fn has_reached(&self) -> bool {
        !self.reached.is_empty()
    }

    pub fn take_reached(&mut self) -> Vec<(usize, Function<'c>)> {
        std::mem::take(&mut self.reached)
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Every function gets its name before any built-in is declared, and its place at first use.
    pub(super) fn declare_functions(&mut self) -> Result<()> {
        let sources = &self.outline.functions;
        for (position, source) in sources.iter().enumerate() {
            self.values.set(source.id, Entity::Function(position));
        }
        for (position, source) in sources.iter().enumerate() {
            let (function, role) =
                self.declare_function(position).map_err(|error| at(source.inst, error))?;
            let is_kernel = role == Role::Own && self.outline.entry_point(source.id).is_some();
            let kernel = is_kernel.then_some(position);
            // A wrapper leaves the place of its function to the callee.
            let is_reached = role == Role::Wrapper;
            self.functions.declared.push(Declared { function, role, kernel, is_reached });
        }
        Ok(())
    }

    fn declare_function(&mut self, position: usize) -> Result<(Function<'c>, Role)> {
        let source = &self.outline.functions[position];
        let signature = self.signature_of(source)?;
        let entry_point = self.outline.entry_point(source.id);
        let (name, kind) = match entry_point {
            Some(entry_point) => (entry_point.names[0].clone(), Some(LinkageType::Export)),
            None => self.outline.symbol(source.id),
        };
        if entry_point.is_some() {
            if let Some(callee) = self.wrapped_function(source, &name, signature) {
                self.values.set(source.id, Entity::Function(callee));
                let callee = &mut self.functions.declared[callee];
                callee.function.set_linkage(Linkage::External);
                callee.kernel = Some(position);
                return Ok((callee.function, Role::Wrapper));
            }
        } else if let Some((intrinsic, helper)) = self.raise_helper(source, &name, signature) {
            return Ok((intrinsic, Role::Helper(helper)));
        }
        if !source.has_body
            && let Some(function) = self.imported_function(&name, signature)
        {
            return Ok((function, Role::Import));
        }
        let is_addressed = self.outline.addressed.contains(&source.id);
        let space = if is_addressed { self.function_space() } else { space::PRIVATE };
        let function = self.module.add_function_in(space, "", signature);
        function.set_linkage(linkage(kind, source.has_body));
        // LLVM keeps these names for its intrinsics, and a local function's name has no meaning.
        let is_reserved = name.starts_with("llvm.") && function.linkage().is_local();
        let name = if is_reserved { format!("_{name}") } else { name };
        passes::claim_name(self.module, *function, &name);
        Ok((function, Role::Own))
    }

    fn signature_of(&mut self, source: &SourceFunction<'m>) -> Result<Type<'c>> {
        let [_control, ty] = first_ids(source.inst.operands())?;
        let signature = self.ty(ty)?;
        ensure(signature.kind() == TypeKind::Function, "the last operand must be a function type")?;
        let mut params = Vec::with_capacity(source.params.len());
        for &param in &source.params {
            params.push(self.result_type(self.def(param)?)?);
        }
        // Some producers leave out the parameters of an import.
        let is_bare = params.is_empty() && !source.has_body;
        let is_matched = params == signature.params();
        ensure(is_matched || is_bare, "the parameters must be those of the function's type")?;
        Ok(signature)
    }

    /// The position of the earlier function of a kernel's name, if the kernel only calls it.
    fn wrapped_function(
        &self,
        kernel: &SourceFunction<'m>,
        name: &str,
        signature: Type<'c>,
    ) -> Option<usize> {
        let namesake = self.module.function(name)?;
        let mut code = self.index.module().instructions_from(kernel.inst.end()).filter(|&inst| {
            !self.has_no_effect(inst) && !matches!(inst.op(), Op::FunctionParameter | Op::Label)
        });
        let call = code.next().filter(|inst| inst.op() == Op::FunctionCall)?;
        let returns = code.next()?.op() == Op::Return;
        let (&callee, args) = call.operands().split_first()?;
        let Entity::Function(position) = self.values.get(Id(callee)) else { return None };
        let callee = self.functions.declared.get(position)?;
        let is_wrapper = returns
            && ids(args).eq(kernel.params.iter().copied())
            && callee.function == namesake
            && namesake.value_type() == signature
            && callee.kernel.is_none()
            && callee.role == Role::Own
            && self.outline.functions[position].has_body;
        is_wrapper.then_some(position)
    }

    /// The intrinsic that an import names, or the module's earlier function of that name and type.
    fn imported_function(&self, name: &str, signature: Type<'c>) -> Option<Function<'c>> {
        if name.starts_with("llvm.")
            && let Some(intrinsic) = self.declare_intrinsic(name, signature)
        {
            return Some(intrinsic);
        }
        let earlier = self.module.function(name)?;
        (earlier.value_type() == signature && !earlier.linkage().is_local()).then_some(earlier)
    }

    /// Translates all bodies, first those of the functions whose address is taken.
    pub(super) fn define_functions(&mut self) -> Result<()> {
        self.define_reached()?;
        for &id in &self.outline.addressed {
            self.function(id)?;
            self.define_reached()?;
        }
        for position in 0..self.functions.declared.len() {
            self.reach(position)?;
            self.define_reached()?;
        }
        Ok(())
    }

    /// The function that an operand names.
    pub(super) fn function(&mut self, id: Id) -> Result<Function<'c>> {
        match self.values.get(id) {
            Entity::Function(position) => self.reach(position),
            _ => Err(invalid(format!("{id} must be a function"))),
        }
    }

    /// The helper that an operand names, if an intrinsic has taken its place.
    pub(super) fn helper(&self, id: Id) -> Option<Helper> {
        let Entity::Function(position) = self.values.get(id) else { return None };
        match self.functions.declared.get(position)?.role {
            Role::Helper(helper) => Some(helper),
            _ => None,
        }
    }

    /// The kernels, in the module's order.
    pub(super) fn kernels(&self) -> Vec<Kernel<'m, 'c>> {
        let sources = &self.outline.functions;
        let mut kernels = Vec::new();
        for (declared, definition) in self.functions.declared.iter().zip(sources) {
            if let Some(position) = declared.kernel {
                let entry = &sources[position];
                kernels.push(Kernel { function: declared.function, entry, definition });
            }
        }
        kernels
    }

    /// Records a use of a function. The first gives it its place, its attributes and soon its body.
    pub(super) fn reach(&mut self, position: usize) -> Result<Function<'c>> {
        let Some(declared) = self.functions.declared.get_mut(position) else {
            return Err(invalid("a type must not depend on a function"));
        };
        let function = declared.function;
        if declared.is_reached {
            return Ok(function);
        }
        declared.is_reached = true;
        function.move_before(None);
        if declared.role == Role::Own {
            let source = &self.outline.functions[position];
            self.nested(|this| this.describe_function(position))
                .map_err(|error| at(source.inst, error).in_function(function.name()))?;
            if source.has_body {
                self.functions.reached.push((position, function));
            }
        }
        Ok(function)
    }

    /// Gives a function its convention, its attributes, its metadata and its parameters' names.
    fn describe_function(&mut self, position: usize) -> Result<()> {
        let Declared { function, kernel, .. } = self.functions.declared[position];
        let sources = &self.outline.functions;
        let source = &sources[position];
        let wrapper = kernel.filter(|&kernel| kernel != position).map(|kernel| &sources[kernel]);
        let convention =
            if kernel.is_some() { Convention::SpirKernel } else { Convention::SpirFunc };
        function.set_convention(convention);
        self.add_function_attributes(function, source, wrapper)?;
        for source in wrapper.into_iter().chain([source]) {
            for (&id, param) in source.params.iter().zip(function.params()) {
                self.name(id, param);
            }
        }
        if kernel.is_none() && self.needs_parameter_decorations(&source.params) {
            self.list_parameter_decorations(function, &source.params)?;
        }
        self.add_function_metadata(source.id, function);
        self.annotate_global(source.id, *function);
        self.list_other_decorations(self.outline.decorations(source.id).iter(), *function)
    }

    fn add_function_metadata(&self, id: Id, function: Function<'c>) {
        let decorations = self.outline.decorations(id);
        let attach =
            |name, operands: &[u32]| function.set_metadata(name, self.cx.int_node(operands));
        for &(decoration, name, holds) in metadata::FUNCTION {
            let Some(operands) = decorations.find(decoration) else { continue };
            match (holds, operands) {
                (Holds::Presence, _) => attach(name, &[1]),
                (Holds::FirstOperand(second_name), &[first, second, ..]) => {
                    attach(name, &[first]);
                    if second != 0 {
                        attach(second_name, &[second]);
                    }
                }
                _ => attach(name, operands),
            }
        }
    }
}

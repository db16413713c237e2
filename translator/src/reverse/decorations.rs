//! Decorations as flags, attributes and metadata.

use error::Result;
use ir::{Function, Metadata, Opcode, Slot, Value};
use spirv::{Decoration, Id, Op, OperandKind, Section};

use super::instructions::Step;
use super::outline::{Decorated, Decorations};
use super::values::Entity;
use super::{Reverse, ensure, first_ids, ids};
use crate::tables::metadata::needs_listing;
use crate::tables::{attributes, metadata, text};

impl<'m, 'c> Reverse<'m, 'c> {
    /// A decoration with its first operand. `AlignmentId %eight` gives `Alignment 8`.
    pub(super) fn literal_form(
        &mut self,
        (decoration, operands): Decorated<'m>,
    ) -> Result<(Decoration, Option<u32>)> {
        let literal = match decoration {
            Decoration::AlignmentId => Decoration::Alignment,
            Decoration::MaxByteOffsetId => Decoration::MaxByteOffset,
            _ => return Ok((decoration, operands.first().copied())),
        };
        let [constant] = first_ids(operands)?;
        // Only a hint can do without its number.
        if decoration == Decoration::MaxByteOffsetId && self.is_kept(constant) {
            return Ok((decoration, None));
        }
        Ok((literal, self.number(constant)?.try_into().ok()))
    }

    /// The alignment that the decorations of a pointer state.
    pub(super) fn alignment(&mut self, decorations: Decorations<'m>) -> Result<Option<u32>> {
        for decorated in decorations.iter() {
            if let (Decoration::Alignment, Some(bytes)) = self.literal_form(decorated)? {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    /// Applies a result's decorations to its instruction, and gives the value for later uses.
    #[inline]
    pub(super) fn decorate(&mut self, step: &Step<'m, 'c>, value: Value<'c>) -> Result<Value<'c>> {
        if step.decorations.is_empty() && self.fast_math_defaults.is_empty() {
            return Ok(value);
        }
        self.apply_fast_math(step, value);
        let mut is_annotated = false;
        for (decoration, operands) in step.decorations.iter() {
            match (decoration, operands) {
                (Decoration::Alignment, _) => {}
                (Decoration::NoSignedWrap, _) => {
                    value.set_wrap_flags(true, value.has_nuw());
                }
                (Decoration::NoUnsignedWrap, _) => {
                    value.set_wrap_flags(value.has_nsw(), true);
                }
                (Decoration::FPMaxErrorDecorationINTEL, &[bits, ..]) => {
                    self.set_max_error(value, f32::from_bits(bits));
                }
                (Decoration::AliasScopeINTEL | Decoration::NoAliasINTEL, &[list, ..]) => {
                    let node = self.alias_scope_list(Id(list))?;
                    for (name, row_decoration, _) in metadata::ALIASING {
                        if row_decoration == decoration {
                            value.set_metadata(name, node);
                        }
                    }
                }
                _ => is_annotated |= text::is_printed(decoration),
            }
        }
        if self.is_spirv_ir() {
            self.list_decorations(step.decorations, value)?;
        } else {
            let is_in_name = |it| it == Decoration::FPRoundingMode && step.op.names_rounding_mode();
            self.list_other_decorations(
                step.decorations.iter().filter(|it| !is_in_name(it.0)),
                value,
            )?;
        }
        if is_annotated && value.ty().is_pointer() {
            return self.annotate_pointer(step.decorations, value);
        }
        Ok(value)
    }

    fn set_max_error(&self, value: Value<'c>, error: f32) {
        // Compatibility: the Khronos test IntelFPMaxErrorFPMath.ll looks for six decimals. A value
        // that those would change gets as many as it needs.
        let mut text = format!("{error:.6}");
        if text.parse() != Ok(error) {
            text = error.to_string();
        }
        if value.is(Opcode::Call) {
            value.add_attribute(
                Slot::Function,
                self.cx.string_attribute(attributes::MAX_ERROR, &text),
            );
        } else {
            value.set_metadata(
                attributes::MAX_ERROR,
                self.cx.node(&[self.cx.metadata_string(&text)]),
            );
        }
    }

    /// The node for `!alias.scope` or `!noalias`.
    pub(super) fn alias_scope_list(&mut self, id: Id) -> Result<Metadata<'c>> {
        self.alias_node(id, Op::AliasScopeListDeclINTEL)
    }

    /// The node for an alias domain, a scope or a list of scopes, whichever `op` declares.
    fn alias_node(&mut self, id: Id, op: Op) -> Result<Metadata<'c>> {
        let def = self.def(id)?;
        ensure(def.op() == op, "an alias list must hold scopes, and a scope name a domain")?;
        if let Entity::Metadata(node) = self.values.get(id) {
            return Ok(node);
        }
        let node = match op {
            Op::AliasDomainDeclINTEL => self.cx.self_node(&[]),
            Op::AliasScopeDeclINTEL => {
                let [domain] = first_ids(def.operands())?;
                let domain = self.alias_node(domain, Op::AliasDomainDeclINTEL)?;
                self.cx.self_node(&[domain])
            }
            _ => {
                let mut scopes = Vec::new();
                for scope in ids(def.operands()) {
                    scopes.push(self.alias_node(scope, Op::AliasScopeDeclINTEL)?);
                }
                self.cx.node(&scopes)
            }
        };
        self.values.set(id, Entity::Metadata(node));
        Ok(node)
    }

    /// Lists the decorations that LLVM has no word for; in SPIR-V friendly IR, all of them.
    pub(super) fn list_decorations(
        &mut self,
        decorations: Decorations<'m>,
        value: Value<'c>,
    ) -> Result<()> {
        if self.is_spirv_ir() {
            self.list_some_decorations(decorations, value, |_| true)
        } else {
            self.list_other_decorations(decorations.iter(), value)
        }
    }

    /// Attaches `!spirv.Decorations`, unless it would be empty.
    pub(super) fn list_some_decorations(
        &mut self,
        decorations: Decorations<'m>,
        value: Value<'c>,
        is_listed: impl Fn(Decoration) -> bool,
    ) -> Result<()> {
        let list = self.decoration_list(decorations.iter().filter(|&(it, _)| is_listed(it)))?;
        if list.operand_count() > 0 {
            value.set_metadata(metadata::DECORATIONS, list);
        }
        Ok(())
    }

    /// Lists what LLVM has no word for, in a place where only a translation to SPIR-V looks.
    ///
    /// Compatibility: the Khronos tests rounding_supported.ll and preserve-gv-attributes.ll want no
    /// `!spirv.Decorations` in OpenCL's environments, and no attachment at all on a variable.
    pub(super) fn list_other_decorations(
        &mut self,
        decorations: impl Iterator<Item = Decorated<'m>>,
        value: Value<'c>,
    ) -> Result<()> {
        let mut others = decorations.filter(|&(it, _)| needs_listing(it)).peekable();
        if others.peek().is_none() {
            return Ok(());
        }
        let list = self.decoration_list(others)?;
        if value.is_instruction() {
            value.set_metadata(metadata::OTHER_DECORATIONS, list);
        } else {
            let entry = self.cx.node(&[value.to_metadata(), list]);
            self.module.add_named_metadata(metadata::OTHER_DECORATIONS, &[entry]);
        }
        Ok(())
    }

    /// Whether a function that is no OpenCL kernel lists the decorations of its parameters.
    pub(super) fn needs_parameter_decorations(&self, params: &[Id]) -> bool {
        let mut all = params.iter().flat_map(|&id| self.outline.decorations(id).iter());
        all.any(|(decoration, _)| self.is_spirv_ir() || needs_listing(decoration))
    }

    pub(super) fn list_parameter_decorations(
        &mut self,
        function: Function<'c>,
        params: &[Id],
    ) -> Result<()> {
        let mut lists = Vec::with_capacity(params.len());
        for &param in params {
            lists.push(self.decoration_list(self.outline.decorations(param).iter())?);
        }
        function.set_metadata(metadata::PARAMETER_DECORATIONS, self.cx.node(&lists));
        Ok(())
    }

    /// Decorations as metadata, sorted by number. Those that name an id which is no integer
    /// constant are left out.
    fn decoration_list(
        &mut self,
        decorations: impl Iterator<Item = Decorated<'m>>,
    ) -> Result<Metadata<'c>> {
        let mut nodes = Vec::new();
        for (decoration, words) in decorations {
            let (literal, operand) = self.literal_form((decoration, words))?;
            if !literal.parameters().iter().any(|(kind, _)| kind.is_id()) {
                let words = if literal == decoration { words } else { operand.as_slice() };
                nodes.push((literal, self.decoration_node(literal, words)));
            } else if let &[operand] = words
                && self.is_integer_constant(Id(operand))
            {
                let operands = [self.cx.metadata_i32(decoration.0), self.formula(Id(operand))?];
                nodes.push((decoration, self.cx.node(&operands)));
            }
        }
        nodes.sort_by_key(|&(decoration, _)| decoration);
        let nodes: Vec<_> = nodes.into_iter().map(|(_, node)| node).collect();
        Ok(self.cx.node(&nodes))
    }

    fn is_integer_constant(&self, id: Id) -> bool {
        let is_constant =
            self.index.def(id).is_some_and(|def| def.op().section() == Section::Global);
        is_constant && self.index.type_of(id).is_some_and(|ty| ty.op() == Op::TypeInt)
    }

    /// A node such as `!{i32 44, i32 8}`, for `Alignment 8`.
    fn decoration_node(&self, decoration: Decoration, mut words: &[u32]) -> Metadata<'c> {
        let mut kinds = decoration.parameters().iter().map(|&(kind, _)| kind);
        let mut operands = vec![self.cx.metadata_i32(decoration.0)];
        while let Some(&word) = words.first() {
            if kinds.next() == Some(OperandKind::LiteralString) {
                let (text, rest) = spirv::string(words);
                operands.push(self.cx.metadata_string(&text));
                words = rest;
            } else {
                operands.push(self.cx.metadata_i32(word));
                words = &words[1..];
            }
        }
        self.cx.node(&operands)
    }
}

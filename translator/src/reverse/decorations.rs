//! Decorations as flags, attributes and metadata.

use error::Result;
use ir::{FastMath, Function, Metadata, Opcode, Slot, Value};
use spirv::{Decoration, Op, OperandKind, fp_fast_math};

use super::instructions::Step;
use super::outline::Decorated;
use super::values::Entity;
use super::{Reverse, ensure, first};
use crate::tables::{attributes, metadata, text};

impl<'m, 'c> Reverse<'m, 'c> {
    /// A decoration with its first operand, in the form that has a literal.
    pub(super) fn resolve(
        &mut self,
        (decoration, operands): Decorated<'m>,
    ) -> Result<(Decoration, Option<u32>)> {
        let literal = match decoration {
            Decoration::AlignmentId => Decoration::Alignment,
            Decoration::MaxByteOffsetId => Decoration::MaxByteOffset,
            _ => return Ok((decoration, operands.first().copied())),
        };
        Ok((literal, self.number(first::<1>(operands)?[0])?.try_into().ok()))
    }

    /// The alignment of a pointer, or 0.
    pub(super) fn alignment(&mut self, id: u32) -> Result<u32> {
        for &decorated in self.outline.decorations(id) {
            if let (Decoration::Alignment, Some(bytes)) = self.resolve(decorated)? {
                return Ok(bytes);
            }
        }
        Ok(0)
    }

    /// Applies a result's decorations to its instruction, and gives the value for later uses.
    #[inline]
    pub(super) fn decorate(&mut self, step: &Step<'m, 'c>, value: Value<'c>) -> Result<Value<'c>> {
        let decorations = self.outline.decorations(step.id);
        if decorations.is_empty() {
            return Ok(value);
        }
        let mut is_annotated = false;
        for &(decoration, operands) in decorations {
            match (decoration, operands) {
                (Decoration::Alignment, _) => {}
                (Decoration::NoSignedWrap, _) => _ = value.set_wrap_flags(true, value.has_nuw()),
                (Decoration::NoUnsignedWrap, _) => _ = value.set_wrap_flags(value.has_nsw(), true),
                (Decoration::FPFastMathMode, &[mask, ..]) => {
                    _ = value.set_fast_math(fast_math(mask))
                }
                (Decoration::FPMaxErrorDecorationINTEL, &[bits, ..]) => {
                    self.set_max_error(value, bits)
                }
                (Decoration::AliasScopeINTEL | Decoration::NoAliasINTEL, &[list, ..]) => {
                    let node = self.alias_node(list, Op::AliasScopeListDeclINTEL)?;
                    let row = metadata::ALIASING.iter().find(|row| row.1 == decoration);
                    row.into_iter().for_each(|row| value.set_metadata(row.0, node));
                }
                _ => is_annotated |= text::is_printed(decoration),
            }
        }
        self.list_decorations(step.id, value)?;
        if is_annotated && value.ty().is_pointer() {
            self.annotate_pointer(step.id, value)
        } else {
            Ok(value)
        }
    }

    fn set_max_error(&self, value: Value<'c>, bits: u32) {
        let error = f32::from_bits(bits);
        // Compatibility: six decimals, unless those lose the value.
        let text = Some(format!("{error:.6}")).filter(|text| text.parse() == Ok(error));
        let text = text.unwrap_or_else(|| error.to_string());
        match value.is(Opcode::Call) {
            true => value.add_attribute(
                Slot::Function,
                self.cx.string_attribute(attributes::MAX_ERROR, &text),
            ),
            false => value.set_metadata(
                attributes::MAX_ERROR,
                self.cx.node(&[self.cx.metadata_string(&text)]),
            ),
        }
    }

    /// The node for an alias domain, a scope or a list of scopes, whichever `op` declares.
    pub(super) fn alias_node(&mut self, id: u32, op: Op) -> Result<Metadata<'c>> {
        let def = self.def(id)?;
        ensure(def.op() == op, "an alias list must hold scopes, and a scope name a domain")?;
        if let Entity::Metadata(node) = self.entity(id) {
            return Ok(node);
        }
        let node = match op {
            Op::AliasDomainDeclINTEL => self.cx.self_node(&[]),
            Op::AliasScopeDeclINTEL => self.cx.self_node(&[
                self.alias_node(first::<1>(def.operands())?[0], Op::AliasDomainDeclINTEL)?
            ]),
            _ => {
                let scopes = def
                    .operands()
                    .iter()
                    .map(|&scope| self.alias_node(scope, Op::AliasScopeDeclINTEL));
                let scopes = scopes.collect::<Result<Vec<_>>>()?;
                self.cx.node(&scopes)
            }
        };
        self.entities[id as usize] = Entity::Metadata(node);
        Ok(node)
    }

    /// In SPIR-V friendly IR an instruction or a variable lists all its decorations.
    pub(super) fn list_decorations(&mut self, id: u32, value: Value<'c>) -> Result<()> {
        if self.is_spirv_ir() {
            let list = self.decoration_list(id)?;
            if list.operand_count() > 0 {
                value.set_metadata(metadata::DECORATIONS, list);
            }
        }
        Ok(())
    }

    /// Whether a function that is no OpenCL kernel lists them.
    pub(super) fn needs_parameter_decorations(&self, params: &[u32]) -> bool {
        self.is_spirv_ir() && params.iter().any(|&id| !self.outline.decorations(id).is_empty())
    }

    pub(super) fn list_parameter_decorations(
        &mut self,
        function: Function<'c>,
        params: &[u32],
    ) -> Result<()> {
        let lists =
            params.iter().map(|&param| self.decoration_list(param)).collect::<Result<Vec<_>>>()?;
        function.set_metadata(metadata::PARAMETER_DECORATIONS, self.cx.node(&lists));
        Ok(())
    }

    /// An id's decorations by number. Ids would mean nothing there, so those that name one are left out.
    fn decoration_list(&mut self, id: u32) -> Result<Metadata<'c>> {
        let (cx, mut nodes) = (self.cx, Vec::new());
        for &(decoration, words) in self.outline.decorations(id) {
            let (literal, operand) = self.resolve((decoration, words))?;
            let mut kinds = literal.parameters().iter().map(|parameter| parameter.0);
            if kinds.clone().any(OperandKind::is_id) {
                continue;
            }
            let mut words = if literal == decoration { words } else { operand.as_slice() };
            let mut operands = vec![cx.metadata_i32(literal.0)];
            while let [word, rest @ ..] = words {
                let (operand, rest) = match kinds.next() {
                    Some(OperandKind::LiteralString) => {
                        let (text, rest) = spirv::string(words);
                        (cx.metadata_string(&text), rest)
                    }
                    _ => (cx.metadata_i32(*word), rest),
                };
                operands.push(operand);
                words = rest;
            }
            nodes.push((literal, cx.node(&operands)));
        }
        nodes.sort_by_key(|node| node.0);
        Ok(cx.node(&nodes.into_iter().map(|node| node.1).collect::<Vec<_>>()))
    }
}

fn fast_math(mask: u32) -> FastMath {
    if mask & fp_fast_math::FAST != 0 {
        return FastMath::FAST;
    }
    let flags = attributes::FAST_MATH.iter().filter(|(bit, _)| mask & bit != 0);
    FastMath(flags.fold(0, |all, (_, flag)| all | flag.0))
}

//! Metadata nodes, and their attachment to instructions, functions and variables.

use std::borrow::Cow;
use std::ptr::null_mut;

use llvm_sys::core::*;

use crate::{Cx, Value, ValueKind, handle, raw_array, shim};

handle! {
    /// A node, a string or a wrapped value.
    Metadata(llvm_sys::LLVMOpaqueMetadata)
}

/// The name of an attachment. Attachments print in the order in which their kinds were first made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MetadataKind(u32);

impl<'c> Cx<'c> {
    pub fn metadata_kind(self, name: &str) -> MetadataKind {
        // SAFETY: the context is live, and the text comes with its length.
        MetadataKind(unsafe {
            LLVMGetMDKindIDInContext(self.raw(), name.as_ptr().cast(), name.len() as u32)
        })
    }

    pub fn metadata_kind_name(self, kind: MetadataKind) -> Cow<'c, str> {
        // SAFETY: a `MetadataKind` comes from this context, which keeps its name.
        unsafe { crate::text(|length| shim::ir_metadata_kind_name(self.raw(), kind.0, length)) }
    }

    /// The names of the kinds so far. A new context has those that LLVM itself defines.
    pub fn metadata_kind_names(self) -> Vec<Cow<'c, str>> {
        // Kinds count up from 0, so the number of a new one is how many came before it.
        let end = self.metadata_kind("end.of.kinds");
        (0..end.0).map(|kind| self.metadata_kind_name(MetadataKind(kind))).collect()
    }

    pub fn metadata_string(self, text: &str) -> Metadata<'c> {
        // SAFETY: the context is live, and the text comes with its length.
        Metadata::wrap(unsafe {
            LLVMMDStringInContext2(self.raw(), text.as_ptr().cast(), text.len())
        })
    }

    pub fn metadata_i32(self, value: u32) -> Metadata<'c> {
        self.const_i32(value).to_metadata()
    }

    pub fn node(self, operands: &[Metadata<'c>]) -> Metadata<'c> {
        // SAFETY: the array holds that many live operands.
        Metadata::wrap(unsafe {
            LLVMMDNodeInContext2(self.raw(), raw_array(operands), operands.len())
        })
    }

    /// A node of `i32` constants.
    pub fn int_node(self, values: &[u32]) -> Metadata<'c> {
        self.node(&values.iter().map(|&value| self.metadata_i32(value)).collect::<Vec<_>>())
    }

    pub fn distinct_node(self, operands: &[Metadata<'c>]) -> Metadata<'c> {
        // SAFETY: the array holds that many live operands.
        Metadata::wrap(unsafe {
            shim::ir_distinct_node(self.raw(), raw_array(operands), operands.len(), false)
        })
    }

    /// A distinct node that holds itself and then `rest`, as loops and alias scopes need.
    pub fn self_node(self, rest: &[Metadata<'c>]) -> Metadata<'c> {
        let mut operands: Vec<_> =
            [null_mut()].into_iter().chain(rest.iter().map(|m| m.raw())).collect();
        // SAFETY: the operands are live, but for the first, which the shim replaces.
        Metadata::wrap(unsafe {
            shim::ir_distinct_node(self.raw(), operands.as_mut_ptr(), operands.len(), true)
        })
    }

    /// Metadata as the argument of an intrinsic.
    pub fn metadata_argument(self, metadata: Metadata<'c>) -> Value<'c> {
        // SAFETY: the context and the metadata are live.
        Value::wrap(unsafe { LLVMMetadataAsValue(self.raw(), metadata.raw()) })
    }
}

impl<'c> Metadata<'c> {
    pub fn is_node(self) -> bool {
        // SAFETY: the metadata is live, and the shim checks its class.
        unsafe { shim::ir_metadata_is_node(self.raw()) }
    }

    /// 0 for what is not a node.
    pub fn operand_count(self) -> u32 {
        // SAFETY: the metadata is live, and the shim checks its class.
        unsafe { shim::ir_metadata_count(self.raw()) }
    }

    /// `None` for a null operand, and past the end.
    pub fn operand(self, index: u32) -> Option<Self> {
        if index >= self.operand_count() {
            return None;
        }
        // SAFETY: only a node has operands, and the index is in range.
        Self::nullable(unsafe { shim::ir_metadata_operand(self.raw(), index) })
    }

    pub fn operands(self) -> impl ExactSizeIterator<Item = Option<Self>> + Clone + use<'c> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn as_string(self) -> Option<Cow<'c, str>> {
        // SAFETY: the metadata is live, and the shim checks its class.
        let is_string = !unsafe { shim::ir_metadata_string(self.raw(), &mut 0) }.is_null();
        // SAFETY: it is a string, which the context keeps.
        is_string
            .then(|| unsafe { crate::text(|length| shim::ir_metadata_string(self.raw(), length)) })
    }

    pub fn as_value(self) -> Option<Value<'c>> {
        // SAFETY: the metadata is live, and the shim checks its class.
        Value::nullable(unsafe { shim::ir_metadata_value(self.raw()) })
    }

    pub fn as_int(self) -> Option<u64> {
        self.as_value()?.as_int()
    }

    /// The low 32 bits of an operand that is an integer.
    pub fn int_at(self, index: u32) -> Option<u32> {
        Some(self.operand(index)?.as_int()? as u32)
    }

    /// An operand that is a string.
    pub fn string_at(self, index: u32) -> Option<Cow<'c, str>> {
        self.operand(index)?.as_string()
    }
}

impl<'c> Value<'c> {
    /// Wraps a value, or unwraps the metadata argument of an intrinsic.
    pub fn to_metadata(self) -> Metadata<'c> {
        // SAFETY: the value is live, and may be of any class.
        Metadata::wrap(unsafe { LLVMValueAsMetadata(self.raw()) })
    }

    /// Whether anything but an instruction's location is attached.
    #[inline]
    pub fn has_attachments(self) -> bool {
        // SAFETY: the value is live, and the shim checks its class.
        unsafe { shim::ir_has_attachments(self.raw()) }
    }

    pub fn attachment(self, kind: MetadataKind) -> Option<Metadata<'c>> {
        // SAFETY: the value is live, and the shim checks its class.
        Metadata::nullable(unsafe { shim::ir_attachment(self.raw(), kind.0) })
    }

    /// Looks the kind up each time. It does not see an instruction's location.
    pub fn metadata(self, name: &str) -> Option<Metadata<'c>> {
        if self.has_attachments() { self.attachment(self.cx().metadata_kind(name)) } else { None }
    }

    /// Sets or removes an attachment. Does nothing to a value that cannot have one.
    pub fn attach(self, kind: MetadataKind, node: Option<Metadata<'c>>) {
        assert!(node.is_none_or(Metadata::is_node));
        // SAFETY: the node is asserted to be one, null removes, and the shim checks the value's
        // class.
        unsafe { shim::ir_attach(self.raw(), kind.0, node.map_or(null_mut(), Metadata::raw)) }
    }

    pub fn set_metadata(self, name: &str, node: Metadata<'c>) {
        self.attach(self.cx().metadata_kind(name), Some(node));
    }

    /// All attachments but an instruction's location, in the order of their kinds.
    pub fn attachments(self) -> Vec<(MetadataKind, Metadata<'c>)> {
        if !self.has_attachments() {
            return Vec::new();
        }
        let mut count = 0;
        // SAFETY: only instructions, variables and functions have attachments; each index is below
        // `count`, and the entries are freed after their last use.
        unsafe {
            let entries = match self.kind() {
                ValueKind::Instruction => {
                    LLVMInstructionGetAllMetadataOtherThanDebugLoc(self.raw(), &mut count)
                }
                _ => LLVMGlobalCopyAllMetadata(self.raw(), &mut count),
            };
            let entry = |index| {
                let kind = MetadataKind(LLVMValueMetadataEntriesGetKind(entries, index));
                (kind, Metadata::wrap(LLVMValueMetadataEntriesGetMetadata(entries, index)))
            };
            let all = (0..count as u32).map(entry).collect();
            LLVMDisposeValueMetadataEntries(entries);
            all
        }
    }
}

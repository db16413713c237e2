//! Debug nodes, read into plain fields and made from them.
//!
//! `debug.cpp` declares [`Kind`] and [`Node`] again, with a member for each [`Number`] and each
//! [`Link`] in the same order. Both sides assert the same layout.

use std::mem::offset_of;
use std::ops::{Index, IndexMut};

use llvm_sys::prelude::{LLVMContextRef, LLVMMetadataRef};

use crate::{Cx, Metadata, raw_array};

/// The class of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Kind {
    /// Any metadata that is not listed here.
    Other,
    File,
    Unit,
    BasicType,
    DerivedType,
    CompositeType,
    SubroutineType,
    StringType,
    Subrange,
    Enumerator,
    Subprogram,
    Block,
    BlockFile,
    Namespace,
    Module,
    TypeParameter,
    ValueParameter,
    LocalVariable,
    GlobalVariable,
    GlobalExpression,
    Import,
    Location,
    Expression,
}

/// A field that holds a node, a string or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Name,
    /// Also a composite's identifier.
    LinkageName,
    File,
    Scope,
    /// Also the base of a type.
    Type,
    /// The list that a node owns: members, subranges, a signature's types, retained nodes or types.
    Elements,
    TemplateParameters,
    Declaration,
    Unit,
    /// A derived type's extra data, a parameter's or enumerator's value, an import's entity, the
    /// variable of a global expression, or a location's `inlinedAt`.
    Subject,
    /// Of a global, or the location of an array's or a string's data.
    Expression,
    TargetName,
    Directory,
    Checksum,
    SourceText,
    Producer,
    CommandLine,
    SplitName,
    Enums,
    Globals,
    Imports,
    Macros,
    IncludePath,
    ApiNotes,
    Associated,
    Allocated,
    Rank,
    /// Also the length of a string.
    Count,
    LowerBound,
    UpperBound,
    Stride,
}

/// A field that holds a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Tag,
    Line,
    Column,
    Size,
    Offset,
    /// `DIFlags` in the low half, and `DISPFlags` in the high half, for global variables too.
    Flags,
    Encoding,
    /// One more than the DWARF address space, or 0 for none.
    AddressSpace,
    ScopeLine,
    Argument,
    Discriminator,
    Language,
    DwoId,
    /// 0 for none.
    ChecksumKind,
    /// Whether a namespace is inline, or a module is only declared.
    Switch,
}

/// The fields of a node. Those that its kind lacks are 0 or `None`.
#[derive(Clone)]
#[repr(C)]
pub struct Node<'c> {
    pub kind: Kind,
    /// Whether the node differs from others with the same fields.
    pub distinct: bool,
    numbers: [u64; Number::Switch as usize + 1],
    links: [Option<Metadata<'c>>; Link::Stride as usize + 1],
}

// `debug.cpp` asserts the same figures. A new kind or field changes both lists.
const _: () = {
    const POINTER: usize = size_of::<*const ()>();
    assert!(Kind::Subprogram as u32 == 10);
    assert!(Kind::Expression as u32 == 22);
    assert!(offset_of!(Node<'_>, distinct) == 4);
    assert!(offset_of!(Node<'_>, numbers) == 8);
    assert!(Number::Flags as usize == 5);
    assert!(Number::Switch as usize == 14);
    assert!(offset_of!(Node<'_>, links) == 128);
    assert!(Link::File as usize == 2);
    assert!(Link::TargetName as usize == 11);
    assert!(Link::Enums as usize == 18);
    assert!(Link::Associated as usize == 24);
    assert!(Link::Stride as usize == 30);
    assert!(size_of::<Node<'_>>() == 128 + 31 * POINTER);
};

unsafe extern "C" {
    fn ir_debug_kind(node: LLVMMetadataRef) -> Kind;
    fn ir_debug_read(node: LLVMMetadataRef, fields: *mut Node<'_>);
    fn ir_debug_make(cx: LLVMContextRef, fields: *const Node<'_>) -> LLVMMetadataRef;
    fn ir_debug_replace(node: LLVMMetadataRef, index: u32, with: LLVMMetadataRef);
    fn ir_debug_elements(expression: LLVMMetadataRef, count: *mut usize) -> *const u64;
    fn ir_debug_expression(cx: LLVMContextRef, all: *const u64, count: usize) -> LLVMMetadataRef;
}

impl<'c> Node<'c> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, distinct: false, numbers: Default::default(), links: Default::default() }
    }

    pub fn with(mut self, link: Link, to: impl Into<Option<Metadata<'c>>>) -> Self {
        self[link] = to.into();
        self
    }

    pub fn with_number(mut self, number: Number, value: u64) -> Self {
        self[number] = value;
        self
    }

    /// A field that holds a string; empty if it does not.
    pub fn text(&self, link: Link) -> std::borrow::Cow<'c, str> {
        self[link].and_then(Metadata::as_string).unwrap_or_default()
    }

    /// The items of a field that holds a list.
    pub fn list(&self, link: Link) -> impl Iterator<Item = Option<Metadata<'c>>> + use<'c> {
        self[link].into_iter().flat_map(Metadata::operands)
    }

    /// Makes the node. LLVM trusts each link to be of the class that the field calls for.
    pub fn make(&self, cx: Cx<'c>) -> Metadata<'c> {
        // SAFETY: both sides assert the layout of `Node`, and each link is null or live metadata.
        // That each has the right class is not checked here: it is the rule stated above.
        Metadata::wrap(unsafe { ir_debug_make(cx.raw(), self) })
    }
}

impl<'c> Index<Link> for Node<'c> {
    type Output = Option<Metadata<'c>>;

    fn index(&self, link: Link) -> &Self::Output {
        &self.links[link as usize]
    }
}

impl IndexMut<Link> for Node<'_> {
    fn index_mut(&mut self, link: Link) -> &mut Self::Output {
        &mut self.links[link as usize]
    }
}

impl Index<Number> for Node<'_> {
    type Output = u64;

    fn index(&self, number: Number) -> &u64 {
        &self.numbers[number as usize]
    }
}

impl IndexMut<Number> for Node<'_> {
    fn index_mut(&mut self, number: Number) -> &mut u64 {
        &mut self.numbers[number as usize]
    }
}

impl<'c> Metadata<'c> {
    pub fn debug_kind(self) -> Kind {
        // SAFETY: the shim takes any metadata, and returns one of the values of `Kind`.
        unsafe { ir_debug_kind(self.raw()) }
    }

    pub fn debug_node(self) -> Node<'c> {
        let mut node = Node::new(self.debug_kind());
        // SAFETY: the shim tests the class of the metadata before each read, and writes into a
        // struct whose layout both sides assert.
        unsafe { ir_debug_read(self.raw(), &mut node) };
        node
    }

    /// Replaces the operand `old`. The node keeps its identity, so this can close a cycle.
    pub fn replace_operand(self, old: Self, new: Option<Self>) {
        if let Some(index) = self.operands().position(|operand| operand == Some(old)) {
            let new = new.map_or(std::ptr::null_mut(), Self::raw);
            // SAFETY: only a node has operands, and `index` is the position of one of them.
            unsafe { ir_debug_replace(self.raw(), index as u32, new) };
        }
    }

    /// The operations of an expression, each followed by its operands.
    pub fn expression_elements(self) -> &'c [u64] {
        assert!(self.debug_kind() == Kind::Expression);
        let mut count = 0;
        // SAFETY: the node is a `DIExpression`, as asserted.
        let start = unsafe { ir_debug_elements(self.raw(), &mut count) };
        if count == 0 {
            return &[];
        }
        // SAFETY: `start` points to `count` elements. An expression never changes, and lives as
        // long as its context.
        unsafe { std::slice::from_raw_parts(start, count) }
    }
}

impl<'c> Cx<'c> {
    /// The expression with these elements, if LLVM finds it well formed.
    pub fn debug_expression(self, elements: &[u64]) -> Option<Metadata<'c>> {
        // SAFETY: the pointer and the length are those of one slice, which LLVM copies.
        Metadata::nullable(unsafe {
            ir_debug_expression(self.raw(), elements.as_ptr(), elements.len())
        })
    }

    /// A list that may hold nulls.
    pub fn sparse_node(self, items: &[Option<Metadata<'c>>]) -> Metadata<'c> {
        // SAFETY: an `Option<Metadata>` has the layout of a pointer that may be null, and LLVM
        // copies the slice.
        Metadata::wrap(unsafe {
            llvm_sys::core::LLVMMDNodeInContext2(self.raw(), raw_array(items), items.len())
        })
    }
}

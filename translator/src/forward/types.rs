//! Type declarations.

use error::{Error, Kind, Result};
use ir::{Type, TypeKind};
use passes::spirv_call::handle::{self, Handle, Parameters};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Extension, FPEncoding, Id, Op, StorageClass};

use super::infer::{Shape, Ty};
use super::{Emitter, Words, with_result, with_string};
use crate::tables::types::SPACES;

/// The types so far.
#[derive(Default)]
pub struct Types {
    /// By [`Ty::index`].
    ids: Vec<Option<Id>>,
    /// The declarations that may occur only once, by opcode and operands.
    interned: FxHashMap<Words, Id>,
    /// The width and the id of each `OpTypeFloat`.
    floats: Vec<(u32, Id)>,
    /// The handles that have no `OpConstantNull`, and the aggregates that hold one.
    without_null: FxHashSet<u32>,
}

impl Types {
    #[inline]
    pub fn id_of(&self, ty: Ty) -> Option<Id> {
        *self.ids.get(ty.index())?
    }

    pub fn set_id(&mut self, ty: Ty, id: Id) {
        if self.ids.len() <= ty.index() {
            self.ids.resize(ty.index() + 1, None);
        }
        self.ids[ty.index()] = Some(id);
    }

    pub fn has_null(&self, ty: Id) -> bool {
        !self.without_null.contains(&ty.0)
    }

    fn note_members(&mut self, aggregate: Id, members: &[u32]) {
        if members.iter().any(|member| self.without_null.contains(member)) {
            self.without_null.insert(aggregate.0);
        }
    }

    /// The width and the id of each type of float, narrowest first.
    pub fn floats(&self) -> Vec<(u32, Id)> {
        let mut floats = self.floats.clone();
        floats.sort_unstable();
        floats
    }
}

impl<'c> Emitter<'_, 'c> {
    /// An LLVM type with nothing inferred: each pointer in it points to bytes.
    pub(super) fn fixed(&mut self, ty: Type<'c>) -> Ty {
        self.typing.arena.fixed(ty)
    }

    /// The id of the [`Self::fixed`] type.
    pub(super) fn plain_id(&mut self, ty: Type<'c>) -> Result<Id> {
        let ty = self.fixed(ty);
        self.type_id(ty)
    }

    #[inline]
    pub(super) fn type_id(&mut self, ty: Ty) -> Result<Id> {
        match self.types.id_of(ty) {
            Some(id) => Ok(id),
            None => self.new_type(ty),
        }
    }

    fn new_type(&mut self, ty: Ty) -> Result<Id> {
        let id = self.nested(|this| this.declare_shape(ty))?;
        self.types.set_id(ty, id);
        Ok(id)
    }

    /// The ids of the types of a function's result and parameters.
    pub(super) fn signature_ids(&mut self, function: Ty) -> Result<Words> {
        let mut ids = Words::new();
        for index in 0..self.typing.arena.signature(function).len() {
            ids.push(self.type_id(self.typing.arena.signature(function)[index])?.0);
        }
        Ok(ids)
    }

    /// The one declaration with this opcode and these operands.
    pub(super) fn intern(&mut self, op: Op, operands: &[u32]) -> Id {
        let key: Words = [op.0].into_iter().chain(operands.iter().copied()).collect();
        if let Some(&id) = self.types.interned.get(&key) {
            return id;
        }
        let id = self.declare(op, None, operands);
        self.types.interned.insert(key, id);
        if op == Op::TypeFloat {
            self.types.floats.push((operands[0], id));
        }
        id
    }

    pub(super) fn storage_class(&self, space: u32) -> Result<StorageClass> {
        SPACES.lower(self.typing.arena.space(space)).ok_or_else(|| {
            Error::new(Kind::InvalidModule, format!("address space {space} has no storage class"))
        })
    }

    /// Whether a pointer is declared without its pointee.
    pub(super) fn is_untyped(&self, pointer: Ty) -> bool {
        let arena = &self.typing.arena;
        let keeps_type = |to| match arena.shape(to) {
            Shape::Plain(plain) => {
                matches!(plain.kind(), TypeKind::Array | TypeKind::Vector | TypeKind::Target)
            }
            shape => !matches!(shape, Shape::Pointer { .. }),
        };
        self.allows(Extension::KHR_untyped_pointers)
            && match arena.shape(pointer) {
                Shape::Pointer { to, typed, .. } => !typed && !keeps_type(to),
                Shape::Vector(_, lane) => self.is_untyped(lane),
                _ => false,
            }
    }

    fn declare_shape(&mut self, ty: Ty) -> Result<Id> {
        match self.typing.arena.shape(ty) {
            Shape::Plain(plain) => self.declare_plain(plain),
            Shape::Pointer { space, to, .. } => {
                let class = self.storage_class(space)?.0;
                if self.is_untyped(ty) {
                    return Ok(self.intern(Op::TypeUntypedPointerKHR, &[class]));
                }
                let to = self.type_id(to)?;
                Ok(self.intern(Op::TypePointer, &words![class, to]))
            }
            Shape::Array(length, element) => self.declare_array(length, element),
            Shape::Vector(lanes, lane) => {
                self.require(Extension::INTEL_masked_gather_scatter, "vector of pointers")?;
                let lane = self.type_id(lane)?;
                Ok(self.intern(Op::TypeVector, &words![lane, lanes]))
            }
            Shape::Function(_) => {
                let parts = self.signature_ids(ty)?;
                Ok(self.intern(Op::TypeFunction, &parts))
            }
            Shape::Unknown | Shape::UnknownPointer(_) | Shape::Same(_) => {
                let settled = self.typing.arena.settle(ty);
                self.type_id(settled)
            }
        }
    }

    fn require(&self, extension: Extension, what: &str) -> Result<()> {
        if self.allows(extension) {
            return Ok(());
        }
        // Compatibility: the Khronos tests bfloat16.ll and intel-gather-scatter.ll expect these
        // words.
        let note =
            format!("LLVM module contains {what}, translation of which requires this extension");
        let error = Error::new(Kind::RequiresExtension, format!("{extension}\nNOTE: {note}"));
        Err(error.needing(extension.name()))
    }

    fn declare_array(&mut self, length: u64, element: Ty) -> Result<Id> {
        // SPIR-V has no empty array. Legalisation leaves one only where its size is not observed.
        let length = self.plain_constant(self.module.size_type().const_int(length.max(1)))?;
        let element = self.type_id(element)?;
        let id = self.intern(Op::TypeArray, &words![element, length]);
        self.types.note_members(id, &[element.0]);
        Ok(id)
    }

    fn declare_plain(&mut self, ty: Type<'c>) -> Result<Id> {
        Ok(match ty.kind() {
            TypeKind::Void => self.intern(Op::TypeVoid, &[]),
            TypeKind::Int => return self.integer(ty.scalar_bits()),
            TypeKind::Half | TypeKind::Float | TypeKind::Double => {
                self.intern(Op::TypeFloat, &[ty.scalar_bits()])
            }
            TypeKind::BFloat => {
                self.require(Extension::KHR_bfloat16, "bfloat type")?;
                self.intern(Op::TypeFloat, &[16, FPEncoding::BFloat16KHR.0])
            }
            TypeKind::Vector => {
                let lane = self.plain_id(ty.element())?;
                self.intern(Op::TypeVector, &words![lane, ty.len() as u32])
            }
            TypeKind::Array => {
                let element = self.fixed(ty.element());
                return self.declare_array(ty.len(), element);
            }
            TypeKind::Struct => return self.declare_structure(ty),
            TypeKind::Target => return self.declare_handle(ty),
            _ => {
                let message = format!(
                    "LLVM module contains {ty} type, which doesn't have a counterpart in SPIR-V"
                );
                return Err(Error::new(Kind::InvalidModule, message));
            }
        })
    }

    pub(super) fn integer(&mut self, bits: u32) -> Result<Id> {
        let any_width = Extension::INTEL_arbitrary_precision_integers;
        match bits {
            1 => return Ok(self.intern(Op::TypeBool, &[])),
            8 | 16 | 32 | 64 => {}
            4 if self.allows(Extension::INTEL_int4) => {}
            _ if self.allows(any_width) => {}
            _ => {
                let error = Error::new(Kind::InvalidBitWidth, bits.to_string());
                return Err(error.needing(any_width.name()));
            }
        }
        Ok(self.intern(Op::TypeInt, &[bits, 0]))
    }

    fn declare_structure(&mut self, ty: Type<'c>) -> Result<Id> {
        let id = self.builder.id();
        let name = ty.name();
        self.name(id, name.as_bytes());
        if ty.is_opaque_struct() {
            self.builder.add(Op::TypeOpaque, &with_string(&[id.0], name.as_bytes()));
            return Ok(id);
        }
        if ty.is_packed() {
            self.decorate(id, Decoration::CPacked, &[]);
        }
        let structure = self.fixed(ty);
        let mut fields = Words::new();
        for index in 0..ty.len() {
            let field = self.typing.arena.member(structure, index);
            fields.push(self.type_id(field)?.0);
        }
        self.types.note_members(id, &fields);
        self.builder.add(Op::TypeStruct, &with_result(None, id, &fields));
        Ok(id)
    }

    fn declare_handle(&mut self, ty: Type<'c>) -> Result<Id> {
        let unknown = || Error::new(Kind::InvalidLlvmModule, format!("SPIR-V has no type {ty}"));
        let handle = Handle::of_type(ty).ok_or_else(unknown)?;
        let types = ty.target_types();
        let numbers = ty.target_ints();
        let mut operands = Words::new();
        // An image may lack its last number, the access qualifier.
        match (handle.parameters, &types[..], numbers.len()) {
            (Parameters::None, [], 0) => {}
            (Parameters::Access, [], 1) => operands.extend(numbers),
            (Parameters::Image, &[texel], 6 | 7) => {
                operands.push(self.plain_id(texel)?.0);
                operands.extend(numbers);
            }
            (Parameters::WrappedImage, [_], 6 | 7) => {
                let image = handle::target_type(self.cx, Op::TypeImage, &types, &numbers);
                operands.push(self.plain_id(image)?.0);
            }
            (Parameters::Matrix, &[element], 4) => {
                operands.push(self.plain_id(element)?.0);
                for number in numbers {
                    operands.push(self.u32_constant(number)?.0);
                }
            }
            _ => return Err(unknown()),
        }
        let id = self.intern(handle.op, &operands);
        if !handle.op.is_type_with_null() {
            self.types.without_null.insert(id.0);
        }
        Ok(id)
    }
}

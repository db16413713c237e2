//! Types, as LLVM has them and as mangled names spell them.

use error::{Error, Kind, Result};
use ir::{Type, TypeKind, space};
use passes::spirv_call::handle::Parameters;
use passes::spirv_call::{Handle, mangle, spelling_of};
use rustc_hash::FxHashMap;
use spirv::{Decoration, FPEncoding, Id, Inst, Op, StorageClass};

use super::matrices::MAX_SIDE;
use super::values::Entity;
use super::{Reverse, at, ensure, first, first_ids, ids, invalid, limit, unimplemented};
use crate::tables::small_floats::Format;
use crate::tables::types::SPACES;

/// How deeply types may nest. LLVM recurses over them.
const MAX_NESTING: u32 = 256;
const MAX_INT_BITS: u32 = 1 << 16;
const MAX_LANES: u32 = 1 << 14;
/// How many pointers, arrays and vectors a mangled name spells around one type.
const MAX_SPELLED_LAYERS: u32 = 16;

/// What is known of types, beside their entities.
#[derive(Default)]
pub struct Types {
    /// How many types and constants are being made, each for the one before.
    nesting: u32,
    spellings: FxHashMap<Id, mangle::Type>,
}

impl<'m, 'c> Reverse<'m, 'c> {
    #[inline]
    pub(super) fn ty(&mut self, id: Id) -> Result<Type<'c>> {
        match self.values.get(id) {
            Entity::Type { ty, .. } => Ok(ty),
            _ => self.type_with_depth(id).map(|(ty, _)| ty),
        }
    }

    /// The type of an instruction's result; void if it has none.
    #[inline]
    pub(super) fn result_type(&mut self, inst: Inst<'m>) -> Result<Type<'c>> {
        match inst.result_type() {
            Some(id) => self.ty(id),
            None => Ok(self.void),
        }
    }

    /// A type, and how deeply it nests.
    fn type_with_depth(&mut self, id: Id) -> Result<(Type<'c>, u32)> {
        if let Entity::Type { ty, depth } = self.values.get(id) {
            return Ok((ty, depth));
        }
        let def = self.def(id)?;
        let mut depth = 0;
        let ty = self.nested(|this| this.new_type(id, def, &mut depth));
        let ty = ty.map_err(|error| at(def, error))?;
        self.values.set(id, Entity::Type { ty, depth });
        Ok((ty, depth))
    }

    /// Makes something that a type or a constant needs, within a limit on the recursion.
    pub(super) fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.types.nesting > MAX_NESTING {
            return Err(too_deep());
        }
        self.types.nesting += 1;
        let made = make(self);
        self.types.nesting -= 1;
        made
    }

    /// A type inside another. `depth` is that of the outer type, and grows to hold this one.
    fn inner_type(&mut self, id: Id, depth: &mut u32) -> Result<Type<'c>> {
        let (ty, inner_depth) = self.type_with_depth(id)?;
        *depth = (inner_depth + 1).max(*depth);
        if *depth > MAX_NESTING { Err(too_deep()) } else { Ok(ty) }
    }

    fn member_type(&mut self, id: Id, depth: &mut u32) -> Result<Type<'c>> {
        let ty = self.inner_type(id, depth)?;
        let is_data = !matches!(ty.kind(), TypeKind::Void | TypeKind::Function);
        ensure(is_data, "a member or a parameter cannot be void or a function")?;
        Ok(ty)
    }

    fn member_types(&mut self, words: &[u32], depth: &mut u32) -> Result<Vec<Type<'c>>> {
        ids(words).map(|id| self.member_type(id, depth)).collect()
    }

    fn new_type(&mut self, id: Id, def: Inst<'m>, depth: &mut u32) -> Result<Type<'c>> {
        let cx = self.cx;
        Ok(match (def.op(), def.operands()) {
            (Op::TypeVoid, _) => cx.void(),
            (Op::TypeBool, _) => cx.bool(),
            (Op::TypeTokenINTEL, _) => cx.token(),
            (Op::TypeInt | Op::TypeFloat, _) => self.scalar_type(def)?,
            (Op::TypeVector, &[element, lanes, ..]) => {
                vector(self.inner_type(Id(element), depth)?, lanes.into())?
            }
            (Op::TypeVectorIdEXT, &[element, lanes, ..]) => {
                vector(self.inner_type(Id(element), depth)?, self.number(Id(lanes))?)?
            }
            (Op::TypeMatrix, &[column, count, ..]) => {
                let column = self.inner_type(Id(column), depth)?;
                let fits = |count: u32| (1..=MAX_SIDE).contains(&count);
                let is_matrix = fits(count) && column.lanes().is_some_and(fits);
                ensure(is_matrix, "a matrix must have at most 16 vectors of at most 16 lanes")?;
                column.array(count.into())
            }
            (Op::TypeArray, &[element, length, ..]) => {
                self.member_type(Id(element), depth)?.array(self.number(Id(length))?)
            }
            (Op::TypeStruct, _) => {
                let name = self.outline.name(id);
                // Compatibility: the Khronos test builtin_returns_struct.spvasm has this name.
                let ty = cx.new_struct(if name.is_empty() { "structtype" } else { &name });
                let fields = self.member_types(&self.continued_operands(def), depth)?;
                ty.set_fields(&fields, self.outline.decorations(id).has(Decoration::CPacked));
                ty
            }
            (Op::TypeOpaque, name) => cx.new_struct(&spirv::string(name).0),
            (Op::TypePointer | Op::TypeUntypedPointerKHR, _) => cx.pointer(self.space_of(def)?),
            (Op::TypeFunction, &[result, ref params @ ..]) => {
                let result = self.inner_type(Id(result), depth)?;
                ensure(result.kind() != TypeKind::Function, "a result cannot be a function")?;
                result.function(&self.member_types(params, depth)?, false)
            }
            (op, _) => match Handle::of_op(op) {
                Some(handle) if self.is_held_as_pointer(handle) => cx.pointer(handle.space),
                Some(handle) => self.target_type(handle, def, depth)?,
                None if op.is_type() => return Err(unimplemented(op)),
                None => return Err(invalid("this is used as a type")),
            },
        })
    }

    fn scalar_type(&self, def: Inst<'m>) -> Result<Type<'c>> {
        Ok(match number_format(def) {
            // LLVM has no floats of four or eight bits, so integers hold them.
            Some(Format::Int(bits @ 1..=MAX_INT_BITS) | Format::Float(bits @ (4 | 8), Some(_))) => {
                self.cx.int(bits)
            }
            Some(Format::Int(1..)) => return Err(limit("the width of an integer", MAX_INT_BITS)),
            Some(Format::Float(16, None)) => self.cx.half(),
            Some(Format::Float(16, Some(FPEncoding::BFloat16KHR))) => self.cx.bfloat(),
            Some(Format::Float(32, None)) => self.cx.float(),
            Some(Format::Float(64, None)) => self.cx.double(),
            other => {
                let bits = other.map_or(0, Format::bits);
                return Err(Error::new(Kind::InvalidBitWidth, bits.to_string()));
            }
        })
    }

    /// Pipe storage is a variable, and OpenCL C has the types of motion estimation as pointers.
    fn is_held_as_pointer(&self, handle: &Handle) -> bool {
        let is_motion_estimation = handle.is_avc() || handle.op == Op::TypeVmeImageINTEL;
        handle.op == Op::TypePipeStorage || is_motion_estimation && !self.is_spirv_ir()
    }

    /// The `target("spirv.*")` type for the declaration of a handle.
    fn target_type(&mut self, handle: &Handle, def: Inst<'m>, depth: &mut u32) -> Result<Type<'c>> {
        let mut operands = def.operands();
        if handle.parameters == Parameters::WrappedImage {
            let [image] = first_ids(operands)?;
            let image = self.def(image)?;
            ensure(image.op() == Op::TypeImage, "the operand must be an image type")?;
            operands = image.operands();
        }
        let mut element = None;
        if handle.parameters.has_type() {
            let [id] = first_ids(operands)?;
            let ty = self.inner_type(id, depth)?;
            let is_scalar = ty.is_void() || ty.is_int() || ty.is_float();
            ensure(is_scalar, "the element type must be a scalar")?;
            element = Some(ty);
            operands = &operands[1..];
        }
        let mut numbers = operands.to_vec();
        // An access qualifier is optional, and 0 is read-only.
        numbers.resize(handle.parameters.number_count(), 0);
        if handle.parameters == Parameters::Matrix {
            for number in &mut numbers {
                *number = self.number(Id(*number))? as u32;
            }
        }
        Ok(self.cx.target_type(handle.target_name, element.as_slice(), &numbers))
    }

    fn space_of(&self, pointer: Inst<'m>) -> Result<u32> {
        let [class] = first(pointer.operands())?.map(StorageClass);
        let pointee = pointer.operand(1).and_then(|id| self.index.def(Id(id)));
        let is_to_function = pointee.is_some_and(|ty| ty.op() == Op::TypeFunction);
        if class == StorageClass::CodeSectionINTEL
            || self.options.function_address_space && is_to_function
        {
            return Ok(self.function_space());
        }
        SPACES.raise(class).ok_or_else(|| invalid(format!("OpenCL has no storage class {class}")))
    }

    /// The address space of the functions whose address is taken.
    pub(super) fn function_space(&self) -> u32 {
        if self.options.function_address_space { space::CODE } else { space::PRIVATE }
    }

    /// The declaration of what a value of this type holds in each lane.
    pub(super) fn scalar_def(&self, ty: Id) -> Option<Inst<'m>> {
        let def = self.index.def(ty)?;
        match def.op() {
            Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR => {
                self.index.def(Id(def.operand(0)?))
            }
            _ => Some(def),
        }
    }

    /// The id of a value's type.
    #[inline]
    pub(super) fn type_id(&self, value: Id) -> Option<Id> {
        self.index.def(value)?.result_type()
    }

    /// What a pointer type, or a vector of one, points to.
    pub(super) fn pointee_of_type(&self, ty: Id) -> Option<Id> {
        self.scalar_def(ty).filter(|def| def.op() == Op::TypePointer)?.operand(1).map(Id)
    }

    /// What a pointer points to. If it is untyped, what made it may tell.
    pub(super) fn pointee(&self, pointer: Id) -> Option<Id> {
        let def = self.index.def(pointer)?;
        if let Some(pointee) = self.pointee_of_type(def.result_type()?) {
            return Some(pointee);
        }
        match (def.op(), def.operands()) {
            (Op::UntypedVariableKHR, &[_class, ty, ..]) => Some(Id(ty)),
            (
                Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR,
                [ty, _base, indices @ ..],
            )
            | (
                Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR,
                [ty, _base, _, indices @ ..],
            ) => self.indexed_type(Id(*ty), indices),
            _ => None,
        }
    }

    /// The LLVM type of [`Self::pointee`].
    pub(super) fn pointee_type(&mut self, pointer: Id) -> Result<Option<Type<'c>>> {
        self.pointee(pointer).map(|id| self.ty(id)).transpose()
    }

    /// The type that the indices of an access chain lead to from `ty`.
    fn indexed_type(&self, mut ty: Id, indices: &[u32]) -> Option<Id> {
        for index in ids(indices) {
            let def = self.index.def(ty)?;
            let member = if def.op() == Op::TypeStruct { self.known(index)?.as_int()? } else { 0 };
            ty = Id(def.operand(member as usize)?);
        }
        Some(ty)
    }

    /// How a mangled name spells a type. An untyped pointer points to void.
    pub(super) fn spelling(&mut self, ty: Id) -> Result<mangle::Type> {
        if let Some(spelling) = self.types.spellings.get(&ty) {
            return Ok(spelling.clone());
        }
        let spelling = self.spell(ty, MAX_SPELLED_LAYERS)?;
        self.types.spellings.insert(ty, spelling.clone());
        Ok(spelling)
    }

    fn spell(&mut self, id: Id, layers: u32) -> Result<mangle::Type> {
        let def = self.def(id)?;
        // The spelling of an array does not have its length.
        let ty = self.ty(self.kept_array(id).map_or(id, |(element, _)| element))?;
        let Some(layers) = layers.checked_sub(1) else { return Ok(mangle::Type::CHAR) };
        let space = ty.space().unwrap_or(space::PRIVATE);
        Ok(match (def.op(), def.operands()) {
            (Op::TypePointer, &[_, pointee, ..]) => {
                let mut pointee = Id(pointee);
                // A pointer to a function is spelled as one to its result.
                let pointee_def = self.def(pointee)?;
                if pointee_def.op() == Op::TypeFunction {
                    [pointee] = first_ids(pointee_def.operands())?;
                }
                self.spell(pointee, layers)?.pointer(space)
            }
            (Op::TypeUntypedPointerKHR, _) => mangle::Type::Void.pointer(space),
            (Op::TypeArray, &[element, ..]) => {
                self.spell(Id(element), layers)?.pointer(space::PRIVATE)
            }
            (Op::TypeVector, &[element, lanes, ..]) => {
                mangle::Type::Vector(lanes, Box::new(self.spell(Id(element), layers)?))
            }
            (op, _) => match Handle::of_op(op) {
                Some(handle) if ty.is_pointer() => {
                    spelling_of(self.target_type(handle, def, &mut 0)?)
                }
                _ => spelling_of(ty),
            },
        })
    }
}

fn too_deep() -> Error {
    limit("the nesting of types, which must not contain themselves,", MAX_NESTING)
}

fn vector(element: Type<'_>, lanes: u64) -> Result<Type<'_>> {
    let is_scalar = element.is_int() || element.is_float() || element.is_pointer();
    ensure(is_scalar && lanes > 0, "a vector must hold one or more scalars")?;
    if lanes > MAX_LANES.into() {
        return Err(limit("the length of a vector", MAX_LANES));
    }
    Ok(element.vector(lanes as u32))
}

/// What a declaration of an integer or a float says.
pub fn number_format(def: Inst<'_>) -> Option<Format> {
    match def.op() {
        Op::TypeInt => Some(Format::Int(def.operand(0)?)),
        Op::TypeFloat => Some(Format::Float(def.operand(0)?, def.operand(1).map(FPEncoding))),
        _ => None,
    }
}

/// Whether a type is the handle that this opcode declares.
pub fn is_handle(ty: Type<'_>, op: Op) -> bool {
    Handle::of_type(ty).is_some_and(|handle| handle.op == op)
}

/// Every operation on a cooperative matrix is a SPIR-V call.
pub fn is_cooperative_matrix(ty: Type<'_>) -> bool {
    is_handle(ty, Op::TypeCooperativeMatrixKHR)
}

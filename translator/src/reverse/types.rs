//! Types, as LLVM has them and as mangled names spell them.

use error::{Error, Kind, Result};
use ir::{Type, TypeKind, space};
use passes::builtins::{mangle, spelling_of};
use spirv::{Decoration, FPEncoding, Id, Inst, Op, StorageClass};

use super::values::Entity;
use super::{MAX_NESTING, Reverse, at, ensure, first, id_of, invalid, limit, unimplemented};
use crate::tables::small_floats::Format;
use crate::tables::types::{SPACES, target_name};

const MAX_INT_BITS: u32 = 1 << 16;
const MAX_LANES: u32 = 1 << 14;
/// How many pointers, arrays and vectors a mangled name spells around one type.
const MAX_SPELLED_LAYERS: u32 = 16;

impl<'m, 'c> Reverse<'m, 'c> {
    #[inline]
    pub(super) fn ty(&mut self, id: u32) -> Result<Type<'c>> {
        match self.entity(id) {
            Entity::Type { ty, .. } => Ok(ty),
            _ => self.make_type(id).map(|made| made.0),
        }
    }

    /// The type of an instruction's result; void if it has none.
    #[inline]
    pub(super) fn result_type(&mut self, inst: Inst<'m>) -> Result<Type<'c>> {
        match inst.result_type() {
            Some(ty) => self.ty(ty.0),
            None => Ok(self.void),
        }
    }

    /// A type, and how deeply it nests.
    fn make_type(&mut self, id: u32) -> Result<(Type<'c>, u32)> {
        if let Entity::Type { ty, depth } = self.entity(id) {
            return Ok((ty, depth));
        }
        let def = self.def(id)?;
        let mut depth = 0;
        let ty = self.nested(|this| this.new_type(def, &mut depth)).map_err(|e| at(def, e))?;
        self.entities[id as usize] = Entity::Type { ty, depth };
        Ok((ty, depth))
    }

    /// Makes something that a type or a constant needs.
    pub(super) fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting > MAX_NESTING {
            return Err(too_deep());
        }
        self.nesting += 1;
        let made = make(self);
        self.nesting -= 1;
        made
    }

    /// A type inside another, whose depth it raises.
    fn part(&mut self, id: u32, depth: &mut u32) -> Result<Type<'c>> {
        let (ty, inner) = self.make_type(id)?;
        *depth = (inner + 1).max(*depth);
        if *depth > MAX_NESTING { Err(too_deep()) } else { Ok(ty) }
    }

    fn members(&mut self, ids: &[u32], depth: &mut u32) -> Result<Vec<Type<'c>>> {
        let member = |&id: &u32| {
            let ty = self.part(id, depth)?;
            let is_data = !matches!(ty.kind(), TypeKind::Void | TypeKind::Function);
            ensure(is_data, "a member or a parameter cannot be void or a function").map(|()| ty)
        };
        ids.iter().map(member).collect()
    }

    fn new_type(&mut self, def: Inst<'m>, depth: &mut u32) -> Result<Type<'c>> {
        let cx = self.cx;
        Ok(match (def.op(), def.operands()) {
            (Op::TypeVoid, _) => cx.void(),
            (Op::TypeBool, _) => cx.bool(),
            (Op::TypeTokenINTEL, _) => cx.token(),
            (Op::TypeInt | Op::TypeFloat, _) => self.scalar_type(def)?,
            (Op::TypeVector, &[element, lanes, ..]) => {
                vector(self.part(element, depth)?, lanes.into())?
            }
            (Op::TypeVectorIdEXT, &[element, lanes, ..]) => {
                vector(self.part(element, depth)?, self.number(lanes)?)?
            }
            (Op::TypeMatrix, &[column, count, ..]) => {
                let column = self.part(column, depth)?;
                let fits = |count: u32| (1..=super::matrices::MAX_SIDE).contains(&count);
                let is_matrix = fits(count) && column.lanes().is_some_and(fits);
                ensure(is_matrix, "a matrix must have at most 16 vectors of at most 16 lanes")?;
                column.array(count.into())
            }
            (Op::TypeArray, &[element, length, ..]) => {
                self.members(&[element], depth)?[0].array(self.number(length)?)
            }
            (Op::TypeStruct, _) => {
                let name = Some(self.outline.name(id_of(def))).filter(|name| !name.is_empty());
                let ty = cx.new_struct(name.as_deref().unwrap_or("structtype"));
                let fields = self.members(&self.all_operands(def), depth)?;
                ty.set_fields(&fields, self.outline.has(id_of(def), Decoration::CPacked));
                ty
            }
            (Op::TypeOpaque, name) => cx.new_struct(&spirv::string(name).0),
            (Op::TypePointer | Op::TypeUntypedPointerKHR, _) => cx.pointer(self.space_of(def)?),
            (Op::TypeFunction, [result, params @ ..]) => {
                let result = self.part(*result, depth)?;
                ensure(result.kind() != TypeKind::Function, "a result cannot be a function")?;
                result.function(&self.members(params, depth)?, false)
            }
            (Op::TypePipeStorage, _) => cx.pointer(space::GLOBAL),
            (Op::TypeVmeImageINTEL, _) if !self.is_spirv_ir() => cx.pointer(space::GLOBAL),
            (op, _) if is_avc(op) && !self.is_spirv_ir() => cx.pointer(space::PRIVATE),
            _ => self.handle_type(def, depth)?,
        })
    }

    fn scalar_type(&self, def: Inst<'m>) -> Result<Type<'c>> {
        Ok(match format(def) {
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

    /// The `target("spirv.*")` type for a declaration.
    fn handle_type(&mut self, def: Inst<'m>, depth: &mut u32) -> Result<Type<'c>> {
        let Some(name) = target_name(def.op()) else {
            return Err(match def.op().is_type() {
                true => unimplemented(def.op()),
                false => invalid("this is used as a type"),
            });
        };
        let mut operands = def.operands();
        if matches!(def.op(), Op::TypeSampledImage | Op::TypeVmeImageINTEL) {
            let image = self.def(first::<1>(operands)?[0])?;
            ensure(image.op() == Op::TypeImage, "the operand must be an image type")?;
            operands = image.operands();
        }
        let (element, numbers) = match (def.op(), operands) {
            (Op::TypeCooperativeMatrixKHR, [element, ids @ ..]) => {
                let numbers = first::<4>(ids)?.map(|id| self.number(id).map(|n| n as u32));
                (Some(*element), numbers.into_iter().collect::<Result<_>>()?)
            }
            (
                Op::TypeImage | Op::TypeSampledImage | Op::TypeVmeImageINTEL,
                [element, rest @ ..],
            ) => (Some(*element), rest.iter().copied().chain([0]).take(7).collect()),
            (Op::TypePipe | Op::TypeBufferSurfaceINTEL, _) => {
                (None, vec![def.operand(0).unwrap_or(0)])
            }
            _ => (None, Vec::new()),
        };
        let element = element.map(|id| self.part(id, depth)).transpose()?;
        let is_scalar = |ty: Type<'c>| ty.is_void() || ty.is_int() || ty.is_float();
        ensure(element.is_none_or(is_scalar), "the element type must be a scalar")?;
        Ok(self.cx.target_type(&name, element.as_slice(), &numbers))
    }

    fn space_of(&self, pointer: Inst<'m>) -> Result<u32> {
        let class = StorageClass(first::<1>(pointer.operands())?[0]);
        let pointee = pointer.operand(1).and_then(|id| self.index.def(Id(id)));
        if class == StorageClass::CodeSectionINTEL
            || self.options.function_address_space
                && pointee.is_some_and(|ty| ty.op() == Op::TypeFunction)
        {
            return Ok(self.function_space());
        }
        SPACES.raise(class).ok_or_else(|| invalid(format!("OpenCL has no storage class {class}")))
    }

    pub(super) fn function_space(&self) -> u32 {
        if self.options.function_address_space { space::CODE } else { space::PRIVATE }
    }

    /// The declaration of what a value of this type holds in each lane.
    pub(super) fn scalar_def(&self, ty: u32) -> Option<Inst<'m>> {
        let def = self.index.def(Id(ty))?;
        match def.op() {
            Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR => {
                self.index.def(Id(def.operand(0)?))
            }
            _ => Some(def),
        }
    }

    /// The id of a value's type.
    #[inline]
    pub(super) fn type_id(&self, value: u32) -> Option<u32> {
        Some(self.index.def(Id(value))?.result_type()?.0)
    }

    /// What a pointer type, or a vector of one, points to.
    pub(super) fn pointee_of_type(&self, ty: u32) -> Option<u32> {
        self.scalar_def(ty).filter(|def| def.op() == Op::TypePointer)?.operand(1)
    }

    /// What a pointer points to. If it is untyped, what made it may tell.
    pub(super) fn pointee(&self, pointer: u32) -> Option<u32> {
        let def = self.index.def(Id(pointer))?;
        self.pointee_of_type(def.result_type()?.0).or_else(|| match def.op() {
            Op::UntypedVariableKHR => def.operand(1),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => self.indexed(def, 2),
            op if is_untyped_chain(op) => self.indexed(def, 3),
            _ => None,
        })
    }

    /// The type that an untyped access chain leads to, from the operand at which its indices start.
    fn indexed(&self, chain: Inst<'m>, start: usize) -> Option<u32> {
        chain.operands().get(start..)?.iter().try_fold(chain.operand(0)?, |ty, &index| {
            let ty = self.index.def(Id(ty))?;
            let field = if ty.op() == Op::TypeStruct { self.known(index)?.as_int()? } else { 0 };
            ty.operand(field as usize)
        })
    }

    /// How a mangled name spells a type. An untyped pointer points to void.
    pub(super) fn spelling(&mut self, ty: u32) -> Result<mangle::Type> {
        if let Some(spelling) = self.spellings.get(&ty) {
            return Ok(spelling.clone());
        }
        let spelling = self.spell(ty, MAX_SPELLED_LAYERS)?;
        Ok(self.spellings.entry(ty).or_insert(spelling).clone())
    }

    fn spell(&mut self, id: u32, layers: u32) -> Result<mangle::Type> {
        let (def, ty) = (self.def(id)?, self.ty(id)?);
        let Some(layers) = layers.checked_sub(1) else { return Ok(mangle::Type::CHAR) };
        let space = ty.space().unwrap_or(space::PRIVATE);
        Ok(match (def.op(), def.operands()) {
            (Op::TypePointer, &[_, pointee, ..]) => match self.def(pointee)? {
                function if function.op() == Op::TypeFunction => {
                    self.spell(first::<1>(function.operands())?[0], layers)?.pointer(space)
                }
                _ => self.spell(pointee, layers)?.pointer(space),
            },
            (Op::TypeUntypedPointerKHR, _) => mangle::Type::Void.pointer(space),
            (Op::TypeArray, &[element, ..]) => self.spell(element, layers)?.pointer(space::PRIVATE),
            (Op::TypeVector, &[element, lanes, ..]) => {
                mangle::Type::Vector(lanes, Box::new(self.spell(element, layers)?))
            }
            (op, _) if ty.is_pointer() && op.is_type() => {
                spelling_of(self.handle_type(def, &mut 0)?)
            }
            _ => spelling_of(ty),
        })
    }
}

fn too_deep() -> Error {
    limit("the nesting of types, which must not contain themselves,", MAX_NESTING)
}

fn vector(element: Type<'_>, lanes: u64) -> Result<Type<'_>> {
    let is_scalar = element.is_int() || element.is_float() || element.is_pointer();
    ensure(is_scalar && lanes > 0, "a vector must hold one or more scalars")?;
    match lanes <= MAX_LANES.into() {
        true => Ok(element.vector(lanes as u32)),
        false => Err(limit("the length of a vector", MAX_LANES)),
    }
}

fn is_avc(op: Op) -> bool {
    op.name().is_some_and(|name| name.starts_with("TypeAvc"))
}

pub fn is_untyped_chain(op: Op) -> bool {
    matches!(
        op,
        Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
    )
}

/// What a declaration of an integer or a float says.
pub fn format(def: Inst<'_>) -> Option<Format> {
    match def.op() {
        Op::TypeInt => Some(Format::Int(def.operand(0)?)),
        Op::TypeFloat => Some(Format::Float(def.operand(0)?, def.operand(1).map(FPEncoding))),
        _ => None,
    }
}

/// Whether the type is a cooperative matrix, on which every operation is a call.
pub fn is_cooperative(ty: Type<'_>) -> bool {
    ty.kind() == TypeKind::Target && ty.name() == "spirv.CooperativeMatrixKHR"
}

//! Types. LLVM keeps one of each, so equal handles mean equal types.

use std::borrow::Cow;
use std::fmt;

use llvm_sys::LLVMTypeKind;
use llvm_sys::core::*;

use crate::opcode::mirror;
use crate::{Cx, c_string, c_text, handle, owned_text, raw_array};

handle! {
    /// A type.
    Type(llvm_sys::LLVMType)
}

mirror! {
    /// What sort of type it is. `Other` covers what no device has, such as `fp128`.
    TypeKind: LLVMTypeKind, else Other {
        Void = LLVMVoidTypeKind, Half = LLVMHalfTypeKind, BFloat = LLVMBFloatTypeKind,
        Float = LLVMFloatTypeKind, Double = LLVMDoubleTypeKind, Int = LLVMIntegerTypeKind,
        Pointer = LLVMPointerTypeKind, Vector = LLVMVectorTypeKind, Array = LLVMArrayTypeKind,
        Struct = LLVMStructTypeKind, Function = LLVMFunctionTypeKind, Label = LLVMLabelTypeKind,
        Target = LLVMTargetExtTypeKind, Token = LLVMTokenTypeKind, Metadata = LLVMMetadataTypeKind,
        Other = LLVMFP128TypeKind,
    }
}

macro_rules! plain_types {
    ($($name:ident = $make:ident),*) => {$(
        pub fn $name(self) -> Type<'c> {
            // SAFETY: the context is live.
            Type::wrap(unsafe { $make(self.raw()) })
        }
    )*};
}

impl<'c> Cx<'c> {
    plain_types! {
        void = LLVMVoidTypeInContext, bool = LLVMInt1TypeInContext, i8 = LLVMInt8TypeInContext,
        i32 = LLVMInt32TypeInContext, i64 = LLVMInt64TypeInContext, half = LLVMHalfTypeInContext,
        bfloat = LLVMBFloatTypeInContext, float = LLVMFloatTypeInContext,
        double = LLVMDoubleTypeInContext, token = LLVMTokenTypeInContext
    }

    pub fn int(self, bits: u32) -> Type<'c> {
        assert!((1..=Type::MAX_INT_BITS).contains(&bits));
        // SAFETY: the context is live, and the width is in range.
        Type::wrap(unsafe { LLVMIntTypeInContext(self.raw(), bits) })
    }

    pub fn pointer(self, space: u32) -> Type<'c> {
        // SAFETY: the context is live.
        Type::wrap(unsafe { LLVMPointerTypeInContext(self.raw(), space) })
    }

    pub fn literal_struct(self, fields: &[Type<'c>], packed: bool) -> Type<'c> {
        let count = fields.len() as u32;
        // SAFETY: the array holds `count` live types.
        Type::wrap(unsafe {
            LLVMStructTypeInContext(self.raw(), raw_array(fields), count, packed.into())
        })
    }

    /// A new struct, opaque until [`Type::set_fields`]. A name that is taken gets a suffix.
    pub fn new_struct(self, name: &str) -> Type<'c> {
        // SAFETY: the context is live, and the name is a C string that outlives the call.
        Type::wrap(unsafe { LLVMStructCreateNamed(self.raw(), c_string(name).as_ptr()) })
    }

    pub fn struct_named(self, name: &str) -> Option<Type<'c>> {
        // SAFETY: the context is live, and the name is a C string that outlives the call.
        Type::nullable(unsafe { LLVMGetTypeByName2(self.raw(), c_string(name).as_ptr()) })
    }

    /// `target("name", types..., ints...)`.
    pub fn target_type(self, name: &str, types: &[Type<'c>], ints: &[u32]) -> Type<'c> {
        let name = c_string(name);
        let (type_count, int_count) = (types.len() as u32, ints.len() as u32);
        // SAFETY: the name is a C string, and each array comes with its length.
        Type::wrap(unsafe {
            LLVMTargetExtTypeInContext(
                self.raw(),
                name.as_ptr(),
                raw_array(types),
                type_count,
                raw_array(ints),
                int_count,
            )
        })
    }
}

impl<'c> Type<'c> {
    /// The widest integer that LLVM has.
    pub const MAX_INT_BITS: u32 = 1 << 23;

    pub fn cx(self) -> Cx<'c> {
        // SAFETY: the type is live, and may be of any class.
        Cx::wrap(unsafe { LLVMGetTypeContext(self.raw()) })
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::Void
    }

    pub fn is_int(self) -> bool {
        self.kind() == TypeKind::Int
    }

    pub fn is_bool(self) -> bool {
        self.int_bits() == Some(1)
    }

    pub fn is_float(self) -> bool {
        matches!(
            self.kind(),
            TypeKind::Half | TypeKind::BFloat | TypeKind::Float | TypeKind::Double
        )
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == TypeKind::Pointer
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self.kind(), TypeKind::Array | TypeKind::Struct)
    }

    pub fn is_sized(self) -> bool {
        // SAFETY: the type is live, and may be of any class.
        unsafe { LLVMTypeIsSized(self.raw()) != 0 }
    }

    pub fn int_bits(self) -> Option<u32> {
        // SAFETY: the type is an integer.
        self.is_int().then(|| unsafe { LLVMGetIntTypeWidth(self.raw()) })
    }

    /// The width of an integer or a float, or of a vector's lanes of those; otherwise 0.
    pub fn scalar_bits(self) -> u32 {
        let scalar = self.scalar();
        match scalar.kind() {
            TypeKind::Half | TypeKind::BFloat => 16,
            TypeKind::Float => 32,
            TypeKind::Double => 64,
            _ => scalar.int_bits().unwrap_or(0),
        }
    }

    /// The address space of a pointer, or of a vector of pointers.
    #[inline]
    pub fn space(self) -> Option<u32> {
        let scalar = self.scalar();
        // SAFETY: the type is a pointer.
        scalar.is_pointer().then(|| unsafe { LLVMGetPointerAddressSpace(scalar.raw()) })
    }

    /// A vector's length.
    pub fn lanes(self) -> Option<u32> {
        // SAFETY: the type is a vector.
        self.is_vector().then(|| unsafe { LLVMGetVectorSize(self.raw()) })
    }

    /// A vector's element type; any other type itself.
    pub fn scalar(self) -> Self {
        if self.is_vector() { self.element() } else { self }
    }

    /// `scalar`, in as many lanes as this type has.
    pub fn with_scalar(self, scalar: Self) -> Self {
        self.lanes().map_or(scalar, |lanes| scalar.vector(lanes))
    }

    /// The element type of an array or a vector.
    pub fn element(self) -> Self {
        assert!(matches!(self.kind(), TypeKind::Array | TypeKind::Vector));
        // SAFETY: the type is an array or a vector, as asserted.
        Self::wrap(unsafe { LLVMGetElementType(self.raw()) })
    }

    /// How many members a struct, an array or a vector has; otherwise 0.
    pub fn len(self) -> u64 {
        match self.kind() {
            // SAFETY: the type is a struct.
            TypeKind::Struct => unsafe { LLVMCountStructElementTypes(self.raw()) }.into(),
            // SAFETY: the type is an array.
            TypeKind::Array => unsafe { LLVMGetArrayLength2(self.raw()) },
            _ => self.lanes().unwrap_or(0).into(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The type of a struct's field, or of any element of an array or a vector.
    pub fn member(self, index: u64) -> Option<Self> {
        match self.kind() {
            TypeKind::Array | TypeKind::Vector => Some(self.element()),
            TypeKind::Struct if index < self.len() => {
                // SAFETY: the type is a struct, and the index is in range.
                Self::nullable(unsafe { LLVMStructGetTypeAtIndex(self.raw(), index as u32) })
            }
            _ => None,
        }
    }

    /// A struct's fields; none for another type.
    pub fn fields(self) -> impl Iterator<Item = Self> + use<'c> {
        let count = if self.kind() == TypeKind::Struct { self.len() } else { 0 };
        (0..count).filter_map(move |index| self.member(index))
    }

    pub fn set_fields(self, fields: &[Self], packed: bool) {
        assert!(self.is_opaque_struct());
        // SAFETY: the type is a struct without a body, and the array holds that many live types.
        unsafe {
            LLVMStructSetBody(self.raw(), raw_array(fields), fields.len() as u32, packed.into())
        }
    }

    pub fn is_packed(self) -> bool {
        // SAFETY: the type is a struct where LLVM is asked.
        self.kind() == TypeKind::Struct && unsafe { LLVMIsPackedStruct(self.raw()) != 0 }
    }

    pub fn is_opaque_struct(self) -> bool {
        // SAFETY: the type is a struct where LLVM is asked.
        self.kind() == TypeKind::Struct && unsafe { LLVMIsOpaqueStruct(self.raw()) != 0 }
    }

    pub fn is_literal_struct(self) -> bool {
        // SAFETY: the type is a struct where LLVM is asked.
        self.kind() == TypeKind::Struct && unsafe { LLVMIsLiteralStruct(self.raw()) != 0 }
    }

    /// The name of a struct or a target type; otherwise empty.
    pub fn name(self) -> Cow<'c, str> {
        match self.kind() {
            // SAFETY: the type is a struct, and the context keeps its name.
            TypeKind::Struct => unsafe { c_text(LLVMGetStructName(self.raw())) },
            // SAFETY: the type is a target type, and the context keeps its name.
            TypeKind::Target => unsafe { c_text(LLVMGetTargetExtTypeName(self.raw())) },
            _ => "".into(),
        }
    }

    /// The type parameters of a target type.
    pub fn target_types(self) -> Vec<Self> {
        assert!(self.kind() == TypeKind::Target);
        // SAFETY: the index comes from the range below.
        let parameter =
            |index| Self::wrap(unsafe { LLVMGetTargetExtTypeTypeParam(self.raw(), index) });
        // SAFETY: the type is a target type, as asserted.
        (0..unsafe { LLVMGetTargetExtTypeNumTypeParams(self.raw()) }).map(parameter).collect()
    }

    /// The integer parameters of a target type.
    pub fn target_ints(self) -> Vec<u32> {
        assert!(self.kind() == TypeKind::Target);
        // SAFETY: the index comes from the range below.
        let parameter = |index| unsafe { LLVMGetTargetExtTypeIntParam(self.raw(), index) };
        // SAFETY: the type is a target type, as asserted.
        (0..unsafe { LLVMGetTargetExtTypeNumIntParams(self.raw()) }).map(parameter).collect()
    }

    pub fn vector(self, lanes: u32) -> Self {
        assert!(lanes > 0);
        // SAFETY: the type is live, and there is a lane.
        Self::wrap(unsafe { LLVMVectorType(self.raw(), lanes) })
    }

    pub fn array(self, length: u64) -> Self {
        // SAFETY: the type is live.
        Self::wrap(unsafe { LLVMArrayType2(self.raw(), length) })
    }

    /// The type of a function that returns this type.
    pub fn function(self, params: &[Self], variadic: bool) -> Self {
        // SAFETY: the array holds that many live types.
        Self::wrap(unsafe {
            LLVMFunctionType(self.raw(), raw_array(params), params.len() as u32, variadic.into())
        })
    }

    /// What a function type returns.
    pub fn result(self) -> Self {
        assert!(self.kind() == TypeKind::Function);
        // SAFETY: the type is a function type, as asserted.
        Self::wrap(unsafe { LLVMGetReturnType(self.raw()) })
    }

    /// What a function type takes.
    pub fn params(self) -> Vec<Self> {
        assert!(self.kind() == TypeKind::Function);
        // SAFETY: the type is a function type, as asserted.
        let mut params = vec![self; unsafe { LLVMCountParamTypes(self.raw()) } as usize];
        // SAFETY: the vector has room for each parameter, and a handle is laid out as a pointer.
        unsafe { LLVMGetParamTypes(self.raw(), params.as_mut_ptr().cast()) };
        params
    }

    pub fn is_variadic(self) -> bool {
        // SAFETY: the type is a function type where LLVM is asked.
        self.kind() == TypeKind::Function && unsafe { LLVMIsFunctionVarArg(self.raw()) != 0 }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the type is live, and LLVM hands the text over.
        f.write_str(&unsafe { owned_text(LLVMPrintTypeToString(self.raw())) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! Calls that stand for SPIR-V instructions which LLVM has no form of.

use ir::{Builder, Module, Opcode, Type, TypeKind, Value};

/// Calls `__spirv_<name>`. A pointer argument is an alloca.
pub fn call<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    name: &str,
    result: Type<'c>,
    args: &[Value<'c>],
) -> Value<'c> {
    let name = format!("__spirv_{name}");
    let mut mangled = format!("_Z{}{name}", name.len());
    let mut first_vector = None;
    for arg in args {
        let is_pointer = arg.is(Opcode::Alloca);
        let ty = if is_pointer { arg.allocated_type() } else { arg.ty() };
        mangled.extend(is_pointer.then_some('P'));
        mangled += &if first_vector == Some(ty) { "S_".into() } else { mangle(ty) };
        first_vector = first_vector.or(ty.is_vector().then_some(ty));
    }
    let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
    let signature = result.function(&params, false);
    // The module may declare the same built-in with its result behind `sret`. A tail that starts
    // with a dot is no part of a mangled name.
    while module.function(&mangled).is_some_and(|taken| taken.value_type() != signature) {
        mangled += ".1";
    }
    builder.call(module.declare_builtin(&mangled, signature), args)
}

/// The upper half of the product of two integers of an OpenCL width.
pub fn multiply_high<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    factors: [Value<'c>; 2],
    signed: bool,
) -> Value<'c> {
    let name = if signed { "ocl_s_mul_hi" } else { "ocl_u_mul_hi" };
    call(module, builder, name, factors[0].ty(), &factors)
}

fn mangle(ty: Type<'_>) -> String {
    match (ty.kind(), ty.scalar_bits()) {
        (TypeKind::Vector, _) => return format!("Dv{}_{}", ty.len(), mangle(ty.element())),
        (TypeKind::Half, _) => "Dh",
        (TypeKind::BFloat, _) => "DF16b",
        (TypeKind::Float, _) => "f",
        (TypeKind::Double, _) => "d",
        (_, 8) => "c",
        (_, 16) => "s",
        (_, 32) => "i",
        _ => "l",
    }
    .into()
}

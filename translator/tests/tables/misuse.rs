//! Built-ins with arguments of any types: the catalog translates or declines, and never panics.

use llvm_spirv_translator::internal::ir;
use llvm_spirv_translator::{Kind, spirv};
use passes::builtins::{Environment, Raiser};
use passes::spirv_call::{Arg, Call, Operation, handle_type, mangle, spelling_of};
use spirv::{ClOp, Op, Target};

/// A fixed sequence, so that a failure repeats.
struct Dice(u64);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        choices[(self.0 >> 33) as usize % choices.len()]
    }

    /// A result and parameters from a few types, as in real signatures.
    fn signature<'c>(&mut self, cx: ir::Cx<'c>) -> (ir::Type<'c>, Vec<ir::Type<'c>>) {
        let handle = |name| handle_type(cx, name).unwrap();
        let scalars =
            [cx.bool(), cx.i8(), cx.i32(), cx.i64(), cx.int(128), cx.float(), cx.bfloat()];
        let mut any = || match self.pick(&[0, 0, 1, 2]) {
            0 => self.pick(&scalars),
            1 => self.pick(&scalars).vector(self.pick(&[1, 2, 3, 4])),
            _ => self.pick(&[
                handle("ocl_image2d_array_ro"),
                handle("ocl_image3d_wo"),
                handle("ocl_image1d_array_ro"),
                handle("ocl_sampler"),
                handle("ocl_pipe_wo"),
                handle("ocl_intel_sub_group_avc_ime_payload_t"),
                cx.i64().array(2),
                cx.literal_struct(&[cx.i32()], false),
            ]),
        };
        let first = any();
        let second = any();
        let few = [first, first, second, cx.i32(), cx.pointer(self.pick(&[0, 1, 2, 4]))];
        let params = (0..self.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 6])).map(|_| self.pick(&few));
        let params = params.collect();
        (self.pick(&[first, first, second, cx.i32(), cx.bool(), cx.void()]), params)
    }
}

const TRIES: usize = 30;

/// Adds a function of this signature that returns what `make` writes, from a mix of its parameters
/// and constants.
fn add_caller<'c>(
    module: &ir::Module<'c>,
    dice: &mut Dice,
    make: impl FnOnce(&ir::Builder<'c>, ir::Type<'c>, Vec<ir::Value<'c>>) -> ir::Value<'c>,
) {
    let b = ir::Builder::new(module.cx());
    let (result, params) = dice.signature(module.cx());
    let function = module.add_function("", result.function(&params, false));
    b.go_to_end(function.append_block(""));
    let args = function.params().map(|param| {
        let is_constant = param.ty().is_int() && dice.pick(&[true, false]);
        if is_constant { param.ty().const_int(dice.pick(&[0, 1, 2, 3])) } else { param }
    });
    let value = make(&b, result, args.collect());
    b.ret(Some(value).filter(|_| !result.is_void()));
}

#[test]
fn any_call_is_lowered_or_left_alone() {
    let context = ir::Context::new();
    let mut dice = Dice(1);
    let mut names: Vec<_> = crate::builtins::names().collect();
    names.extend(["__to_local", "__read_pipe_2_bl", "__write_pipe_4"].map(String::from));
    names.extend(["intel_arbitrary_fixed_sqrt", "intel_work_group_barrier_wait"].map(String::from));
    for name in names {
        let module = context.new_module();
        for _ in 0..TRIES {
            add_caller(&module, &mut dice, |b, result, args| {
                let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
                let spellings = params.iter().map(|&ty| spelling_of(ty)).collect();
                let mangled =
                    mangle::mangle(&mangle::Signature { name: name.clone(), params: spellings });
                let is_plain = name.starts_with("__") || name.contains("arbitrary");
                let symbol = if is_plain { &name } else { &mangled };
                b.call(module.add_function(symbol, result.function(&params, false)), &args)
            });
        }
        passes::builtins::lower(&module, &Target::unrestricted()).unwrap();
        module.verify(Kind::InvalidLlvmModule).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn any_instruction_is_raised() {
    let context = ir::Context::new();
    let mut dice = Dice(2);
    let ops = Op::all().filter(|&op| passes::builtins::function_names(&[op]).next().is_some());
    for operation in ops.map(Operation::from).chain(ClOp::all().map(Operation::from)) {
        for environment in [Environment::OpenCl12, Environment::OpenCl20, Environment::SpirvIr] {
            let module = context.new_module();
            let mut raiser = Raiser::new(&module, environment);
            for _ in 0..TRIES {
                add_caller(&module, &mut dice, |b, result, args| {
                    let args: Vec<_> = args.into_iter().map(Arg::from).collect();
                    raiser.raise(b, Call::new(operation, args, result)).unwrap()
                });
            }
            raiser.finish();
            let verdict = module.verify(Kind::Unverifiable);
            verdict.unwrap_or_else(|error| panic!("{operation:?} in {environment:?}: {error}"));
        }
    }
}

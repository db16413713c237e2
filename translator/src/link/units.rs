//! One input, as valid LLVM IR that is ready to be joined with others.

use error::{Error, Kind, Result};
use ir::{Linkage, Module};
use passes::Cascade;
use spirv::{Extension, Form, InstructionSet, Op, Version, string};

use super::{LinkInput, contraction};
use crate::config::Config;
use crate::input::{read_llvm, read_spirv};
use crate::{Environment, ToLlvm, ToSpirv, debug, forward, pipeline, reverse};

/// How the helpers are named that the reference and our first release export from each module.
const EXPORTED_HELPERS: [&str; 3] = ["spirv.llvm_", "llvm_bitreverse_", "llvm_sadd_with_overflow_"];

pub struct Unit<'a, 'c> {
    /// What messages call it.
    pub name: &'a str,
    pub module: Module<'c>,
    pub was_spirv: bool,
    /// The version that its triple asks for, as `spirv64v1.2` does.
    pub exact_version: Option<Version>,
}

impl<'a, 'c> Unit<'a, 'c> {
    /// Reads an input, and adds to `result_options` what the result needs in order to keep all of it.
    pub fn read(
        context: &'c ir::Context,
        input: &LinkInput<'a>,
        options: &ToSpirv,
        result_options: &mut ToSpirv,
    ) -> Result<Self> {
        if input.bytes.is_empty() {
            return Err(Error::new(Kind::Usage, "Can't translate, file is empty"));
        }
        let was_spirv = Form::of(input.bytes).is_some();
        let module = if was_spirv {
            let spirv = read_spirv(input.bytes)?;
            inherit_options(&spirv, result_options);
            raise(context, &spirv, options)?
        } else {
            let module = read_llvm(context, input.bytes, input.name)?;
            pipeline::admit(&module, &mut |_| {})?;
            module
        };

        let config = Config::resolve(&module, options)?;
        forward::passes::set_target(&module, options.triple.as_deref(), config.addressing);
        erase_unused_declarations(&module);
        let exact_version = config.options.exact_version.then_some(config.options.max_version);
        Ok(Self { name: input.name, module, was_spirv, exact_version })
    }
}

/// Switches on the options that a SPIR-V module was evidently written with.
fn inherit_options(input: &spirv::Module, options: &mut ToSpirv) {
    for inst in input.head() {
        let text = || string(inst.operands()).0;
        match inst.op() {
            Op::Extension => {
                if let Some(extension) = Extension::from_name(&text())
                    && !options.never_implied.contains(extension)
                {
                    options.extensions.insert(extension);
                }
            }
            Op::ExtInstImport => {
                let set = InstructionSet::from_name(&text());
                options.preserve_auxdata |= set == Some(InstructionSet::AuxData);
            }
            Op::String => options.kernel_arg_type_strings |= text().starts_with("kernel_arg_type."),
            Op::Decorate => {
                // An intrinsic that the input imports is one that its driver has.
                if let [_, decoration, name @ ..] = inst.words()
                    && *decoration == spirv::Decoration::LinkageAttributes.0
                    && let (name, &[linkage]) = string(name)
                    && linkage == spirv::LinkageType::Import.0
                    && name.starts_with("llvm.")
                    && !options.unknown_intrinsics.contains(&name)
                {
                    options.unknown_intrinsics.push(name);
                }
            }
            _ => {}
        }
    }
}

/// LLVM IR from which a translation gives the same SPIR-V again.
fn raise<'c>(
    context: &'c ir::Context,
    input: &spirv::Module,
    options: &ToSpirv,
) -> Result<Module<'c>> {
    let lossless = ToLlvm {
        environment: Environment::SpirvIr,
        keep_spec_constants: true,
        preserve_auxdata: true,
        kernel_arg_type_strings: true,
        function_address_space: options.function_address_space,
        ..ToLlvm::default()
    };
    let module = reverse::to_llvm(context, input, &lossless)?;
    contraction::keep(input, &module);
    restore_source_extensions(input, &module);
    for function in module.functions().filter(|f| !f.is_declaration() && !f.is_kernel()) {
        if EXPORTED_HELPERS.iter().any(|prefix| function.name().starts_with(prefix)) {
            function.set_linkage(Linkage::Internal);
        }
    }
    Ok(module)
}

/// Raising guesses the source's extensions from the capabilities. The result repeats the input's own.
fn restore_source_extensions(input: &spirv::Module, module: &Module<'_>) {
    let cx = module.cx();
    module.erase_named_metadata("opencl.used.extensions");
    for inst in input.head().filter(|inst| inst.op() == Op::SourceExtension) {
        let name = cx.metadata_string(&string(inst.operands()).0);
        module.add_named_metadata("spirv.SourceExtension", &[cx.node(&[name])]);
    }
}

/// Afterwards no declaration is left that could clash with another input without being used.
fn erase_unused_declarations(module: &Module<'_>) {
    debug::lower::retain_declarations(module);
    passes::erase_unused_functions(module, Cascade::No, |function| function.is_declaration());
}

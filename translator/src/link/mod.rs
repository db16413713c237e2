//! Joins LLVM IR and SPIR-V into one SPIR-V module.
//!
//! The inputs are joined as LLVM IR, whose pointers have no pointees to disagree on, and the result
//! is translated like any other module.
//!
//! | File | Job |
//! |---|---|
//! | `units` | reads one input, and raises it if it is SPIR-V |
//! | `contraction` | keeps each raised kernel's `ContractionOff`, or the lack of it |
//! | `facts` | merges or refuses what holds for a whole module |
//! | `lists` | lets the lists of annotations and constructors be joined |
//! | `symbols` | chooses the definition of each symbol |
//! | `clashes` | checks that the inputs mean the same by a symbol |
//! | `calls` | mends the calls that cross from one input to another |

mod calls;
mod clashes;
mod contraction;
mod facts;
mod lists;
mod symbols;
mod units;

use error::{Error, Kind, Result};
use spirv::Extensions;

use self::units::Unit;
use crate::missing::name_missing_extensions;
use crate::{ToSpirv, pipeline};

/// One input of [`link`].
#[derive(Clone, Copy, Debug)]
pub struct LinkInput<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> LinkInput<'a> {
    /// What messages call it.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Its contents.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// LLVM IR or SPIR-V, in any form. Messages call it `name`.
    pub fn new(bytes: &'a [u8], name: &'a str) -> Self {
        Self { name, bytes }
    }
}

/// The result of [`link`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Linked {
    /// All the inputs in one.
    pub module: spirv::Module,
    /// The extensions that it was allowed: those of the options, and those that inputs declare.
    pub extensions: Extensions,
    /// What was dropped, such as invalid debug information, and from which input.
    pub warnings: Vec<String>,
}

/// Joins modules into one. A symbol that none of them defines stays an import.
///
/// The result may also use the extensions that SPIR-V inputs declare, but for those in
/// [`ToSpirv::never_implied`]. Inputs that do not fit together give an error of [`Kind::Link`].
///
/// ```
/// use llvm_spirv_translator::{Context, Kind, LinkInput, Module, ToSpirv, link};
///
/// let library = br#"
///     target triple = "spir64"
///     define spir_func i32 @answer() { ret i32 42 }"#;
/// let program = br#"
///     target triple = "spir64"
///     declare spir_func i32 @answer()
///     define spir_kernel void @ask(ptr addrspace(1) %out) {
///       %x = call spir_func i32 @answer()
///       store i32 %x, ptr addrspace(1) %out
///       ret void
///     }"#;
/// let options = ToSpirv::default();
/// let library = Module::parse(&Context::new(), library, "answer.ll")?.to_spirv(&options)?.to_bytes();
///
/// let library = LinkInput::new(&library, "answer.spv");
/// let linked = link(&[LinkInput::new(program, "ask.ll"), library], &options)?;
/// assert!(!String::from_utf8_lossy(&linked.module.to_assembly()).contains("\"answer\" Import"));
///
/// assert_eq!(link(&[library, library], &options).unwrap_err().kind(), Kind::Link);
/// # Ok::<(), llvm_spirv_translator::Error>(())
/// ```
pub fn link(inputs: &[LinkInput<'_>], options: &ToSpirv) -> Result<Linked> {
    link_observed(inputs, options, &mut |_, _| {})
}

/// Is told the name of each stage of linking when it ends, and shown the joined module.
type Observer<'a> = &'a mut dyn FnMut(&'static str, &ir::Module<'_>);

/// The stage that ends once for each input, with that input's module.
pub const INPUT_STAGE: &str = "input";

/// [`link`], with an observer. The stages are [`INPUT_STAGE`], `link`, and those of a translation.
pub fn link_observed(
    inputs: &[LinkInput<'_>],
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<Linked> {
    attempt(inputs, options, after).map_err(|error| {
        name_missing_extensions(error, options, |options| {
            attempt(inputs, options, &mut |_, _| {}).map(drop)
        })
    })
}

fn attempt(inputs: &[LinkInput<'_>], options: &ToSpirv, after: Observer<'_>) -> Result<Linked> {
    if inputs.is_empty() {
        return Err(Error::new(Kind::Usage, "There is nothing to link"));
    }
    let context = ir::Context::new();
    let mut result_options = options.clone();
    let mut units = Vec::new();
    let mut warnings = Vec::new();
    for input in inputs {
        let unit = Unit::read(&context, input, options, &mut result_options)
            .map_err(|error| error.in_input(input.name))?;
        warnings.extend(warnings_of(&unit.module, unit.name));
        after(INPUT_STAGE, &unit.module);
        units.push(unit);
    }

    facts::merge(&units)?;
    lists::make_alike(&units);
    let module = join(units)?;
    after("link", &module);
    let translated =
        pipeline::to_spirv(&module, &result_options, &mut |stage| after(stage, &module))?;
    warnings.extend(warnings_of(&module, "the linked module"));
    Ok(Linked { module: translated, extensions: result_options.allowed_extensions(), warnings })
}

fn join<'c>(units: Vec<Unit<'_, 'c>>) -> Result<ir::Module<'c>> {
    let mut all_overridden = symbols::resolve(&units)?.into_iter();
    let mut units = units.into_iter();
    // The first input takes the others in. Their definitions replace its overridden ones.
    let (first, _) = units.next().zip(all_overridden.next()).expect("there is an input");
    let mut linker = ir::Linker::new(&first.module);
    for (unit, overridden) in units.zip(all_overridden) {
        linker.add(unit.module, &overridden).map_err(|error| error.in_input(unit.name))?;
    }
    drop(linker);
    calls::mend(&first.module);
    Ok(first.module.without_warnings())
}

fn warnings_of(module: &ir::Module<'_>, name: &str) -> Vec<String> {
    module.debug_warning().iter().map(|warning| format!("{warning} in {name}")).collect()
}

/// The error for two inputs that do not fit together.
#[cold]
fn conflict(message: String) -> Error {
    Error::new(Kind::Link, message)
}

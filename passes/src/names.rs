//! Naming a function or a variable whose name may be taken.

use ir::{Module, Value};

/// Names a function or a variable. One that links takes its name from one that does not, since
/// only the former's has a meaning.
pub fn claim_name<'c>(module: &Module<'c>, global: Value<'c>, name: &str) {
    global.named(name);
    if global.name_bytes() == name.as_bytes() || global.linkage().is_local() {
        return;
    }
    let function = module.function(name).map(|function| *function);
    let holder = function.or_else(|| module.global(name).map(|global| *global));
    if let Some(holder) = holder
        && holder.linkage().is_local()
    {
        holder.named("");
        global.named(name);
        // LLVM adds a number to the name, which is taken.
        holder.named(name);
    }
}

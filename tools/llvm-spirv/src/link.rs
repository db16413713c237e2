//! `--link`: many inputs, and one output.

use std::path::{Path, PathBuf};

use translator::spirv::Form;
use translator::{LinkInput, Result, ToSpirv, internal};

use crate::crash::Blame;
use crate::input::{self, read_file};
use crate::inspect::{Inspection, Watch};
use crate::run::{encode_spirv, write};
use crate::{print_error, usage};

/// Reads the input files, and writes the output file.
pub fn files(
    paths: &[PathBuf],
    output: Option<&Path>,
    options: &ToSpirv,
    form: Form,
    inspection: &Inspection,
) -> Result<()> {
    // The default name of an output could be that of an input.
    let output = output.ok_or_else(|| usage("--link needs -o to name its output"))?;
    let warn = &|warning: &str| print_error(warning);
    let mut watch = inspection.start(warn);
    let mut files = Vec::new();
    for path in paths {
        let name = input::name(path);
        files.push((read_file(path, true).map_err(|error| error.in_input(&name))?, name));
    }
    watch.after("read");
    let inputs: Vec<_> = files.iter().map(|(bytes, name)| LinkInput::new(bytes, name)).collect();
    write(output, &link(&inputs, options, form, &mut watch, warn)?)?;
    watch.after("write");
    watch.finish(&input::name(output));
    Ok(())
}

/// The contents of the output, for these inputs.
pub fn link(
    inputs: &[LinkInput<'_>],
    options: &ToSpirv,
    form: Form,
    watch: &mut Watch<'_>,
    warn: &dyn Fn(&str),
) -> Result<Vec<u8>> {
    let mut unread = inputs.iter();
    let mut blame_next = |watch: &mut Watch<'_>| {
        watch.blame.end_reading();
        if let Some(next) = unread.next() {
            drop(std::mem::take(&mut watch.blame));
            if Form::of(next.bytes()).is_none() {
                watch.blame = Blame::reading(next.name(), next.bytes());
            }
        }
    };
    blame_next(watch);
    let linked = internal::link_observed(inputs, options, &mut |stage, module| match stage {
        internal::INPUT_STAGE => blame_next(watch),
        _ => watch.after_pass(stage, module),
    })?;
    for warning in &linked.warnings {
        warn(&format!("warning: {warning}"));
    }
    let bytes = encode_spirv(&linked.module, form, linked.extensions);
    watch.after("encode");
    Ok(bytes)
}

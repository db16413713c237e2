//! Finds all the extensions that a module lacks, once a translation has been refused for one.
//!
//! An extension changes what the passes do, so only a translation can tell what else is missing.
//! Each attempt starts from the source again. A translation that succeeds pays nothing for this.

use error::{Error, Result};
use spirv::Extension;

use crate::ToSpirv;

/// Makes `error` name every extension that `options` lack. `attempt` repeats the translation that
/// gave the error, with other options.
pub fn name_missing_extensions(
    error: Error,
    options: &ToSpirv,
    attempt: impl Fn(&ToSpirv) -> Result<()>,
) -> Error {
    let attempt_with = |more: &[Extension]| {
        let mut options = options.clone();
        for &extension in more {
            options.extensions.insert(extension);
        }
        attempt(&options)
    };

    let mut missing = Vec::new();
    let mut outcome = Err(error.clone());
    while let Err(refusal) = &outcome
        && let Some(extension) = wanted_by(refusal)
        && !options.extensions.contains(extension)
        && !missing.contains(&extension)
    {
        missing.push(extension);
        outcome = attempt_with(&missing);
    }
    if missing.is_empty() {
        return error;
    }

    // A later extension may do the work of an earlier one too. The last is known to be needed.
    if outcome.is_ok() {
        for position in (0..missing.len() - 1).rev() {
            let mut others = missing.clone();
            others.remove(position);
            if attempt_with(&others).is_ok() {
                missing = others;
            }
        }
    }
    error.needing_all(missing.iter().map(|extension| extension.name()))
}

pub fn wanted_by(refusal: &Error) -> Option<Extension> {
    Extension::from_name(refusal.missing_extensions().first()?)
}

//! Works out the capabilities, extensions and version that a module must declare.

mod instructions;
mod scan;
mod table;
mod types;

use std::collections::BTreeSet;

use error::{Error, Kind, Result};

use crate::module::{HEADER_WORDS, encode};
use crate::{Capability, Extension, Module, Op, Target, Version, push_string, string};
pub(crate) use table::Need;

/// What a module needs, all of it within a target.
pub(crate) struct Needs {
    target: Target,
    version: Version,
    capabilities: BTreeSet<Capability>,
    /// Names, since a module that is only converted may have any.
    extensions: BTreeSet<String>,
    /// Declared unless the version turns out to have them built in.
    unless_core: BTreeSet<Extension>,
}

impl Needs {
    pub fn new(target: Target) -> Self {
        let (capabilities, extensions, unless_core) = Default::default();
        Self { target, version: Version::V1_0, capabilities, extensions, unless_core }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn add(&mut self, need: Need) -> Result<()> {
        match need {
            Need::Version(version) if version > self.target.max_version => {
                return Err(self.too_new(version));
            }
            Need::Version(version) => self.version = self.version.max(version),
            Need::Capability(capability) => self.capability(capability)?,
            Need::Extension(extension) => self.extension(extension)?,
            Need::Feature(extension) => match extension.core_since() {
                Some(version) if version <= self.target.max_version => {
                    self.add(Need::Version(version))?
                }
                _ => self.extension(extension)?,
            },
        }
        Ok(())
    }

    fn capability(&mut self, capability: Capability) -> Result<()> {
        if self.capabilities.insert(capability) {
            Need::behind(capability, self.target).map_or(Ok(()), |need| self.add(need))?;
            table::implied(capability).try_for_each(|implied| self.capability(implied))?;
        }
        Ok(())
    }

    fn extension(&mut self, extension: Extension) -> Result<()> {
        if extension == Extension::INTEL_hw_thread_queries {
            return Err(Error::new(Kind::DeprecatedExtension, extension.name()));
        }
        if !self.target.allows(extension) {
            return Err(Error::requires_extension(extension.name()));
        }
        if extension == Extension::KHR_non_semantic_info {
            self.unless_core.insert(extension);
        } else if !self.extensions.contains(extension.name()) {
            self.extensions.insert(extension.name().to_owned());
        }
        Ok(())
    }

    fn too_new(&self, version: Version) -> Error {
        let message = format!(
            "SPIR-V version was restricted to at most {:#} but a construct from the input \
             requires SPIR-V version {version:#} or above",
            self.target.max_version
        );
        Error::new(Kind::RequiresVersion, message)
            .help(format!("allow it with --spirv-max-version={version}"))
    }

    /// Replaces the capabilities and extensions that head a laid-out module by these and those,
    /// sorted.
    pub fn declare_in(mut self, module: &mut Module) {
        let (mut end, mut conditional) = (HEADER_WORDS, [Vec::new(), Vec::new()]);
        for inst in module.instructions() {
            match inst.op() {
                Op::Capability => {
                    inst.operand(0).into_iter().for_each(|value| self.imply(Capability(value)))
                }
                Op::Extension => drop(self.extensions.insert(string(inst.words()).0)),
                Op::ConditionalCapabilityINTEL => {
                    encode(&mut conditional[0], inst.op(), inst.words())
                }
                Op::ConditionalExtensionINTEL => {
                    encode(&mut conditional[1], inst.op(), inst.words())
                }
                _ => break,
            }
            end = inst.end();
        }
        self.imply(Capability::Kernel);
        let is_core =
            |extension: &Extension| extension.core_since().is_some_and(|v| v <= module.version());
        self.extensions
            .extend(self.unless_core.iter().filter(|e| !is_core(e)).map(Extension::to_string));

        let mut words = Vec::new();
        self.capabilities
            .iter()
            .for_each(|capability| encode(&mut words, Op::Capability, &[capability.0]));
        words.append(&mut conditional[0]);
        for extension in &self.extensions {
            let mut name = Vec::new();
            push_string(&mut name, extension.as_bytes());
            encode(&mut words, Op::Extension, &name);
        }
        words.append(&mut conditional[1]);
        module.words.splice(HEADER_WORDS..end, words);
    }

    fn imply(&mut self, capability: Capability) {
        if self.capabilities.insert(capability) {
            table::implied(capability).for_each(|implied| self.imply(implied));
        }
    }
}

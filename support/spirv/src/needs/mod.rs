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
    /// The extensions by name, because a module that is only converted may declare unknown ones.
    extensions: BTreeSet<String>,
    /// The extensions that are declared only if the module's final version lacks them.
    unless_core: BTreeSet<Extension>,
}

impl Needs {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            version: Version::V1_0,
            capabilities: BTreeSet::new(),
            extensions: BTreeSet::new(),
            unless_core: BTreeSet::new(),
        }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Records a need and all that follows from it, or fails if the target does not allow it.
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
            if let Some(need) = Need::for_capability(capability, self.target) {
                self.add(need)?;
            }
            for implied in table::implied(capability) {
                self.capability(implied)?;
            }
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
        if extension == Extension::KHR_float_controls2 {
            self.add(Need::Version(Version::V1_2))?;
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

    /// Declares an extension, if it is needed, by another of its names.
    pub fn rename(&mut self, extension: Extension, name: &str) {
        if self.extensions.remove(extension.name()) {
            self.extensions.insert(name.to_owned());
        }
    }

    /// Adds the needed capabilities and extensions to those at the head of a laid-out module, and
    /// sorts them all.
    pub fn declare_in(mut self, module: &mut Module) {
        let mut end = HEADER_WORDS;
        let mut conditional_capabilities = Vec::new();
        let mut conditional_extensions = Vec::new();
        for inst in module.instructions() {
            match inst.op() {
                Op::Capability => {
                    if let Some(capability) = inst.operand(0) {
                        self.insert_unchecked(Capability(capability));
                    }
                }
                Op::Extension => {
                    self.extensions.insert(string(inst.words()).0);
                }
                Op::ConditionalCapabilityINTEL => {
                    encode(&mut conditional_capabilities, inst.op(), inst.words());
                }
                Op::ConditionalExtensionINTEL => {
                    encode(&mut conditional_extensions, inst.op(), inst.words());
                }
                _ => break,
            }
            end = inst.end();
        }
        self.insert_unchecked(Capability::Kernel);
        for extension in &self.unless_core {
            if !extension.is_core_in(module.version()) {
                self.extensions.insert(extension.to_string());
            }
        }

        let mut words = Vec::new();
        for capability in &self.capabilities {
            encode(&mut words, Op::Capability, &[capability.0]);
        }
        words.append(&mut conditional_capabilities);
        for extension in &self.extensions {
            let mut name = Vec::new();
            push_string(&mut name, extension.as_bytes());
            encode(&mut words, Op::Extension, &name);
        }
        words.append(&mut conditional_extensions);
        module.words.splice(HEADER_WORDS..end, words);
    }

    /// Records a capability and those that it implies, without their extensions or versions.
    fn insert_unchecked(&mut self, capability: Capability) {
        if self.capabilities.insert(capability) {
            for implied in table::implied(capability) {
                self.insert_unchecked(implied);
            }
        }
    }
}

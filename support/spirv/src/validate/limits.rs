//! The universal limits of SPIR-V. The length of one instruction is the builder's to check.

use error::{Error, Kind, Result};
use rustc_hash::FxHashMap;

use super::Validator;
use crate::{Capability, Inst, Op, StorageClass};

/// What is counted, and the most of it that every consumer accepts.
struct Limit(&'static str, usize);

const IDS: Limit = Limit("ids in a module", 4_194_302);
const GLOBAL_VARIABLES: Limit = Limit("global variables in a module", 65_535);
const LOCAL_VARIABLES: Limit = Limit("local variables in a module", 524_287);
const PARAMETERS: Limit = Limit("parameters of a function", 255);
const MEMBERS: Limit = Limit("members of a struct", 16_383);
const STRUCT_DEPTH: Limit = Limit("levels of structs in a struct", 255);
const CASES: Limit = Limit("cases in a switch", 16_383);
const INDEXES: Limit = Limit("indexes into a composite", 255);

impl Limit {
    #[inline]
    fn allows(&self, count: usize) -> Result<()> {
        let Self(what, most) = *self;
        if count <= most {
            return Ok(());
        }
        let message = format!("SPIR-V allows {most} {what}, and this needs at least {count}");
        Err(Error::new(Kind::LimitExceeded, message))
    }
}

#[derive(Default)]
pub struct Counts {
    global_variables: usize,
    local_variables: usize,
    /// For each struct, how many levels of structs it is.
    depths: FxHashMap<u32, usize>,
}

impl<'m> Validator<'m> {
    #[inline]
    pub(super) fn limits(&mut self, inst: Inst<'m>) -> Result<()> {
        let counts = &mut self.counts;
        match (inst.op(), inst.operands()) {
            (Op::MemoryModel, _) => IDS.allows(self.module.bound().saturating_sub(1) as usize),
            (Op::Variable | Op::UntypedVariableKHR, &[class, ..]) => {
                let (count, limit) = match StorageClass(class) {
                    StorageClass::Function => (&mut counts.local_variables, LOCAL_VARIABLES),
                    _ => (&mut counts.global_variables, GLOBAL_VARIABLES),
                };
                *count += 1;
                limit.allows(*count)
            }
            (Op::TypeFunction, [_, parameters @ ..]) => PARAMETERS.allows(parameters.len()),
            (Op::TypeStruct, members) => {
                let deepest = members.iter().filter_map(|member| counts.depths.get(member)).max();
                let depth = deepest.unwrap_or(&0) + 1;
                counts.depths.extend(inst.result().map(|id| (id.0, depth)));
                STRUCT_DEPTH.allows(depth)?;
                if self.declares(Capability::LongCompositesINTEL) {
                    Ok(())
                } else {
                    MEMBERS.allows(members.len())
                }
            }
            (Op::Switch, [_, _, cases @ ..]) => {
                CASES.allows(cases.len() / (self.index.context(inst).case_words + 1))
            }
            _ => Ok(()),
        }
    }
}

/// Checks the number of indexes in an access chain, an extraction or an insertion.
pub fn indexes(count: usize) -> Result<()> {
    INDEXES.allows(count)
}

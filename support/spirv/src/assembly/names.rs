//! Readable names for ids, in the manner of `spirv-dis`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Number;
use crate::{Index, Inst, Op, StorageClass, string};

/// Names of types are made of the names of their parts, and must not grow with their depth.
const MAX_DERIVED_LENGTH: usize = 64;

#[derive(Default)]
pub(super) struct Names {
    by_id: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
}

impl Names {
    pub fn new(index: &Index<'_>) -> Self {
        let mut names = Self::default();
        for inst in index.module().head() {
            if let (Op::Name, [id, name @ ..]) = (inst.op(), inst.words()) {
                names.give(*id, &string(name).0);
            } else if let Some((id, name)) = inst.result().zip(names.derive(index, inst))
                && name.len() <= MAX_DERIVED_LENGTH
            {
                names.give(id.0, &name);
            }
        }
        names
    }

    /// The name without its `%`.
    pub fn of(&self, id: u32) -> String {
        self.by_id.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    /// Names an id, unless it has a name. The name is made unique, and unlike a number.
    fn give(&mut self, id: u32, name: &str) {
        if self.by_id.contains_key(&id) {
            return;
        }
        let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        while name.bytes().all(|byte| byte.is_ascii_digit()) || self.taken.contains(&name) {
            name = format!("{name}_{id}");
        }
        self.taken.insert(name.clone());
        self.by_id.insert(id, name);
    }

    /// The name that a type or a constant gets from its operands: `v4float`, `uint_7`.
    fn derive(&self, index: &Index<'_>, inst: Inst<'_>) -> Option<String> {
        Some(match (inst.op(), inst.operands()) {
            (Op::TypeInt, &[width, signedness]) => {
                let sign = if signedness == 0 { "u" } else { "" };
                match width {
                    8 => format!("{sign}char"),
                    16 => format!("{sign}short"),
                    32 => format!("{sign}int"),
                    64 => format!("{sign}long"),
                    _ => format!("{sign}int{width}"),
                }
            }
            (Op::TypeVoid, _) => "void".to_owned(),
            (Op::TypeBool, _) => "bool".to_owned(),
            (Op::TypeFloat, [16]) => "half".to_owned(),
            (Op::TypeFloat, [32]) => "float".to_owned(),
            (Op::TypeFloat, [64]) => "double".to_owned(),
            (Op::ConstantTrue, _) => "true".to_owned(),
            (Op::ConstantFalse, _) => "false".to_owned(),
            (Op::TypeVector, &[element, count]) => format!("v{count}{}", self.of(element)),
            (Op::TypeArray, &[element, length]) => {
                format!("_arr_{}_{}", self.of(element), self.of(length))
            }
            (Op::TypePointer, &[class, pointee]) => {
                format!("_ptr_{}_{}", StorageClass(class), self.of(pointee))
            }
            (Op::TypeStruct, _) => format!("_struct_{}", inst.result()?.0),
            (Op::Constant, words) => {
                let ty = inst.result_type()?;
                let value = Number::of(index.def(ty)?).print(words)?;
                format!("{}_{}", self.of(ty.0), value.replace('-', "n"))
            }
            _ => return None,
        })
    }
}

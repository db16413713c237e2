//! Names with variable parts, such as `{group}_group_{scan}_add`. One template reads a name and
//! writes it. A template that ends in `*` only reads, and takes whatever follows.

use std::ops::{Index, IndexMut};

use spirv::{FPRoundingMode, GroupOperation, Scope, StorageClass, memory_semantics};

use crate::spirv_call::mangle::SCALARS;

/// What a piece of a name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The scope that is the instruction's first operand.
    Scope,
    /// The group operation, which follows the scope.
    Scan,
    /// The literal that is the instruction's last operand.
    Last,
    /// The number of lanes of the generic type.
    Lanes,
    /// The width of the generic type's elements.
    Bits,
    /// Present if a conversion saturates.
    Saturated,
    /// The rounding mode, if a conversion has one.
    Rounding,
    /// The elements that a conversion gives, as an index into [`SCALARS`].
    Element,
    /// One of [`texel`].
    Texel,
    /// One of [`extent`].
    Extent,
    /// 1 for `atom_`, which the 64-bit atomics of OpenCL C 1.2 have in place of `atomic_`.
    Atom,
    /// Present if an atomic function takes an order.
    Explicit,
    /// The ordering bits of a fence.
    Order,
    /// The number of dimensions of an ND-range.
    Dimensions,
    /// A bit for each factor of a dot product that is unsigned.
    Signs,
}

const PART_COUNT: usize = Part::Signs as usize + 1;

/// The values of [`Part::Texel`].
pub mod texel {
    pub const FLOAT: u32 = 0;
    pub const HALF: u32 = 1;
    pub const INT: u32 = 2;
    pub const UINT: u32 = 3;
}

/// The values of [`Part::Extent`]. The first three are lanes of an image's size.
pub mod extent {
    pub const WIDTH: u32 = 0;
    pub const HEIGHT: u32 = 1;
    pub const DEPTH: u32 = 2;
    pub const DIM: u32 = 3;
    pub const ARRAY_SIZE: u32 = 4;
}

/// The value of each part that a name has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts([Option<u32>; PART_COUNT]);

impl Index<Part> for Parts {
    type Output = Option<u32>;

    fn index(&self, part: Part) -> &Option<u32> {
        &self.0[part as usize]
    }
}

impl IndexMut<Part> for Parts {
    fn index_mut(&mut self, part: Part) -> &mut Option<u32> {
        &mut self.0[part as usize]
    }
}

/// What a name in braces stands for.
struct Placeholder {
    /// The parts that get the word's value.
    parts: &'static [Part],
    words: Words,
    /// Whether the word may be left out. Then the parts have no value.
    optional: bool,
}

/// Words with their values.
#[derive(Clone, Copy)]
enum Words {
    Listed(&'static [(&'static str, u32)]),
    /// `_rte` and the like.
    Roundings,
    /// `uchar`, `float` and the like.
    Scalars,
}

impl Words {
    fn iter(self) -> impl Iterator<Item = (&'static str, u32)> {
        (0..).map_while(move |index: u32| match self {
            Self::Listed(words) => words.get(index as usize).copied(),
            Self::Roundings => Some((FPRoundingMode(index).suffix()?, index)),
            Self::Scalars => Some((SCALARS.get(index as usize)?.0, index)),
        })
    }

    /// What stands in front of each word.
    fn separator(self) -> &'static str {
        if matches!(self, Self::Roundings) { "_" } else { "" }
    }
}

const LANES: &[(&str, u32)] = &[("", 1), ("2", 2), ("3", 3), ("4", 4), ("8", 8), ("16", 16)];
const VECTOR_LANES: &[(&str, u32)] = LANES.split_at(1).1;
const WIDTHS: &[(&str, u32)] = &[("", 32), ("_uc", 8), ("_us", 16), ("_ui", 32), ("_ul", 64)];

const DEVICE: u32 = Scope::Device.0;
const WORK_GROUP: u32 = Scope::Workgroup.0;
const SUB_GROUP: u32 = Scope::Subgroup.0;

const REDUCE: u32 = GroupOperation::Reduce.0;
const INCLUSIVE: u32 = GroupOperation::InclusiveScan.0;
const EXCLUSIVE: u32 = GroupOperation::ExclusiveScan.0;

impl Placeholder {
    /// Where two words have one value, the first is the one written.
    const fn named(name: &[u8]) -> Self {
        use Words::{Listed, Roundings, Scalars};
        let (parts, words): (&[Part], Words) = match name {
            b"group" => (&[Part::Scope], Listed(&[("work", WORK_GROUP), ("sub", SUB_GROUP)])),
            b"work" => (&[Part::Scope], Listed(&[("work", WORK_GROUP)])),
            b"sub" => (&[Part::Scope], Listed(&[("sub", SUB_GROUP)])),
            b"implied_work_group" => (&[Part::Scope], Listed(&[("", WORK_GROUP)])),
            b"scope" => (
                &[Part::Scope],
                Listed(&[("device", DEVICE), ("work_group", WORK_GROUP), ("sub_group", SUB_GROUP)]),
            ),
            b"scan" => (
                &[Part::Scan],
                Listed(&[
                    ("reduce", REDUCE),
                    ("scan_inclusive", INCLUSIVE),
                    ("scan_exclusive", EXCLUSIVE),
                ]),
            ),
            b"non_uniform" => (
                &[Part::Scan],
                Listed(&[
                    ("non_uniform_reduce", REDUCE),
                    ("non_uniform_scan_inclusive", INCLUSIVE),
                    ("non_uniform_scan_exclusive", EXCLUSIVE),
                    ("clustered_reduce", GroupOperation::ClusteredReduce.0),
                ]),
            ),
            b"count" => (
                &[Part::Scan],
                Listed(&[
                    ("bit_count", REDUCE),
                    ("inclusive_scan", INCLUSIVE),
                    ("exclusive_scan", EXCLUSIVE),
                ]),
            ),
            b"space" => (
                &[Part::Last],
                Listed(&[
                    ("global", StorageClass::CrossWorkgroup.0),
                    ("local", StorageClass::Workgroup.0),
                    ("private", StorageClass::Function.0),
                ]),
            ),
            b"mode" => (&[Part::Last], Roundings),
            b"length" => (&[Part::Last, Part::Lanes], Listed(VECTOR_LANES)),
            b"length?" => (&[Part::Last, Part::Lanes], Listed(LANES)),
            b"n" => (&[Part::Lanes], Listed(VECTOR_LANES)),
            b"n?" => (&[Part::Lanes], Listed(LANES)),
            b"width" => (&[Part::Bits], Listed(WIDTHS.split_at(1).1)),
            b"width?" => (&[Part::Bits], Listed(WIDTHS)),
            b"sat" => return Self::optional(&[Part::Saturated], Listed(&[("_sat", 1)])),
            b"rounding" => return Self::optional(&[Part::Rounding], Roundings),
            b"explicit" => return Self::optional(&[Part::Explicit], Listed(&[("_explicit", 1)])),
            b"type" => (&[Part::Element], Scalars),
            b"texel" => (
                &[Part::Texel],
                Listed(&[
                    ("f", texel::FLOAT),
                    ("h", texel::HALF),
                    ("i", texel::INT),
                    ("ui", texel::UINT),
                ]),
            ),
            b"extent" => (
                &[Part::Extent],
                Listed(&[
                    ("width", extent::WIDTH),
                    ("height", extent::HEIGHT),
                    ("depth", extent::DEPTH),
                    ("dim", extent::DIM),
                    ("array_size", extent::ARRAY_SIZE),
                ]),
            ),
            b"atomic" => (&[Part::Atom], Listed(&[("atomic", 0), ("atom", 1)])),
            b"order" => (
                &[Part::Order],
                Listed(&[
                    ("", memory_semantics::ACQUIRE_RELEASE),
                    ("read_", memory_semantics::ACQUIRE),
                    ("write_", memory_semantics::RELEASE),
                ]),
            ),
            b"dimensions" => (&[Part::Dimensions], Listed(&[("1", 1), ("2", 2), ("3", 3)])),
            b"signs" => (
                &[Part::Signs],
                Listed(&[("ss_int", 0), ("us_int", 1), ("su_int", 2), ("uu_uint", 3)]),
            ),
            _ => panic!("unknown placeholder"),
        };
        Self { parts, words, optional: false }
    }

    const fn optional(parts: &'static [Part], words: Words) -> Self {
        Self { parts, words, optional: true }
    }
}

/// A name with placeholders.
#[derive(Clone, Copy, Debug)]
pub struct Template(&'static str);

impl Template {
    /// Rows are constants, so an unknown placeholder stops the build.
    pub const fn new(text: &'static str) -> Self {
        let mut rest = Self(text);
        while let Some((_, _, after)) = rest.split() {
            rest = after;
        }
        Self(text)
    }

    pub const fn text(self) -> &'static str {
        self.0
    }

    /// The text before the first placeholder, the placeholder, and the rest.
    const fn split(self) -> Option<(&'static str, Placeholder, Self)> {
        let Some((before, rest)) = split_once(self.0, b'{') else { return None };
        let (name, after) = split_once(rest, b'}').expect("a placeholder ends in a brace");
        Some((before, Placeholder::named(name.as_bytes()), Self(after)))
    }

    /// The parts of `name`, if it fits.
    pub fn read(self, name: &str) -> Option<Parts> {
        // Each declaration meets each row, so most must fail here, at their first byte.
        let pairs = self.0.bytes().zip(name.bytes());
        let common = pairs.take_while(|&(ours, theirs)| ours == theirs && ours != b'{').count();
        match self.0.as_bytes().get(common) {
            None if common == name.len() => return Some(Parts::default()),
            Some(b'*') => return Some(Parts::default()),
            Some(b'{') => {}
            _ => return None,
        }
        let (_, placeholder, after) = self.split()?;
        let name = &name[common..];
        if let Some(name) = name.strip_prefix(placeholder.words.separator()) {
            for (word, value) in placeholder.words.iter() {
                if let Some(mut parts) = name.strip_prefix(word).and_then(|rest| after.read(rest)) {
                    for &part in placeholder.parts {
                        parts[part] = Some(value);
                    }
                    return Some(parts);
                }
            }
        }
        if placeholder.optional { after.read(name) } else { None }
    }

    /// The name with these parts, if each has a word.
    pub fn write(mut self, parts: &Parts) -> Option<String> {
        let mut name = String::with_capacity(self.0.len() + 16);
        while let Some((before, placeholder, after)) = self.split() {
            name += before;
            match parts[placeholder.parts[0]] {
                Some(value) => {
                    name += placeholder.words.separator();
                    name += placeholder.words.iter().find(|word| word.1 == value)?.0;
                }
                None if placeholder.optional => {}
                None => return None,
            }
            self = after;
        }
        Some(name + self.0)
    }

    /// Whether a placeholder gives this part.
    pub fn has(mut self, part: Part) -> bool {
        while let Some((_, placeholder, after)) = self.split() {
            if placeholder.parts.contains(&part) {
                return true;
            }
            self = after;
        }
        false
    }
}

/// [`str::split_once`], which constants cannot call.
const fn split_once(text: &str, separator: u8) -> Option<(&str, &str)> {
    let mut index = 0;
    while index < text.len() {
        if text.as_bytes()[index] == separator {
            return Some((text.split_at(index).0, text.split_at(index + 1).1));
        }
        index += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_writes_what_it_reads() {
        let template = Template::new("convert_{type}{n?}{sat}{rounding}");
        for name in ["convert_uchar16_sat_rtn", "convert_half", "convert_long2_rte"] {
            assert_eq!(template.write(&template.read(name).unwrap()).unwrap(), name);
        }
        for name in ["convert_float_func", "convert_int5", "convert_", "convert_int_rte_sat", "é"]
        {
            assert!(template.read(name).is_none(), "{name}");
        }
    }

    #[test]
    fn each_length_of_a_vector_has_a_word() {
        let words = spirv::VECTOR_LENGTHS.map(|lanes| (lanes.to_string(), lanes));
        let listed: Vec<_> = VECTOR_LANES.iter().map(|row| (row.0.to_owned(), row.1)).collect();
        assert_eq!(listed, words);
    }

    #[test]
    #[should_panic(expected = "unknown placeholder")]
    fn an_unknown_placeholder_is_refused() {
        Template::new("vload{n}{lanes}");
    }
}

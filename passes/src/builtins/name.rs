//! Names with variable parts, such as `{group}_group_{scan}_add`. One template reads a name and
//! writes it. A template that ends in `*` only reads, and takes whatever follows.

use std::ops::{Index, IndexMut};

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
    Saturated,
    Rounding,
    /// Something that only the row's shape understands.
    Variant,
}

/// The value of each part that a name has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts([Option<u32>; 8]);

/// The value of [`Part::Rounding`] for a name without a mode.
pub const NO_ROUNDING: u32 = u32::MAX;

pub const ROUNDINGS: Choices =
    &[("_rte", 0), ("_rtz", 1), ("_rtp", 2), ("_rtn", 3), ("", NO_ROUNDING)];

/// An element type is its width, and one of these.
pub const UNSIGNED: u32 = 1 << 8;
pub const FLOAT: u32 = 1 << 9;

pub const ELEMENTS: Choices = &[
    ("char", 8),
    ("uchar", UNSIGNED | 8),
    ("short", 16),
    ("ushort", UNSIGNED | 16),
    ("int", 32),
    ("uint", UNSIGNED | 32),
    ("long", 64),
    ("ulong", UNSIGNED | 64),
    ("half", FLOAT | 16),
    ("float", FLOAT | 32),
    ("double", FLOAT | 64),
];

const LANES: Choices = &[("2", 2), ("3", 3), ("4", 4), ("8", 8), ("16", 16), ("", 1)];
const WIDTHS: Choices = &[("", 32), ("_uc", 8), ("_us", 16), ("_ui", 32), ("_ul", 64)];

/// Texts with their values. The first text for a value is the one written.
type Choices = &'static [(&'static str, u32)];

fn placeholder(name: &str) -> (&'static [Part], Choices) {
    use Part::*;
    match name {
        "group" => (&[Scope], &[("work", 2), ("sub", 3)]),
        "sub" => (&[Scope], &[("sub", 3)]),
        "implied_work_group" => (&[Scope], &[("", 2)]),
        "scope" => (&[Scope], &[("device", 1), ("work_group", 2), ("sub_group", 3)]),
        "scan" => (&[Scan], &[("reduce", 0), ("scan_inclusive", 1), ("scan_exclusive", 2)]),
        "non_uniform" => (
            &[Scan],
            &[
                ("non_uniform_reduce", 0),
                ("non_uniform_scan_inclusive", 1),
                ("non_uniform_scan_exclusive", 2),
                ("clustered_reduce", 3),
            ],
        ),
        "count" => (&[Scan], &[("bit_count", 0), ("inclusive_scan", 1), ("exclusive_scan", 2)]),
        "space" => (&[Last], &[("global", 5), ("local", 4), ("private", 7)]),
        "mode" => (&[Last], &ROUNDINGS[..4]),
        "length" => (&[Last, Lanes], &LANES[..5]),
        "length?" => (&[Last, Lanes], LANES),
        "n" => (&[Lanes], &LANES[..5]),
        "n?" => (&[Lanes], LANES),
        "width" => (&[Bits], &WIDTHS[1..]),
        "width?" => (&[Bits], WIDTHS),
        "sat" => (&[Saturated], &[("_sat", 1), ("", 0)]),
        "rounding" => (&[Rounding], ROUNDINGS),
        "type" => (&[Variant], ELEMENTS),
        "texel" => {
            (&[Variant], &[("f", FLOAT | 32), ("h", FLOAT | 16), ("i", 32), ("ui", UNSIGNED | 32)])
        }
        "atomic" => (&[Variant], &[("atomic", 0), ("atom", 1)]),
        "explicit" => (&[Variant], &[("_explicit", 0), ("", 0)]),
        "dimensions" => (&[Variant], &[("1", 1), ("2", 2), ("3", 3)]),
        "extent" => (
            &[Variant],
            &[("width", 0), ("height", 1), ("depth", 2), ("dim", 3), ("array_size", 4)],
        ),
        "order" => (&[Variant], &[("", 8), ("read_", 2), ("write_", 4)]),
        "signs" => (&[Variant], &[("ss_int", 0), ("us_int", 1), ("su_int", 2), ("uu_uint", 3)]),
        _ => unreachable!("no row has the placeholder {name}"),
    }
}

/// The text before the first placeholder, the placeholder, and the rest.
fn split(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

impl Parts {
    /// The parts of `name`, if it fits the template.
    pub fn read(template: &str, name: &str) -> Option<Self> {
        let common = template.bytes().zip(name.bytes()).take_while(|(a, b)| a == b && *a != b'{');
        let common = common.count();
        match template.as_bytes().get(common) {
            None if common == name.len() => Some(Self::default()),
            Some(b'*') => Some(Self::default()),
            Some(b'{') => {
                let (_, key, after) = split(template)?;
                let (kinds, choices) = placeholder(key);
                choices.iter().find_map(|&(text, value)| {
                    let mut parts = Self::read(after, name[common..].strip_prefix(text)?)?;
                    kinds.iter().for_each(|&kind| parts[kind] = Some(value));
                    Some(parts)
                })
            }
            _ => None,
        }
    }

    /// The name with these parts, if the template has a text for each.
    pub fn write(&self, mut template: &str) -> Option<String> {
        let mut name = String::with_capacity(template.len() + 16);
        while let Some((before, key, after)) = split(template) {
            let (kinds, choices) = placeholder(key);
            name.extend([before, text_of(choices, self[kinds[0]]?)?]);
            template = after;
        }
        Some(name + template)
    }

    pub fn with(mut self, part: Part, value: u32) -> Self {
        self[part] = Some(value);
        self
    }
}

/// Whether the template has a placeholder for this part.
pub fn has(template: &str, part: Part) -> bool {
    std::iter::successors(split(template), |(.., after)| split(after))
        .any(|(_, key, _)| placeholder(key).0.contains(&part))
}

pub fn text_of(choices: Choices, value: u32) -> Option<&'static str> {
    choices.iter().find(|choice| choice.1 == value).map(|choice| choice.0)
}

/// The value in [`ELEMENTS`] that would stand for the type's elements.
pub fn element(ty: ir::Type<'_>, unsigned: bool) -> Option<u32> {
    let bits = Some(ty.scalar_bits()).filter(|&bits| bits <= 64)?;
    match ty.scalar().kind() {
        ir::TypeKind::Int => Some(if unsigned { UNSIGNED | bits } else { bits }),
        ir::TypeKind::Half | ir::TypeKind::Float | ir::TypeKind::Double => Some(FLOAT | bits),
        _ => None,
    }
}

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

pub fn camel_case(snake: &str) -> String {
    let words = snake.split('_').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect()
}

pub fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        snake.extend((letter.is_ascii_uppercase() && !snake.is_empty()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_writes_what_it_reads() {
        let template = "convert_{type}{n?}{sat}{rounding}";
        for name in ["convert_uchar16_sat_rtn", "convert_half", "convert_long2_rte"] {
            assert_eq!(Parts::read(template, name).unwrap().write(template).unwrap(), name);
        }
        for name in ["convert_float_func", "convert_int5", "convert_", "convert_int_rte_sat", "é"]
        {
            assert!(Parts::read(template, name).is_none(), "{name}");
        }
    }
}

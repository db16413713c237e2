//! The text of `llvm.*.annotation`, in which groups such as `{numbanks:4}` or `{5827:4}` stand for
//! decorations.

use spirv::{Decoration, OperandKind, Quantifier, Target};

/// The text of the annotation that stands for `OpFPGARegINTEL`.
pub const FPGA_REG: &str = "__builtin_intel_fpga_reg";

/// A decoration with its operands.
pub type Decorated = (Decoration, Vec<u32>);

/// The groups for variables, in the order in which they print. A keyword with a colon is the whole
/// of its group.
const MEMORY: &[(Decoration, &str)] = &[
    (Decoration::RegisterINTEL, "register:1"),
    (Decoration::MemoryINTEL, "memory"),
    (Decoration::BankwidthINTEL, "bankwidth"),
    (Decoration::NumbanksINTEL, "numbanks"),
    (Decoration::MaxPrivateCopiesINTEL, "private_copies"),
    (Decoration::SinglepumpINTEL, "pump:1"),
    (Decoration::DoublepumpINTEL, "pump:2"),
    (Decoration::MaxReplicatesINTEL, "max_replicates"),
    (Decoration::SimpleDualPortINTEL, "simple_dual_port:1"),
    (Decoration::MergeINTEL, "merge"),
    (Decoration::BankBitsINTEL, "bank_bits"),
    (Decoration::ForcePow2DepthINTEL, "force_pow2_depth"),
    (Decoration::StridesizeINTEL, "stride_size"),
    (Decoration::WordsizeINTEL, "word_size"),
    (Decoration::TrueDualPortINTEL, "true_dual_port"),
];

/// The bits of `{params:M}`, from the lowest.
const ACCESS_BITS: [Decoration; 4] = [
    Decoration::BurstCoalesceINTEL,
    Decoration::CacheSizeINTEL,
    Decoration::DontStaticallyCoalesceINTEL,
    Decoration::PrefetchINTEL,
];

/// The groups that only `llvm.ptr.annotation` has. They print after `params`.
const POINTER: &[(Decoration, &str)] = &[
    (Decoration::CacheSizeINTEL, "cache-size"),
    (Decoration::BufferLocationINTEL, "sycl-buffer-location"),
    (Decoration::LatencyControlLabelINTEL, "sycl-latency-anchor-id"),
    (Decoration::LatencyControlConstraintINTEL, "sycl-latency-constraint"),
];

/// A target may have these several times.
const REPEATABLE: [Decoration; 3] = [
    Decoration::UserSemantic,
    Decoration::CacheControlLoadINTEL,
    Decoration::CacheControlStoreINTEL,
];

/// Whether a target may have the decoration more than once.
pub fn is_repeatable(decoration: Decoration) -> bool {
    REPEATABLE.contains(&decoration)
}

/// Whether [`print`] writes the decoration.
pub fn is_printed(decoration: Decoration) -> bool {
    decoration == Decoration::UserSemantic
        || ACCESS_BITS.contains(&decoration)
        || MEMORY.iter().chain(POINTER).any(|row| row.0 == decoration)
}

/// The decorations for an annotation. `on_pointer` says that it is a `llvm.ptr.annotation`.
///
/// A numbered group that the target does not permit is left out. Text with no group that we know
/// is one `UserSemantic`.
pub fn parse(text: &str, on_pointer: bool, target: Target) -> Vec<Decorated> {
    let allowed = |&decoration: &Decoration| {
        let anywhere =
            decoration == Decoration::UserSemantic || MEMORY.iter().any(|row| row.0 == decoration);
        (anywhere || on_pointer && (is_printed(decoration) || is_repeatable(decoration)))
            && (decoration == Decoration::UserSemantic || target.permits_decoration(decoration))
    };
    let mut found = Vec::<Decorated>::new();
    let mut numbered = false;
    for group in groups(text) {
        let (key, arguments) = group.split_once(':').unwrap_or((group, ""));
        let number = key.parse().ok().map(Decoration).filter(|number| number.name().is_some());
        numbered |= number.is_some();
        let named = MEMORY.iter().chain(&POINTER[1..]).find(|row| row.1 == group || row.1 == key);
        let new = match number.or(named.map(|row| row.0)) {
            Some(decoration) => Vec::from_iter(operands(decoration, arguments)),
            None if key == "params" => accesses(arguments, text),
            None => continue,
        };
        for new in new.into_iter().filter(|new| allowed(&new.0)) {
            found.retain(|old| old.0 != new.0 || is_repeatable(new.0));
            found.push(new);
        }
    }
    if found.is_empty() && !numbered {
        let mut words = Vec::new();
        spirv::push_string(&mut words, text.as_bytes());
        found.push((Decoration::UserSemantic, words));
    }
    found
}

/// What stands between braces.
fn groups(text: &str) -> impl Iterator<Item = &str> {
    split_unquoted(text, &['}']).filter_map(|part| Some(part.split_once('{')?.1))
}

fn split_unquoted<'t>(text: &'t str, at: &'static [char]) -> impl Iterator<Item = &'t str> {
    let mut quoted = false;
    text.split(move |c| {
        quoted ^= c == '"';
        !quoted && at.contains(&c)
    })
}

/// The decoration with the operands that the grammar gives it, if the arguments fit.
fn operands(decoration: Decoration, arguments: &str) -> Option<Decorated> {
    let parameters = decoration.parameters();
    let mut words = Vec::new();
    if parameters.first().is_some_and(|first| first.0 == OperandKind::LiteralString) {
        let separators: &[char] = if parameters.len() > 1 { &[',', ':'] } else { &[] };
        let mut strings = split_unquoted(arguments, separators);
        for _ in parameters {
            spirv::push_string(&mut words, strings.next()?.trim_matches('"').as_bytes());
        }
    } else if let Some(&(_, last)) = parameters.last() {
        let number = |text: &str| Some(text.trim_matches(['"', ' ']).parse::<i64>().ok()? as u32);
        words = arguments.split(',').map(number).collect::<Option<_>>()?;
        if last == Quantifier::One && words.len() != parameters.len() {
            return None;
        }
    }
    Some((decoration, words))
}

/// The decorations for `{params:M}`. The cache size stands in another group of `text`.
fn accesses(mask: &str, text: &str) -> Vec<Decorated> {
    let mask: u32 = mask.parse().unwrap_or(0);
    let size = groups(text).find_map(|group| group.strip_prefix("cache-size:")?.parse().ok());
    let chosen = (0..).zip(ACCESS_BITS).filter(|(bit, _)| mask >> bit & 1 != 0);
    let with_operands = |(_, decoration)| match decoration {
        Decoration::CacheSizeINTEL => (decoration, vec![size.unwrap_or(0)]),
        Decoration::PrefetchINTEL => (decoration, vec![0]),
        _ => (decoration, Vec::new()),
    };
    chosen.map(with_operands).collect()
}

/// The annotations for one target's decorations: one for all groups, then each `UserSemantic`.
pub fn print<'w>(all: impl Iterator<Item = (Decoration, &'w [u32])> + Clone) -> Vec<String> {
    let find = |wanted| all.clone().find(|found| found.0 == wanted).map(|found| found.1);
    let group = |&(decoration, keyword): &(Decoration, &str)| {
        Some(format!("{{{keyword}{}}}", arguments(decoration, find(decoration)?)))
    };
    let mut groups: String = MEMORY.iter().filter_map(group).collect();
    let mut mask = 0u32;
    for (bit, decoration) in ACCESS_BITS.into_iter().enumerate() {
        if find(decoration).is_some() {
            mask |= 1 << bit;
        }
    }
    if mask != 0 {
        groups += &format!("{{params:{mask}}}");
    }
    groups.extend(POINTER.iter().filter_map(group));
    let mut texts = Vec::new();
    if !groups.is_empty() {
        texts.push(groups);
    }
    for (decoration, words) in all.clone() {
        if decoration == Decoration::UserSemantic {
            texts.push(spirv::string(words).0);
        }
    }
    texts
}

fn arguments(decoration: Decoration, mut words: &[u32]) -> String {
    let Some(&(first, _)) = decoration.parameters().first() else { return String::new() };
    if first != OperandKind::LiteralString {
        let numbers: Vec<_> = words.iter().map(|&word| (word as i32).to_string()).collect();
        return format!(":{}", numbers.join(","));
    }
    let mut text = String::new();
    for _ in decoration.parameters() {
        let (string, rest) = spirv::string(words);
        text = format!("{text}:{string}");
        words = rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn again(text: &str, target: Target) -> Vec<String> {
        let found = parse(text, true, target);
        print(found.iter().map(|(decoration, words)| (*decoration, &words[..])))
    }

    #[test]
    fn printed_groups_read_back() {
        let text = "{memory:MLAB}{pump:2}{merge:key:width}{bank_bits:4,5}{true_dual_port}\
                    {params:3}{cache-size:64}{sycl-latency-constraint:0,1,-5}";
        assert_eq!(again(text, Target::unrestricted()), [text]);
    }

    #[test]
    fn numbered_groups_become_keywords_and_the_last_of_a_kind_wins() {
        let text = r#"{5826:"DEFAULT"}{5826:"MLAB"}{5835:"1",3}{5635:"a,b}"}{sizeinfo:4}"#;
        assert_eq!(again(text, Target::unrestricted()), ["{memory:MLAB}{bank_bits:1,3}", "a,b}"]);
    }

    #[test]
    fn without_the_extension_keywords_stay_text_and_numbers_go() {
        let plain = Target { extensions: spirv::Extensions::none(), ..Target::unrestricted() };
        assert_eq!(again("{numbanks:2}", plain), ["{numbanks:2}"]);
        assert!(again("{5827:2}", plain).is_empty());
    }
}

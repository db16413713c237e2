//! Changes to the text of a module. One that leaves invalid IR is thrown away by the caller.

use fastrand::Rng;

use super::{pick, types};

type Edit = fn(&str, &mut Rng) -> Option<String>;

const EDITS: &[Edit] =
    &[retype, retype, change_space, swap_word, add_word, add_word, change_number, detour, attach];

/// Each word can stand for the others of its group.
const ALTERNATIVES: &[&str] = &[
    "private internal weak weak_odr linkonce linkonce_odr common available_externally external \
     extern_weak dso_local hidden",
    "global constant",
    "spir_func spir_kernel",
    "undef poison zeroinitializer null",
    "add sub mul udiv srem shl ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "zext sext",
    "eq ne ult sge",
    "unordered monotonic acquire release acq_rel seq_cst",
    "byval byref sret",
    "true false",
];

/// After the first text, one of the words that follow may be added.
const ADDITIONS: &[(&str, &str)] = &[
    ("define ", "internal private weak linkonce_odr available_externally hidden spir_kernel"),
    ("declare ", "extern_weak hidden zeroext noalias spir_kernel"),
    (" = ", "internal weak linkonce_odr common available_externally thread_local unnamed_addr"),
    (") ", "noinline alwaysinline convergent cold noreturn nounwind memory(none) memory(read)"),
    (") ", "noalias readonly writeonly nonnull byval(i32) sret(i64) dereferenceable(8) align(64)"),
    (") ", "addrspace(9) externally_initialized strictfp \"VCFunction\" \"referenced-indirectly\""),
    ("ptr ", "noalias readonly readnone captures(none) byval([2xi8]) byval(i1) align(2) returned"),
    ("i8 ", "zeroext signext noundef inreg"),
    ("i32 ", "zeroext signext noundef returned"),
    ("add ", "nsw nuw fast nnan reassoc"),
    ("mul ", "nsw nuw fast contract"),
    ("shl ", "nsw nuw"),
    ("call ", "fast afn nnan"),
    ("select ", "fast"),
    ("phi ", "fast"),
    ("load ", "volatile"),
    ("store ", "volatile"),
    ("getelementptr ", "inbounds nuw"),
];

/// `#` stands for a number.
const ATTACHMENTS: &[&str] = &[
    "!spirv.Decorations !{!{i32 @}}",
    "!spirv.Decorations !{!{i32 @, i32 #}}",
    "!nontemporal !{i32 1}",
    "!fpmath !{float 2.5}",
    "!alias.scope !{!{!\"scope\", !{!\"domain\"}}}",
    "!prof !{!\"branch_weights\", i32 #, i32 #}",
];

pub fn any(text: &str, rng: &mut Rng) -> Option<String> {
    pick(EDITS, rng)(text, rng)
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.%@!#$-".contains(c)
}

/// The words of a text, each with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

fn any_of<T>(items: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    rng.choice(items.collect::<Vec<_>>())
}

fn spliced(text: &str, at: usize, old: &str, new: &str) -> String {
    [&text[..at], new, &text[at + old.len()..]].concat()
}

/// Replaces a scalar type wherever it stands, but for metadata and the indexes of structs.
fn retype(text: &str, rng: &mut Rng) -> Option<String> {
    let class = pick(&[types::INTEGERS, types::FLOATS], rng);
    let (_, old) = any_of(words(text).filter(|(_, word)| class.contains(word)), rng)?;
    let new = if rng.u8(..4) == 0 { types::any(rng) } else { pick(class, rng).to_owned() };
    let mut changed = String::new();
    for line in text.split_inclusive('\n') {
        let mut done = 0;
        for (at, _) in words(line).filter(|&(_, word)| word == old && !line.starts_with('!')) {
            let is_number = line[at + old.len()..].trim_start().starts_with(char::is_numeric);
            if !(is_number && line.contains("getelementptr")) {
                changed.extend([&line[done..at], &new]);
                done = at + old.len();
            }
        }
        changed += &line[done..];
    }
    Some(changed)
}

fn change_space(text: &str, rng: &mut Rng) -> Option<String> {
    let (at, _) = any_of(text.match_indices("addrspace("), rng)?;
    let old = &text[at..=at + text[at..].find(')')?];
    Some(text.replace(old, &format!("addrspace({})", pick(types::SPACES, rng))))
}

fn swap_word(text: &str, rng: &mut Rng) -> Option<String> {
    let group: Vec<_> = pick(ALTERNATIVES, rng).split(' ').collect();
    let (at, old) = any_of(words(text).filter(|(_, word)| group.contains(word)), rng)?;
    Some(spliced(text, at, old, pick(&group, rng)))
}

fn add_word(text: &str, rng: &mut Rng) -> Option<String> {
    let (before, additions) = pick(ADDITIONS, rng);
    let (at, _) = any_of(text.match_indices(before), rng)?;
    Some(spliced(text, at, before, &format!("{before}{} ", any_of(additions.split(' '), rng)?)))
}

/// Changes a constant, an alignment, a length, or an operand of a handle type.
fn change_number(text: &str, rng: &mut Rng) -> Option<String> {
    let (at, old) = any_of(words(text).filter(|(_, word)| word.parse::<i64>().is_ok()), rng)?;
    let new = pick(types::NUMBERS, rng).to_string();
    // A type must change wherever it stands.
    let start = text[..at].rfind(['(', '<', '[', '\n'])?;
    let end = at + text[at..].find([')', '>', ']', '\n'])?;
    let is_in_type = text[..start].ends_with("target") || text[at + old.len()..].starts_with(" x ");
    if is_in_type {
        let ty = &text[start..=end];
        return Some(text.replace(ty, &spliced(ty, at - start, old, &new)));
    }
    Some(spliced(text, at, old, &new))
}

/// Sends an operand through a select, a phi, memory or a `freeze` on its way to its user.
fn detour(text: &str, rng: &mut Rng) -> Option<String> {
    let (at, value) = any_of(words(text).filter(|(_, word)| word.starts_with('%')), rng)?;
    let line = text[..at].rfind('\n')? + 1;
    let ty = type_at_end(text[line..at].trim_end()).filter(|_| text[line..].starts_with("  "))?;
    let other = types::constant(ty, rng);
    let new = format!("%detour{}", rng.u16(..));
    let label = &new[1..];
    let code = match rng.u8(..4) {
        0 => format!("{new} = select i1 undef, {ty} {value}, {ty} {other}"),
        1 => format!(
            "br label {new}.a\n{label}.a:\nbr i1 undef, label {new}.b, label {new}.c\n\
             {label}.b:\nbr label {new}.c\n\
             {label}.c:\n{new} = phi {ty} [ {value}, {new}.a ], [ {other}, {new}.b ]"
        ),
        2 => format!(
            "{new}.p = alloca {ty}\nstore {ty} {value}, ptr {new}.p\n{new} = load {ty}, ptr {new}.p"
        ),
        _ => format!("{new} = freeze {ty} {value}"),
    };
    Some(spliced(&spliced(text, at, value, &new), line, "", &format!("{code}\n")))
}

/// The type with which a text ends.
fn type_at_end(text: &str) -> Option<&str> {
    let start = match text.chars().last()? {
        ')' => text.rfind("target(").max(text.rfind("ptr addrspace("))?,
        '>' => text.rfind('<')?,
        ']' => text.rfind('[')?,
        '}' => text.rfind('{')?,
        _ => words(text).last()?.0,
    };
    Some(&text[start..])
}

/// Adds metadata to an instruction or a variable. `@` is the number of a core decoration.
fn attach(text: &str, rng: &mut Rng) -> Option<String> {
    let starts = text.match_indices("\n  ").chain(text.match_indices("\n@"));
    let (start, _) = any_of(starts, rng)?;
    let end = start + 1 + text[start + 1..].find('\n')?;
    let attachment = pick(ATTACHMENTS, rng)
        .replace('#', &pick(types::NUMBERS, rng).to_string())
        .replace('@', &rng.u8(..48).to_string());
    Some(spliced(text, end, "", &format!(", {attachment}")))
}

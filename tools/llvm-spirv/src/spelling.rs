//! LLVM's way of spelling a command line, in front of clap: one dash or two, `=true` on
//! switches, values that start with a dash, `@file`, and its wording of mistakes.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, FromArgMatches};

use crate::args::Arguments;

/// Files may name other files, but not without end.
const MAX_ARGUMENT_FILES: usize = 1000;

/// Why there is nothing to translate.
#[derive(Debug, PartialEq)]
pub enum Stop {
    Help(String),
    Mistake(String),
}

/// Parses the arguments after the program's name.
pub fn parse(words: Vec<OsString>) -> Result<Arguments, Stop> {
    let command = Arguments::command().no_binary_name(true);
    let words = respell(&command, words)?;
    let matches = command.try_get_matches_from(words).map_err(reword)?;
    let arguments = Arguments::from_arg_matches(&matches).map_err(reword)?;
    // Reports on round trips can follow each other on standard output.
    let Arguments { modes, check, output, out_dir, .. } = &arguments;
    let takes_many = modes.link || out_dir.is_some() || check.round_trip && output.is_none();
    if arguments.inputs.len() > 1 && !takes_many {
        let advice = "To translate several files, name a directory with --out-dir. To join them, use --link.";
        return Err(Stop::Mistake(format!("Too many positional arguments specified!\n{advice}")));
    }
    Ok(arguments)
}

/// The start of a help line that suggests a candidate; empty if none is close to `word`.
pub fn did_you_mean<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    closest(word, candidates).map(|guess| format!("did you mean {guess}? ")).unwrap_or_default()
}

/// The candidate that `word` is most likely a typo for.
fn closest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored =
        candidates.map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name));
    scored.min().filter(|&(distance, name)| 3 * distance <= name.len()).map(|(_, name)| name)
}

/// Replaces each `@file` by the arguments in it.
pub fn expand_files(words: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>, Stop> {
    let mut pending: Vec<OsString> = words.into_iter().collect();
    pending.reverse();
    let mut words = Vec::new();
    let mut files = 0;
    while let Some(word) = pending.pop() {
        // As in LLVM, `@name` is an ordinary argument if there is no such file.
        let Some(Ok(text)) =
            word.as_bytes().strip_prefix(b"@").map(|path| std::fs::read(OsStr::from_bytes(path)))
        else {
            words.push(word);
            continue;
        };
        let mistake = |why: &str| Stop::Mistake(format!("{}: {why}", word.display()));
        files += 1;
        if files > MAX_ARGUMENT_FILES {
            return Err(mistake("too many argument files; does one name itself?"));
        }
        let text = String::from_utf8(text).map_err(|_| mistake("the file is not UTF-8 text"))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let inner = shlex::split(&text).ok_or_else(|| mistake("a quotation does not end"))?;
        pending.extend(inner.into_iter().rev().map(OsString::from));
    }
    Ok(words)
}

/// Spells each option as `--name=value` or `-n=value`.
fn respell(command: &Command, words: Vec<OsString>) -> Result<Vec<OsString>, Stop> {
    let mut words = words.into_iter();
    let mut out = Vec::new();
    while let Some(word) = words.next() {
        let Some((name, value)) = split_option(&word) else {
            let is_last_option = word == "--";
            out.push(word);
            if is_last_option {
                out.extend(words.by_ref());
            }
            continue;
        };
        if matches!(name, "h" | "help" | "help-hidden" | "help-list") {
            return Err(Stop::Help(command.clone().render_help().to_string()));
        }
        let option = command
            .get_arguments()
            .find(|option| is_called(option, name))
            .ok_or_else(|| unknown_option(command, &word, name))?;
        let flag = option.get_long().map_or_else(|| format!("-{name}"), |long| format!("--{long}"));
        let with =
            |value: &OsStr| OsString::from_vec([flag.as_bytes(), b"=", value.as_bytes()].concat());
        if !option.get_action().takes_values() {
            out.retain(|earlier| *earlier != *flag);
            if boolean(&flag, value)? {
                out.push(OsString::from(&flag));
            }
        } else if option.get_value_names().is_some_and(|names| names == ["BOOL"]) {
            out.push(with(boolean(&flag, value)?.to_string().as_ref()));
        } else if let Some(value) = value.or(option.is_require_equals_set().then_some("".as_ref()))
        {
            out.push(with(value));
        } else {
            out.push(with(
                &words.next().ok_or_else(|| option_mistake(&flag, "requires a value!"))?,
            ));
        }
    }
    Ok(out)
}

/// The name and the value of `-name=value`, or of `-j4`.
fn split_option(word: &OsStr) -> Option<(&str, Option<&OsStr>)> {
    let rest = word.as_bytes().strip_prefix(b"-")?;
    let rest = rest.strip_prefix(b"-").unwrap_or(rest);
    let (name, value) = match (rest, rest.iter().position(|&byte| byte == b'=')) {
        ([], _) => return None,
        ([b'j', b'0'..=b'9', ..], _) => (&rest[..1], Some(&rest[1..])),
        (_, Some(equals)) => (&rest[..equals], Some(&rest[equals + 1..])),
        (_, None) => (rest, None),
    };
    Some((str::from_utf8(name).unwrap_or_default(), value.map(OsStr::from_bytes)))
}

fn is_called(option: &Arg, name: &str) -> bool {
    option.get_long() == Some(name)
        || option.get_short().is_some_and(|short| name.chars().eq([short]))
        || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
}

fn boolean(flag: &str, value: Option<&OsStr>) -> Result<bool, Stop> {
    match value.map(OsStr::to_string_lossy).as_deref() {
        None | Some("" | "1" | "true" | "True" | "TRUE") => Ok(true),
        Some("0" | "false" | "False" | "FALSE") => Ok(false),
        Some(other) => Err(option_mistake(
            flag,
            &format!("'{other}' is invalid value for boolean argument! Try 0 or 1"),
        )),
    }
}

fn option_mistake(flag: &str, complaint: &str) -> Stop {
    Stop::Mistake(format!("for the {flag} option: {complaint}"))
}

fn unknown_option(command: &Command, word: &OsStr, name: &str) -> Stop {
    let guess = closest(name, command.get_arguments().filter_map(Arg::get_long));
    let guess =
        guess.map(|long| format!("\nllvm-spirv: Did you mean '--{long}'?")).unwrap_or_default();
    Stop::Mistake(format!(
        "Unknown command line argument '{}'.  Try: 'llvm-spirv --help'{guess}",
        word.to_string_lossy().escape_debug()
    ))
}

fn reword(error: clap::Error) -> Stop {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let usage = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    let flag = usage.split([' ', '[', '=']).next().unwrap_or_default();
    match (error.kind(), part(ContextKind::ValidValue)) {
        (ErrorKind::InvalidValue, values) if values.is_empty() => {
            option_mistake(flag, "requires a value!")
        }
        (ErrorKind::InvalidValue, values) => option_mistake(
            flag,
            &format!("Cannot find option named '{value}'!\nIts values are: {values}"),
        ),
        (ErrorKind::ValueValidation, _) => {
            option_mistake(flag, &format!("'{value}' value invalid for uint argument!"))
        }
        _ => {
            let text = error.to_string();
            Stop::Mistake(text.split("\n\n").next().unwrap_or_default().replacen("error: ", "", 1))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &str) -> Result<Arguments, Stop> {
        parse(line.split(' ').map(OsString::from).collect())
    }

    #[test]
    fn the_flags_are_well_formed() {
        Arguments::command().debug_assert();
    }

    #[test]
    fn values_may_start_with_a_dash_and_lists_accumulate() {
        let args = parse_line("-spirv-ext -all,+a in --spirv-ext=+b -o x --o -").unwrap();
        assert_eq!(args.both.spirv_ext, ["-all", "+a", "+b"]);
        assert_eq!(args.output.unwrap().as_os_str(), "-");
        assert_eq!(args.inputs, [OsStr::new("in")]);
    }

    #[test]
    fn the_last_value_of_a_switch_wins() {
        let args = parse_line("-r -r=0 --spirv-text=false -spirv-text --spirv-legalize=0").unwrap();
        assert_eq!(
            (args.modes.reverse, args.forms.spirv_text, args.forward.spirv_legalize),
            (false, true, false)
        );
    }

    #[test]
    fn an_optional_value_needs_its_equals_sign() {
        let args =
            parse_line("--spirv-allow-unknown-intrinsics --spirv-lower-const-expr in").unwrap();
        assert_eq!(args.forward.spirv_allow_unknown_intrinsics, [""]);
        assert_eq!(args.inputs, [OsStr::new("in")]);
    }

    #[test]
    fn a_value_cannot_be_joined_to_its_option() {
        let message = "Unknown command line argument '-ox'.  Try: 'llvm-spirv --help'";
        assert_eq!(parse_line("-ox").unwrap_err(), Stop::Mistake(message.into()));
    }
}

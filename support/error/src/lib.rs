//! The one error type of every crate: a kind, a message and a place.

use std::fmt::{self, Display, Formatter, Write};

/// The result of anything that depends on the input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident = $status:literal, $prefix:literal;)*) => {
        /// A class of failure. Scripts match its exit status and its message prefix.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Kind { $($(#[$doc])* $name,)* }

        impl Kind {
            /// The exit status of the command line.
            pub fn status(self) -> u8 {
                match self { $(Self::$name => $status,)* }
            }

            /// What is printed before the message.
            pub fn prefix(self) -> &'static str {
                match self { $(Self::$name => $prefix,)* }
            }
        }
    };
}

kinds! {
    /// LLVM cannot read the input.
    UnreadableIr = 1, "";
    /// The triple is not a SPIR or SPIR-V one.
    InvalidTargetTriple = 1,
        "InvalidTargetTriple: Expects spir-unknown-unknown or spir64-unknown-unknown. ";
    /// The triple names an unknown SPIR-V version.
    InvalidSubArch = 2, "InvalidSubArch: Expecting v1.0-v1.6. ";
    /// The triple's version is above the ceiling.
    TripleMaxVersionIncompatible = 3,
        "TripleMaxVersionIncompatible: Triple version and maximum version are incompatible. ";
    /// The addressing model is unknown.
    InvalidAddressingModel = 4, "InvalidAddressingModel: Expects 0-2. ";
    /// The memory model is unknown.
    InvalidMemoryModel = 5, "InvalidMemoryModel: Expects 0-3. ";
    /// A function control mask has an unknown bit.
    InvalidFunctionControlMask = 6, "InvalidFunctionControlMask: ";
    /// An extended instruction set is unknown.
    InvalidBuiltinSetName = 7, "InvalidBuiltinSetName: Expects OpenCL.std. ";
    /// An intrinsic has no translation.
    InvalidFunctionCall = 8, "InvalidFunctionCall: Unexpected llvm intrinsic:\n ";
    /// An integer width has no translation.
    InvalidBitWidth = 9, "InvalidBitWidth: Invalid bit width in input: ";
    /// The SPIR-V, read or about to be written, is malformed.
    InvalidModule = 10, "InvalidModule: Invalid SPIR-V module: ";
    /// The LLVM module is malformed.
    InvalidLlvmModule = 11, "InvalidLlvmModule: Invalid LLVM module: ";
    /// An opcode has no translation.
    UnimplementedOpCode = 12, "UnimplementedOpCode: Unimplemented opcode ";
    /// A function is used as a value, and the extension for that is not allowed.
    FunctionPointers = 13, "FunctionPointers: Can't translate function pointer:\n ";
    /// An instruction has no translation, or has unsuitable operands.
    InvalidInstruction = 14, "InvalidInstruction: Can't translate llvm instruction:\n ";
    /// An instruction is too long to encode, or runs past the end of the module.
    InvalidWordCount = 15, "InvalidWordCount:  ";
    /// An execution mode needs SPIR-V 1.1.
    Requires1_1 = 16, "Requires1_1: Feature requires SPIR-V 1.1 or greater: ";
    /// The module needs a version above the ceiling.
    RequiresVersion = 17, "RequiresVersion: Cannot fulfill SPIR-V version restriction:\n ";
    /// The module needs an extension that is not allowed.
    RequiresExtension = 18,
        "RequiresExtension: Feature requires the following SPIR-V extension:\n ";
    /// A function other than `printf` is variadic.
    UnsupportedVarArgFunction = 23,
        "UnsupportedVarArgFunction: Variadic functions other than 'printf' are not supported in SPIR-V. ";
    /// The module needs an extension that is read but never written.
    DeprecatedExtension = 24,
        "DeprecatedExtension: Feature requires the following deprecated SPIR-V extension:\n ";
    /// A built-in is called with too few or too many arguments.
    InvalidNumberOfOperands = 25,
        "InvalidNumberOfOperands: Number of operands does not match the expected count. ";
    /// The input is past a stated limit of size or nesting.
    LimitExceeded = 26, "LimitExceeded: ";
    /// LLVM's verifier rejects what a SPIR-V module translates to.
    Unverifiable = 255, "Fails to verify module: ";
    /// The options are wrong, or a file cannot be read or written.
    Usage = 255, "";
    /// A bug in the translator: it panicked, or one of its passes left invalid IR.
    Internal = 101, "internal error: ";
    /// The inputs of a link do not fit together.
    Link = 27, "LinkError: ";
}

/// Where an error is. Each part is known only for some errors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The function's name.
    pub function: Option<String>,
    /// The instruction or global, as text.
    pub instruction: Option<String>,
    /// `file:line:column`, from debug information.
    pub source: Option<String>,
    /// The offset into a SPIR-V module, in words.
    pub word: Option<usize>,
    /// Which of the inputs of a link.
    pub input: Option<String>,
}

/// Why translation failed. The methods that add a place keep what is already set, so the
/// innermost caller wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: Kind,
    message: String,
    place: Place,
    help: Option<String>,
    missing_extensions: Vec<String>,
}

impl Error {
    /// An error with no place.
    #[cold]
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            place: Place::default(),
            help: None,
            missing_extensions: Vec::new(),
        }))
    }

    /// The refusal for the extension called `name`, with the flag that allows it.
    pub fn requires_extension(name: &str) -> Self {
        Self::new(Kind::RequiresExtension, name).needing(name)
    }

    /// The class of failure.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The cause, without prefix or place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it happened.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What to do about it, as given to [`help`](Self::help).
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The extensions that the input needs and the options do not allow, by their full names.
    pub fn missing_extensions(&self) -> &[String] {
        &self.0.missing_extensions
    }

    /// Names one of several inputs.
    pub fn in_input(mut self, name: impl Into<String>) -> Self {
        self.0.place.input.get_or_insert_with(|| name.into());
        self
    }

    /// Names the function.
    pub fn in_function(mut self, name: impl Into<String>) -> Self {
        self.0.place.function.get_or_insert_with(|| name.into());
        self
    }

    /// Names the instruction.
    pub fn at_instruction(mut self, text: impl Display) -> Self {
        self.0.place.instruction.get_or_insert_with(|| text.to_string().trim().to_owned());
        self
    }

    /// Names the position in the program's source.
    pub fn at_source(mut self, position: impl Into<String>) -> Self {
        self.0.place.source.get_or_insert_with(|| position.into());
        self
    }

    /// Names the offset in a SPIR-V module.
    pub fn at_word(mut self, offset: usize) -> Self {
        self.0.place.word.get_or_insert(offset);
        self
    }

    /// Adds lines to the message.
    pub fn detail(mut self, text: impl Display) -> Self {
        self.0.message += &format!("\n{text}");
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, advice: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| advice.into());
        self
    }

    /// Says which flag allows the extension that would express the construct.
    pub fn needing(mut self, extension: &str) -> Self {
        if self.0.missing_extensions.is_empty() {
            self.0.missing_extensions.push(extension.to_owned());
        }
        self.help(format!("allow it with --spirv-ext=+{extension}"))
    }

    /// Says which flag allows all that the module needs, in place of what [`needing`](Self::needing)
    /// has said of one construct.
    pub fn needing_all<'a>(mut self, extensions: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<String> = extensions.into_iter().map(str::to_owned).collect();
        if names != self.0.missing_extensions {
            let list = names.join(",+");
            self.0.help = Some(format!("allow all that the module needs with --spirv-ext=+{list}"));
            self.0.missing_extensions = names;
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Details { kind, message, place, help, .. } = &*self.0;
        write!(f, "{}{}", kind.prefix(), Escaped { text: message, except: &['\n', '\t'] })?;
        let word = place.word.map(|offset| offset.to_string());
        let instruction = place.instruction.clone().filter(|text| !message.contains(text));
        let input = place.input.clone().filter(|name| !message.contains(name));
        let lines = [
            ("", &instruction),
            ("in function ", &place.function),
            ("at ", &place.source),
            ("at word ", &word),
            ("in ", &input),
            ("help: ", help),
        ];
        for (label, text) in lines {
            if let Some(text) = text {
                write!(f, "\n  {label}{}", Escaped { text, except: &[] })?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Text with its control characters escaped, except the given ones: names come from the input,
/// and must not drive a terminal.
struct Escaped<'a> {
    text: &'a str,
    except: &'static [char],
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for c in self.text.chars() {
            if c.is_control() && !self.except.contains(&c) {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefix_comes_first_and_the_innermost_place_wins() {
        let error =
            Error::requires_extension("SPV_KHR_fma").in_function("inner").in_function("outer");
        assert_eq!(error.kind().status(), 18);
        assert_eq!(error.advice(), Some("allow it with --spirv-ext=+SPV_KHR_fma"));
        assert_eq!(
            error.to_string(),
            "RequiresExtension: Feature requires the following SPIR-V extension:\n SPV_KHR_fma\n  \
             in function inner\n  help: allow it with --spirv-ext=+SPV_KHR_fma"
        );
    }

    #[test]
    fn control_characters_in_names_are_escaped() {
        let error = Error::new(Kind::Usage, "a\x1b[2J").in_function("f\ng");
        assert_eq!(error.to_string(), "a\\u{1b}[2J\n  in function f\\ng");
    }
}

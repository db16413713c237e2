//! The comments in a case that say how to launch its kernels and what they must compute.
//!
//! ```text
//! LAUNCH: name global=4 local=2 offset=1    each size is optional
//! ARG: int[4] 1 2 -> 3 4 5 6                a buffer before and after; the rest is zero
//! ARG: float 2.5                            a value
//! ARG: pipe 8                               the case's one pipe of ints
//! ```

use crate::Result;

pub struct Launch {
    pub kernel: String,
    pub global: usize,
    pub local: Option<usize>,
    pub offset: usize,
    pub args: Vec<Arg>,
}

pub enum Arg {
    Buffer { element: Element, before: Vec<u8>, after: Option<Vec<u8>> },
    Value(Vec<u8>),
    Pipe { packets: u32 },
}

/// A scalar type of OpenCL C.
#[derive(Clone, Copy)]
pub struct Element {
    size: usize,
    is_float: bool,
}

impl Element {
    fn named(name: &str) -> Result<Self> {
        let size = match name.trim_start_matches('u') {
            "char" => 1,
            "short" => 2,
            "int" | "float" => 4,
            "long" | "double" => 8,
            _ => return Err(format!("unknown type {name}").into()),
        };
        Ok(Self { size, is_float: matches!(name, "float" | "double") })
    }

    fn encode(self, numbers: &str, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for number in numbers.split_whitespace() {
            let bits = match (number.strip_prefix("0x"), self.is_float, self.size) {
                (Some(digits), ..) => u64::from_str_radix(digits, 16)?,
                (_, true, 4) => number.parse::<f32>()?.to_bits().into(),
                (_, true, _) => number.parse::<f64>()?.to_bits(),
                _ => number.parse::<i128>()? as u64,
            };
            bytes.extend(&bits.to_le_bytes()[..self.size]);
        }
        if bytes.len() > count * self.size {
            return Err(format!("more than {count} numbers").into());
        }
        bytes.resize(count * self.size, 0);
        Ok(bytes)
    }

    /// Names the first element whose bits differ.
    pub fn compare(self, found: &[u8], expected: &[u8]) -> Result<()> {
        let bits = |bytes: &[u8]| bytes.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte));
        let pairs = found.chunks(self.size).map(bits).zip(expected.chunks(self.size).map(bits));
        match pairs.enumerate().find(|(_, (found, expected))| found != expected) {
            Some((index, (found, expected))) => {
                Err(format!("element {index} is {found:#x}, and should be {expected:#x}").into())
            }
            None => Ok(()),
        }
    }
}

pub fn parse(text: &str) -> Result<Vec<Launch>> {
    let mut launches = Vec::new();
    for line in text.lines().map(|line| line.trim_start_matches(['/', ';', ' '])) {
        if let Some(words) = line.strip_prefix("LAUNCH:") {
            launches.push(launch(words)?);
        } else if let Some(words) = line.strip_prefix("ARG:") {
            launches.last_mut().ok_or("ARG comes before LAUNCH")?.args.push(arg(words.trim())?);
        }
    }
    let mut args = launches.iter().flat_map(|launch| &launch.args);
    if !args.any(|arg| matches!(arg, Arg::Buffer { after: Some(_), .. })) {
        return Err("no ARG line has values to expect".into());
    }
    Ok(launches)
}

fn launch(words: &str) -> Result<Launch> {
    let mut words = words.split_whitespace();
    let kernel = words.next().ok_or("LAUNCH names no kernel")?.into();
    let mut launch = Launch { kernel, global: 1, local: None, offset: 0, args: Vec::new() };
    for word in words {
        match word.split_once('=') {
            Some(("global", size)) => launch.global = size.parse()?,
            Some(("local", size)) => launch.local = Some(size.parse()?),
            Some(("offset", size)) => launch.offset = size.parse()?,
            _ => return Err(format!("unknown setting {word}").into()),
        }
    }
    Ok(launch)
}

fn arg(words: &str) -> Result<Arg> {
    let (ty, numbers) = words.split_once(' ').unwrap_or((words, ""));
    let Some((name, count)) = ty.trim_end_matches(']').split_once('[') else {
        return Ok(match ty {
            "pipe" => Arg::Pipe { packets: numbers.parse()? },
            _ => Arg::Value(Element::named(ty)?.encode(numbers, 1)?),
        });
    };
    let element = Element::named(name)?;
    let count = count.parse()?;
    let mut lists = numbers.split("->").map(|list| element.encode(list, count));
    let before = lists.next().expect("a split has a first part")?;
    Ok(Arg::Buffer { element, before, after: lists.next().transpose()? })
}

//! A program that is being written: its blocks, its values and its parts of the two buffers.

use std::fmt::Display;

use fastrand::Rng;

use super::types::{BOOL, I8, I32, Type, Value, float, float_text, int};

/// The most bits in a value.
pub const MAX_BITS: u32 = 640;
pub const INPUT_SIZE: u32 = 256;
pub const GLOBAL: &str = "ptr addrspace(1)";

const WIDTHS: &[u32] =
    &[1, 1, 2, 3, 4, 7, 8, 8, 12, 16, 24, 32, 32, 33, 48, 63, 64, 64, 65, 96, 128, 128, 129, 256];
const LENGTHS: &[u32] = &[1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 12, 16, 17, 32];

pub struct Program {
    pub rng: Rng,
    /// The name of its function, with the `@`.
    pub symbol: String,
    /// The globals and functions that the program uses.
    definitions: String,
    /// Its variables at program scope: the type of each address, and its name.
    variables: Vec<(String, String)>,
    blocks: Vec<String>,
    pub label: String,
    /// What starts each new line.
    pub prefix: &'static str,
    /// The results that later statements may use.
    results: Vec<Value>,
    names: u32,
    reserved: u32,
}

impl Program {
    pub fn new(symbol: String, seed: u64) -> Self {
        let mut program = Self {
            rng: Rng::with_seed(seed),
            symbol,
            definitions: String::new(),
            variables: Vec::new(),
            blocks: Vec::new(),
            label: String::new(),
            prefix: "",
            results: Vec::new(),
            names: 0,
            reserved: 0,
        };
        program.enter("entry");
        program.line(format!("%first = load i8, {GLOBAL} %in"));
        program.line("%yes = icmp eq i8 %first, 1");
        program
    }

    /// Runs of equal bytes make carries travel. The first byte makes `%yes` true.
    pub fn input(&mut self) -> Vec<u8> {
        let mut bytes = vec![1];
        while bytes.len() < INPUT_SIZE as usize {
            let kind = self.rng.u8(..6);
            let length = self.rng.u8(1..12);
            bytes.extend((0..length).map(|_| [0, 255, self.rng.u8(..)][kind.min(2) as usize]));
        }
        bytes.truncate(INPUT_SIZE as usize);
        bytes
    }

    pub fn output_size(&self) -> u32 {
        self.reserved.next_multiple_of(128)
    }

    /// The blocks after the first come in any order, so some precede their dominators.
    pub fn text(mut self) -> String {
        self.line("ret void");
        self.rng.shuffle(&mut self.blocks[1..]);
        let variables = self.variables().replace('@', "%");
        let definitions = self.definitions;
        let symbol = self.symbol;
        let blocks = self.blocks.concat();
        format!(
            "{definitions}define void {symbol}({GLOBAL} %out, {GLOBAL} %in, i64 %id{variables}) \
             convergent noinline {{\n{blocks}}}\n\n"
        )
    }

    // Choices

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    /// An attribute that keeps a function apart, or none.
    pub fn inlining(&mut self) -> &'static str {
        self.pick(&["noinline", ""])
    }

    pub fn width(&mut self) -> u32 {
        if self.one_in(6) { self.rng.u32(1..200) } else { self.pick(WIDTHS) }
    }

    pub fn length(&mut self) -> u32 {
        self.pick(LENGTHS)
    }

    /// A type that `suits`: often that of an earlier result, so that statements form chains.
    pub fn type_where(&mut self, suits: impl Fn(Type) -> bool) -> Type {
        if let Some(earlier) = self.earlier(&suits).filter(|_| self.rng.bool()) {
            return earlier.ty;
        }
        loop {
            let scalar =
                if self.one_in(4) { float(self.pick(&[32, 64])) } else { int(self.width()) };
            let ty = if self.rng.bool() { scalar.vector(self.length()) } else { scalar };
            if ty.total_bits() <= MAX_BITS && suits(ty) {
                return ty;
            }
        }
    }

    pub fn any_type(&mut self) -> Type {
        self.type_where(|_| true)
    }

    pub fn int_type(&mut self) -> Type {
        self.type_where(|ty| !ty.is_float)
    }

    /// Integers of some width, in as many lanes as `shape` has.
    pub fn integers_like(&mut self, shape: Type) -> Type {
        shape.of(int(self.width().min(MAX_BITS / shape.count())))
    }

    // Text

    pub fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn line(&mut self, instruction: impl Display) {
        let block = self.blocks.last_mut().expect("there is an entry block");
        *block += &format!("{}  {instruction}\n", self.prefix);
    }

    pub fn enter(&mut self, label: &str) {
        self.blocks.push(format!("{label}:\n"));
        self.label = label.into();
    }

    /// Adds a block that runs only if a condition holds.
    pub fn when(&mut self, condition: &Value, fill: impl FnOnce(&mut Self)) {
        let [then, join] = ["then", "join"].map(|name| self.name(name));
        self.line(format!("br {condition}, label %{then}, label %{join}"));
        self.enter(&then);
        fill(self);
        self.line(format!("br label %{join}"));
        self.enter(&join);
    }

    /// Adds a global or a function, which `text` writes given its name.
    pub fn define(&mut self, text: impl FnOnce(&str) -> String) -> String {
        let name = self.name(&format!("{}.", self.symbol));
        self.definitions += &(text(&name) + "\n");
        name
    }

    /// Adds a variable at program scope, and returns the parameter that holds its
    /// address. Without its optimiser, PoCL 7.1 cannot link a function that names a variable,
    /// unless that is a kernel. It aligns only the variables that state an alignment.
    pub fn variable(&mut self, space: u32, initial: impl Display) -> String {
        let name = self.define(|name| {
            format!("{name} = internal addrspace({space}) global {initial}, align 128")
        });
        self.variables.push((format!("ptr addrspace({space})"), name.clone()));
        name.replace('@', "%")
    }

    /// The last arguments of a call of this program.
    pub fn variables(&self) -> String {
        self.variables
            .iter()
            .map(|(ty, name)| format!(", {ty} {name}"))
            .collect::<Vec<_>>()
            .concat()
    }

    /// Adds an instruction, and returns its register.
    pub fn register(&mut self, instruction: impl Display) -> String {
        let name = self.name("%v");
        self.line(format!("{name} = {instruction}"));
        name
    }

    // Instructions

    pub fn op(&mut self, ty: Type, instruction: impl Display) -> Value {
        ty.literal(self.register(instruction))
    }

    pub fn binary(&mut self, opcode: &str, left: &Value, right: &Value) -> Value {
        self.op(left.ty, format!("{opcode} {left}, {}", right.name))
    }

    pub fn compare(&mut self, predicate: &str, left: &Value, right: &Value) -> Value {
        let opcode = if left.ty.is_float { "fcmp" } else { "icmp" };
        self.op(left.ty.of(BOOL), format!("{opcode} {predicate} {left}, {}", right.name))
    }

    pub fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        self.op(yes.ty, format!("select {condition}, {yes}, {no}"))
    }

    pub fn lane(&mut self, vector: &Value, index: u32) -> Value {
        self.op(vector.ty.scalar(), format!("extractelement {vector}, i32 {index}"))
    }

    pub fn cast(&mut self, opcode: &str, value: &Value, to: Type) -> Value {
        self.op(to, format!("{opcode} {value} to {to}"))
    }

    pub fn resize(&mut self, extension: &str, value: &Value, to: Type) -> Value {
        match to.bits.cmp(&value.ty.bits) {
            std::cmp::Ordering::Less => self.cast("trunc", value, to),
            std::cmp::Ordering::Equal => value.clone(),
            std::cmp::Ordering::Greater => self.cast(extension, value, to),
        }
    }

    pub fn call(&mut self, ty: Type, intrinsic: &str, args: &[&Value]) -> Value {
        self.op(ty, call(ty, intrinsic, args))
    }

    /// Calls an intrinsic that gives a pair.
    pub fn call_pair(&mut self, types: [Type; 2], intrinsic: &str, args: &[&Value]) -> [Value; 2] {
        let pair = format!("{{{}, {}}}", types[0], types[1]);
        let both = self.register(call(&pair, intrinsic, args));
        [0, 1].map(|index| self.op(types[index], format!("extractvalue {pair} {both}, {index}")))
    }

    // Operands

    fn earlier(&mut self, suits: impl Fn(Type) -> bool) -> Option<Value> {
        let suitable: Vec<_> = self.results.iter().filter(|value| suits(value.ty)).collect();
        self.rng.choice(suitable).cloned()
    }

    pub fn constant(&mut self, ty: Type) -> Value {
        ty.awkward_constant(&mut self.rng)
    }

    pub fn value(&mut self, ty: Type) -> Value {
        match (self.rng.u8(..8), self.earlier(|other| other == ty)) {
            (0..3, Some(earlier)) => earlier,
            (3, _) => self.constant(ty),
            (0 | 4 | 5, _) => self.load_input(ty),
            _ => {
                let constant = self.constant(ty);
                self.select(&BOOL.literal("%yes"), &constant, &ty.zero())
            }
        }
    }

    pub fn values<const N: usize>(&mut self, ty: Type) -> [Value; N] {
        [(); N].map(|()| self.value(ty))
    }

    /// Unsigned integers below `limit`, which the type must be able to count up to.
    pub fn below(&mut self, ty: Type, limit: u32) -> Value {
        let constant = ty.constant(|_| self.rng.u32(..limit));
        if self.one_in(3) {
            constant
        } else {
            self.select(&BOOL.literal("%yes"), &constant, &ty.zero())
        }
    }

    /// An index below `limit`, of any type in which it is not negative.
    pub fn index(&mut self, limit: u32) -> Value {
        let bits = if self.rng.bool() { I32.bits } else { self.width().max(limit.ilog2() + 2) };
        self.below(int(bits), limit)
    }

    /// An address in `%in` or `%out`, with its type.
    pub fn address(&mut self, buffer: &str, offset: u32) -> String {
        let address = self.register(format!("getelementptr i8, {GLOBAL} {buffer}, i64 {offset}"));
        format!("{GLOBAL} {address}")
    }

    fn load_input(&mut self, ty: Type) -> Value {
        let whole = in_whole_bytes(ty);
        let alignment = self.pick(&[1, 4, 16]);
        let offset = self.rng.u32(..INPUT_SIZE - whole.total_bits() / 8) / alignment * alignment;
        let address = self.address("%in", offset);
        let loaded = self.load(whole, &format!("{address}, align {alignment}"));
        let value = self.resize("zext", &loaded, ty);
        self.settled(value)
    }

    // Results

    /// Replaces each NaN, whose bits LangRef leaves open, by one known NaN.
    fn settled(&mut self, value: Value) -> Value {
        if !value.ty.is_float {
            return value;
        }
        let is_nan = self.compare("uno", &value, &value);
        self.select(&is_nan, &value.ty.splat(float_text(f64::NAN, 64)), &value)
    }

    /// Reserves bytes of the output, aligned to 16, and returns their offset.
    pub fn reserve(&mut self, bytes: u32) -> u32 {
        let offset = self.reserved;
        self.reserved += bytes.next_multiple_of(16);
        offset
    }

    /// Stores a result to the output, and offers it to later statements.
    pub fn keep(&mut self, value: Value) {
        let value = self.settled(value);
        self.output(&value);
        self.results.push(value);
    }

    /// Stores a value that is no NaN to the output.
    pub fn output(&mut self, value: &Value) {
        let whole = self.resize("zext", value, in_whole_bytes(value.ty));
        let offset = self.reserve(whole.ty.total_bits() / 8);
        let address = self.address("%out", offset);
        self.store(&whole, &format!("{address}, align 16"));
    }
}

/// The type itself if it fills its last byte, since otherwise the rest of that is undefined.
fn in_whole_bytes(ty: Type) -> Type {
    match ty.total_bits() % I8.bits {
        0 => ty,
        _ => ty.of(int(ty.bits.next_multiple_of(I8.bits))),
    }
}

fn call(result: impl Display, intrinsic: &str, args: &[&Value]) -> String {
    let args: Vec<_> = args.iter().map(|arg| arg.to_string()).collect();
    format!("call {result} @llvm.{intrinsic}({})", args.join(", "))
}

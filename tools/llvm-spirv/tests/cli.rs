//! What scripts rely on beyond a file's contents: exit statuses, file names, and safe output.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const IR: &str = "target triple = \"spir64-unknown-unknown\"
define spir_kernel void @k() {
  ret void
}
";
const SPIRV_MAGIC: &[u8] = b"\x03\x02\x23\x07";

/// A directory that holds `k.ll`.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("k.ll", IR);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The status and the standard error of a script, in which `$0` is the program.
    fn shell(&self, script: &str) -> (Option<i32>, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_llvm-spirv")]).current_dir(self.path(""));
        let output = shell.output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    fn pipe(&self, line: &str, input: &[u8]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llvm-spirv"));
        command.args(line.split_whitespace()).current_dir(self.path(""));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    /// The standard output of a run that must succeed.
    fn run(&self, line: &str) -> Vec<u8> {
        let output = self.pipe(line, b"");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn fails(&self, line: &str, status: i32, message: &str) {
        let output = self.pipe(line, b"");
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(message), "{line}: {stderr}");
        assert_eq!(output.status.code(), Some(status), "{line}");
    }
}

#[test]
fn each_mistake_has_its_status_and_message() {
    let sandbox = Sandbox::new();
    sandbox.run("k.ll");
    sandbox.write("empty", "");
    sandbox.write("junk", "neither one nor the other");
    sandbox.write("loop", "@loop");
    for (line, status, message) in [
        ("--spirv-txet", 1, "Did you mean '--spirv-text'?"),
        (
            "--spirv-target-env=CL9",
            1,
            "for the --spirv-target-env option: Cannot find option named 'CL9'!",
        ),
        ("--fnvar-arch=x", 1, "for the --fnvar-arch option: 'x' value invalid"),
        ("k.ll -o", 1, "for the -o option: requires a value!"),
        ("k.ll k.ll", 1, "Too many positional arguments specified!"),
        ("@loop", 1, "too many argument files"),
        ("missing.bc", 1, "Could not open input file: No such file or directory"),
        ("junk", 1, "expected top-level entity"),
        ("k.spv -o -", 1, "k.spv is SPIR-V, not LLVM IR"),
        ("-r missing.spv", 10, "header parsing error"),
        ("-r junk", 10, "invalid magic number"),
        ("-r k.ll", 10, "the input is LLVM IR"),
        ("-r empty", 255, "Can't translate, file is empty"),
        ("--spirv-ext=+SPV_KHR_fam", 255, "did you mean SPV_KHR_fma?"),
        ("--spirv-ext=SPV_KHR_fma", 255, "Invalid value of --spirv-ext"),
        ("-r -s", 255, "Cannot have both -r and -s options"),
        ("-to-text -r", 255, "Cannot use -to-text with"),
        ("-to-binary -s", 255, "Cannot use -to-binary with"),
        ("-S k.ll", 255, "needs -r or -s"),
        ("--spirv-version=1.4 --spirv-max-version=1.2", 255, "above --spirv-max-version"),
        ("--spirv-ext-inst=none --spirv-ext-inst=none", 255, "cannot be used more than once"),
        ("--fnvar-spec-enable", 255, "can be used only with -r"),
        ("-r --fnvar-target=1", 255, "need to be enabled with --fnvar-spec-enable"),
        ("-r --fnvar-spec-enable --fnvar-family=1", 255, "category must be specified"),
        ("--round-trip --spirv-txet k.ll", 2, "Unknown command line argument"),
        ("--round-trip junk", 2, "expected top-level entity"),
        ("--round-trip -r k.spv", 2, "cannot be used with"),
        ("--round-trip --against junk k.ll", 10, "invalid magic number\n  at junk"),
        ("--against k.spv k.ll", 1, "--round-trip"),
        ("k.ll -o missing/k.spv", 255, "Fails to open output file: No such file or directory"),
        ("k.ll -o /dev/full", 255, "No space left on device"),
    ] {
        sandbox.fails(line, status, message);
    }
}

#[test]
fn deep_text_is_refused_and_brackets_in_strings_are_text() {
    let sandbox = Sandbox::new();
    let brackets = "[".repeat(3_000_000);
    sandbox.write("deep.ll", &format!("{IR}@g = global {}", "[1 x ".repeat(3_000_000)));
    sandbox.fails("deep.ll", 26, "brackets nest more than 1024 deep\n  at deep.ll:5");
    sandbox.write("flat.ll", &format!("{IR}; {brackets}\n!0 = !{{!\"{brackets}\"}}"));
    sandbox.run("flat.ll");
}

#[test]
fn the_default_output_is_named_after_the_input() {
    let sandbox = Sandbox::new();
    for line in ["k.ll", "k.ll -spirv-text", "k.ll -spirv-tools-dis", "-s k.ll", "-r k.spv"] {
        sandbox.run(line);
    }
    assert_eq!(sandbox.names(), ["k.bc", "k.ll", "k.regularized.bc", "k.spt", "k.spv", "k.spvasm"]);
}

#[test]
fn both_directions_work_on_pipes() {
    let sandbox = Sandbox::new();
    let spirv = sandbox.pipe("", IR.as_bytes()).stdout;
    assert_eq!(spirv, sandbox.run("k.ll -o /dev/stdout"));
    let ir = String::from_utf8(sandbox.pipe("-r -S", &spirv).stdout).unwrap();
    assert!(ir.contains("define spir_kernel void @k()"), "{ir}");
}

#[test]
fn an_argument_file_may_come_from_any_editor() {
    let sandbox = Sandbox::new();
    sandbox.write("inner", "-o\r\n\"two words\"");
    sandbox.write("outer", "\u{feff}k.ll\r\n\r\n@inner\r\n");
    sandbox.run("@outer");
    assert!(sandbox.read("two words").starts_with(SPIRV_MAGIC));
}

#[test]
fn a_failure_leaves_the_old_output_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    sandbox.fails("k.ll --mtriple=x86_64 -o out", 1, "InvalidTargetTriple");
    assert_eq!((sandbox.read("out"), sandbox.names().len()), (b"old".into(), 2));
}

#[test]
fn a_kill_while_writing_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    let script = format!("ulimit -f 0; exec {} k.ll -o out", env!("CARGO_BIN_EXE_llvm-spirv"));
    let status = Command::new("sh").args(["-c", &script]).current_dir(sandbox.path("")).status();
    assert!(!status.unwrap().success());
    assert_eq!(sandbox.read("out"), b"old");
}

#[test]
fn output_is_replaced_through_links_and_keeps_its_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("real", "old");
    fs::set_permissions(sandbox.path("real"), PermissionsExt::from_mode(0o640)).unwrap();
    let reader = fs::File::open(sandbox.path("real")).unwrap();
    for (link, target) in [("link", "real"), ("dangling", "new")] {
        symlink(target, sandbox.path(link)).unwrap();
        sandbox.run(&format!("k.ll -o {link}"));
        assert!(sandbox.path(link).is_symlink() && sandbox.read(target).starts_with(SPIRV_MAGIC));
    }
    assert_eq!(fs::metadata(sandbox.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
}

#[test]
fn a_batch_goes_on_after_a_bad_file() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.ll", "junk");
    sandbox.write("other.ll", &IR.replace("@k", "@other"));
    sandbox.fails("--out-dir out -j2 bad.ll k.ll other.ll", 255, "1 of 3 files failed:\n  bad.ll");
    assert_eq!(sandbox.read("out/k.spv"), sandbox.run("k.ll -o -"));
    assert_eq!(sandbox.read("out/other.spv"), sandbox.run("other.ll -o -"));
}

#[test]
fn a_batch_with_one_output_for_two_inputs_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.fails(
        "--out-dir out k.ll k.bc",
        255,
        "k.ll and k.bc would both be written to out/k.spv",
    );
    assert_eq!(sandbox.names(), ["k.ll"]);
}

#[test]
fn a_batch_of_round_trips_has_the_status_of_its_worst() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.ll", "junk");
    sandbox.write("other.ll", &IR.replace("@k", "@other"));
    sandbox.run("k.ll");
    for (inputs, status, results) in [
        ("k.ll k.spv", 0, &["same", "same"][..]),
        ("other.ll k.ll", 1, &["different", "same"]),
        ("k.ll bad.ll other.ll", 255, &["same", "error", "different"]),
    ] {
        let output = sandbox.pipe(&format!("--round-trip --json --against k.spv {inputs}"), b"");
        let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let reports: Vec<serde_json::Value> = reports.map(Result::unwrap).collect();
        assert_eq!(reports.iter().map(|report| &report["result"]).collect::<Vec<_>>(), results);
        assert_eq!(output.status.code(), Some(status));
    }
    sandbox.run("--round-trip --out-dir out k.ll other.ll");
    assert_eq!(sandbox.read("out/other.diff"), sandbox.run("--round-trip other.ll"));
}

#[test]
fn a_closed_standard_output_is_an_error() {
    let sandbox = Sandbox::new();
    for redirections in [">&-", "<&- >&-"] {
        let (status, stderr) = sandbox.shell(&format!("\"$0\" k.ll -o - {redirections}"));
        assert_eq!(status, Some(255), "{stderr}");
        assert!(stderr.contains("output file: Bad file descriptor"), "{stderr}");
    }
    assert_eq!(sandbox.shell("\"$0\" k.ll -o /dev/stdout >&-").0, Some(255));
}

#[test]
fn closed_streams_do_not_disturb_the_output_file() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell("\"$0\" --time-passes k.ll -o out <&- >&- 2>&-").0, Some(0));
    assert_eq!(sandbox.read("out"), sandbox.pipe("k.ll -o -", b"").stdout);
}

#[test]
fn a_pipe_without_a_reader_is_an_error_and_no_signal() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_llvm-spirv"));
    command.args(["k.ll", "-o", "-"]).current_dir(sandbox.path(""));
    let output = command.stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(255));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Broken pipe"));
}

#[test]
fn an_overflow_of_the_stack_while_reading_is_an_error() {
    let sandbox = Sandbox::new();
    let (open, close) = ("getelementptr (i8, ptr ".repeat(1000), ", i32 1)".repeat(1000));
    sandbox.write("deep.ll", &format!("@deep = global ptr {open}null{close}"));
    let (status, stderr) = sandbox.shell("ulimit -s 384; \"$0\" k.ll && \"$0\" deep.ll");
    assert_eq!(status, Some(1), "{stderr}");
    assert!(stderr.contains("deep.ll: LLVM crashed"), "{stderr}");
}

#[test]
fn a_large_input_translates_where_no_room_can_be_reserved() {
    let sandbox = Sandbox::new();
    sandbox.write("large.ll", &format!("{IR};{}", "x".repeat(16 << 20)));
    let (status, stderr) = sandbox.shell("ulimit -d 500000; \"$0\" large.ll -o out");
    assert_eq!(status, Some(0), "{stderr}");
    assert_eq!(sandbox.read("out"), sandbox.pipe("k.ll -o -", b"").stdout);
}

#[test]
fn an_input_with_the_name_of_the_default_output_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("ir.spv", IR);
    sandbox.fails("ir.spv", 255, "ir.spv");
    sandbox.fails("--out-dir . k.ll ir.spv", 255, "ir.spv");
    assert_eq!(sandbox.read("ir.spv"), IR.as_bytes());
}

#[test]
fn the_program_is_position_independent() {
    const SHARED_OBJECT: [u8; 2] = 3u16.to_ne_bytes();
    let program = fs::read(env!("CARGO_BIN_EXE_llvm-spirv")).unwrap();
    assert_eq!(program[16..18], SHARED_OBJECT, "the type in the ELF header");
}

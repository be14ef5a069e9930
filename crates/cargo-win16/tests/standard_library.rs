//! `std`, unit tests and the advice on models, as a user meets them. `tests/programs/std-cases` tests `std` itself.

mod common;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use common::Folder;

/// What plain `cargo new` makes, with these settings.
fn plain_package(settings: &str) -> Folder {
    let mut folder = Folder::new();
    let mut cargo = Command::new(env!("CARGO"));
    assert!(
        cargo
            .args(["new", "--quiet", "--vcs=none", "hello_world"])
            .current_dir(&folder.path)
            .status()
            .unwrap()
            .success()
    );
    folder.path.push("hello_world");
    folder.edit("Cargo.toml", "[dependencies]", &format!("[package.metadata.win16]\n{settings}\n[dependencies]"));
    folder
}

fn texts(Output { status, stdout, stderr }: Output) -> (i32, String, String) {
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn a_plain_package_says_hello_in_16_kb() {
    let hello = plain_package("dos = true\nstd = true");
    assert_eq!(hello.succeeds("run"), "Hello, world!\n");
    let size = hello.read("target/win16/HELLO_WO.EXE").len();
    assert!(size <= 16_000, "{size}");

    hello.fails("build --model small", "`std = true`, which needs the large model");
    hello.edit("Cargo.toml", "std = true", "std = true\nmodel = 'small'");
    hello.fails("build", "`std = true` needs the large model");
    hello.edit("Cargo.toml", "std = true", "");
    hello.fails("check", "\n`hello_world` needs `std`: set `std = true` in [package.metadata.win16].\n");
}

#[test]
fn a_program_has_arguments_three_streams_and_an_exit_code() {
    let filter = plain_package("dos = true\nstd = true");
    filter.write("src/main.rs", include_str!("programs/filter.rs"));
    let mut command = filter.command("run --quiet -- 7");
    command.args(["a \"b\"", "", "<|%>"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"one\r\ntwo\n").unwrap();
    let (code, output, errors) = texts(child.wait_with_output().unwrap());
    assert_eq!((code, output.as_str()), (7, r#"["7", "a \"b\"", "", "<|%>"] ONETWO"#));
    assert!(errors.ends_with("done\n"), "{errors}");

    filter.write("in.txt", "x");
    let run = |argument| texts(filter.run(&format!("run target/win16/HELLO_WO.EXE --input in.txt -- {argument}")));
    for (argument, code, errors) in [("exit", 3, ""), ("word", 1, "Error: ParseIntError { kind: InvalidDigit }\n")] {
        assert_eq!(run(argument), (code, format!("[\"{argument}\"] X"), format!("done\n{errors}")));
    }
    let (code, output, errors) = run("panic");
    let message = "done\n\nthread 'main' panicked at src/main.rs:12:20:\nasked 1 time\n\
                   HELLO_WO.EXE panicked in `hello_world::main`";
    assert!(code == 101 && output == r#"["panic"] X"# && errors.starts_with(message), "{output}{errors}");
    assert!(errors.contains(": hello_world::main\n             at src/main.rs:12:20\n"), "{errors}");
    let finished = |arguments| filter.command("run target/win16/HELLO_WO.EXE").args(arguments).output().unwrap();
    let (code, output, _) = texts(finished(["--fetch", "out.txt", "--", "write", "a b"]));
    assert_eq!((code, output.as_str(), filter.read("OUT.TXT")), (0, r#"["write", "a b"] "#, b"a b".into()));
    filter.fails("run target/win16/HELLO_WO.EXE --fetch none -- 0", "left no file NONE");
    let (code, output, errors) = run("recurse");
    assert!(
        code == 101 && output.ends_with("] X") && errors.starts_with("done\nstack overflow at "),
        "{output}{errors}"
    );
    let (code, _, errors) = run("hoard");
    let message =
        "done\nmemory allocation of 70000 bytes failed\nHELLO_WO.EXE ran out of memory in `hello_world::main`";
    assert!(code == 134 && errors.starts_with(message), "{errors}");
}

#[test]
fn unit_tests_are_reported_as_cargo_would() {
    const EXPECTED: &str = "
running 6 tests
test tests::a_wrong_sum ... FAILED
test tests::adds ... ok
test tests::endless ... ignored, too slow
test tests::overflows - should panic ... ok
test tests::refuses_zero - should panic ... FAILED
test tests::returns_an_error ... FAILED

failures:

---- tests::a_wrong_sum stdout ----
about to fail

thread 'main' panicked at src/lib.rs:16:9:
assertion `left == right` failed
  left: 2
 right: 3

---- tests::refuses_zero stdout ----
note: test did not panic as expected at src/lib.rs:39:8

---- tests::returns_an_error stdout ----
Error: 7


failures:
    tests::a_wrong_sum
    tests::refuses_zero
    tests::returns_an_error

test result: FAILED. 2 passed; 3 failed; 1 ignored; 0 measured; 0 filtered out; finished in ";
    let sums = plain_package("dos = true\nmodel = 'large'");
    sums.write("src/lib.rs", include_str!("programs/sums.rs"));
    let (code, output, errors) = texts(sums.run("test -- --test-threads 1"));
    let (before, backtrace) =
        output.split_once("TESTS.EXE panicked in `hello_world::tests::a_wrong_sum`").expect(&output);
    let output = format!("{before}{}", &backtrace[backtrace.find("\n\n").unwrap() + 1..]);
    assert!(
        code == 1 && output.starts_with(EXPECTED) && output.ends_with("\n2 passed, 3 failed, 1 skipped\n"),
        "{output}{errors}"
    );

    let (code, output, _) = texts(sums.run("test end -- --ignored --timeout 1"));
    let parts = ["did not end within 1s", "1 failed; 0 ignored; 0 measured; 5 filtered out"];
    assert!(code == 1 && parts.iter().all(|part| output.contains(part)), "{output}");
}

#[test]
fn tests_that_build_only_for_the_host_are_skipped_unless_they_are_asked_for() {
    let package = plain_package("dos = true\nmodel = 'large'");
    let summary = |body: &str, command| {
        package.write("src/lib.rs", format!("#[test]\nfn only() {{ {body} }}"));
        texts(package.run(command)).1.lines().last().unwrap().to_owned()
    };
    let for_host = "#[cfg(not(target_os = \"dos\"))] let here = 1; assert_eq!(here, 1);";
    assert_eq!(summary(for_host, "test"), "0 passed, 0 failed, 1 skipped");
    assert_eq!(summary(for_host, "test --lib"), "0 passed, 1 failed, 0 skipped");
    assert_eq!(summary("misspelt();", "test"), "0 passed, 1 failed, 0 skipped");
}

#[test]
fn the_large_model_is_suggested_only_where_it_helps() {
    let tool = Folder::package("tool --dos");
    tool.edit("Cargo.toml", "[dependencies]", "[dependencies]\nwide.path = 'wide'");
    std::fs::create_dir_all(tool.path.join("wide/src")).unwrap();
    tool.write("wide/Cargo.toml", "[package]\nname = 'wide'\nedition = '2024'");
    let last_line = |source: &str| {
        tool.write("wide/src/lib.rs", format!("#![no_std]\n{source}"));
        texts(tool.run("build")).2.lines().last().unwrap().to_owned()
    };
    let advice = "`wide` needs a 32-bit `usize` or larger types: set `model = \"large\"` in [package.metadata.win16].";
    assert_eq!(last_line("pub const LIMIT: usize = 1 << 20;"), advice);
    assert_eq!(last_line("pub static TABLE: [u16; 20_000] = [1; 20_000];"), advice);
    assert_eq!(last_line("pub const SLIP: u8 = true;"), "error: could not compile `tool`");

    // Generic code is compiled only in the crate that uses it.
    tool.edit("src/main.rs", "fn main() {", "fn main() { wide::table::<u16>();");
    let generic = "pub fn table<T: Copy + Default>() { core::hint::black_box([T::default(); 20_000]); }";
    assert_eq!(last_line(generic), advice.replace("wide", "tool"));
}

#[test]
fn a_windows_program_has_unit_tests_beside_its_scenarios() {
    let hello = Folder::package("hello --large");
    hello.edit("src/main.rs", "struct Program;", "struct Program;\n#[test]\nfn ids() { assert_eq!(IDD_ABOUT, 2); }");
    // The filter matches no scenario, which is no fault while it matches a test.
    let output = hello.succeeds("test ids");
    assert!(output.contains("test ids ... ok\n") && output.ends_with("\n1 passed, 0 failed, 0 skipped\n"), "{output}");
}

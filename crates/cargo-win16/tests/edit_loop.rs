//! What keeps a package at ease with its editor and with a newer toolchain.

mod common;

use std::fs;
use std::process::Command;

use cargo_metadata::Message;
use common::Folder;

const RECORD: &str = "runtime/checksums.txt";

/// Makes a file look as if an older runtime had written it with this text.
fn age(folder: &Folder, path: &str, text: &str) {
    folder.write(&format!("runtime/{path}"), format!("{text}\n"));
    let record = String::from_utf8(folder.read(RECORD)).unwrap();
    let others = record.lines().filter(|row| !row.ends_with(&format!(" {path}")) && !row.starts_with("time"));
    let row = format!("{:08x} {path}", crc32fast::hash(text.as_bytes()));
    folder.write(RECORD, Vec::from_iter(others.chain([row.as_str(), "time 1"])).join("\r\n"));
}

#[test]
fn an_update_renews_the_runtime_and_loses_no_edit() {
    let tool = Folder::package("tool --dos");
    let [cpu, record] = ["runtime/dos/src/cpu.rs", RECORD].map(|name| tool.read(name));
    let remarks = |arguments: &str| String::from_utf8(tool.run(arguments).stderr).unwrap();
    assert!(remarks("update").contains("up to date"));

    age(&tool, "dos/src/cpu.rs", "// Old.");
    age(&tool, "dos/src/gone.rs", "// Gone.");
    age(&tool, "../src/main.rs", "// Not the runtime's.");
    tool.write("runtime/dos/src/mine.rs", "// Mine.");
    tool.edit("runtime/dos/src/far.rs", "//!", "//! My note.");
    assert!(remarks("check").contains("is older than this `cargo win16`"));

    tool.write("runtime/dos/src/cpu.rs", "// Old, and edited.");
    let before = tool.read(RECORD);
    tool.fails("update", "would replace:\n    dos/src/cpu.rs\nNothing has changed");
    assert!(tool.read(RECORD) == before && tool.path.join("runtime/dos/src/gone.rs").exists());

    // To save a file in another way is not to edit it.
    let utf16 = Vec::from_iter("\u{FEFF}// Old.  \r\n".encode_utf16().flat_map(u16::to_le_bytes));
    tool.write("runtime/dos/src/cpu.rs", utf16);
    tool.succeeds("update");
    assert!(tool.read("runtime/dos/src/cpu.rs") == cpu && tool.read(RECORD) == record);
    assert!(!tool.path.join("runtime/dos/src/gone.rs").exists() && tool.path.join("src/main.rs").exists());
    assert!(
        tool.read("runtime/dos/src/far.rs").starts_with(b"//! My note.")
            && tool.read("runtime/dos/src/mine.rs") == b"// Mine."
    );
    assert!(!remarks("check").contains("note: /"));

    for (edit, kept) in [("// First.", "orig"), ("// Second.", "orig2")] {
        age(&tool, "dos/src/cpu.rs", "// Old.");
        tool.write("runtime/dos/src/cpu.rs", edit);
        tool.succeeds("update --force");
        assert!(tool.read("runtime/dos/src/cpu.rs") == cpu);
        assert_eq!(tool.read(&format!("runtime/dos/src/cpu.rs.{kept}")), edit.as_bytes());
    }

    // A tool that was built without Git's history does not know its own age.
    if env!("RUNTIME_TIME") != "0" {
        age(&tool, "dos/src/cpu.rs", "// From the future.");
        tool.edit(RECORD, "time 1", &format!("time {}", u64::MAX));
        tool.fails("update", "is newer than this `cargo win16`");
    }
    fs::remove_dir_all(tool.path.join("runtime")).unwrap();
    tool.fails("update", "has no copy of the runtime");
}

#[test]
fn an_editor_and_plain_cargo_find_the_resource_ids() {
    let hello = Folder::package("hello");
    let mut cargo = Command::new(env!("CARGO"));
    let plain = cargo
        .args(["check", "--features", "guest"])
        .current_dir(&hello.path)
        .env_remove("CARGO_TARGET_DIR")
        .output()
        .unwrap();
    let remarks = String::from_utf8_lossy(&plain.stderr);
    assert!(plain.status.success() && !remarks.contains("win16_joined"), "{remarks}");

    let settings = String::from_utf8(hello.read(".vscode/settings.json")).unwrap();
    assert!(settings.contains(r#"["cargo", "win16", "check", "--message-format=json"]"#));
    hello.edit("hello.rc", "#define IDM_EXIT", "#define IDM_NEW 77\n#define IDM_EXIT");
    hello.edit("src/main.rs", "struct Program;", "struct Program;\nconst _: usize = 70_000;");
    let printed = hello.run("check --message-format=json").stdout;
    let is_overflow =
        |it: Message| matches!(it, Message::CompilerMessage(it) if it.message.message.contains("range for `usize`"));
    assert!(Message::parse_stream(&printed[..]).flatten().any(is_overflow));
    assert!(String::from_utf8(hello.read(".cargo/hello_ids.rs")).unwrap().contains("IDM_NEW"));

    hello.write("hello.rc", "// One line.\nSTRINGTABLE BEGIN IDS_NONE \"text\" END\n");
    let printed = hello.run("check --message-format=json").stdout;
    let Some(Ok(Message::CompilerMessage(finding))) = Message::parse_stream(&printed[..]).next() else {
        panic!("{}", String::from_utf8_lossy(&printed));
    };
    let span = &finding.message.spans[0];
    assert!(span.file_name.ends_with("hello.rc") && finding.package_id.repr.contains("hello"));
    assert_eq!((span.line_start, span.column_start, span.column_end), (2, 19, 27));
}

#[test]
fn a_build_compiles_again_only_what_has_changed_and_never_gives_an_earlier_program() {
    let tool = Folder::package("tool --dos");
    let build = |options: &str| {
        let output = tool.run(&format!("build{options}"));
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{printed}");
        (printed.contains("Compiling tool"), tool.read("target/win16/TOOL.EXE"))
    };
    let (_, first) = build("");
    assert!(build("") == (false, first.clone()));
    build(" --quick");
    assert!(build("") == (true, first));

    tool.edit("src/main.rs", "8086\"", "other");
    tool.fails("build --quick", "could not compile");
    tool.edit("src/main.rs", "other", "other\"");
    let (is_compiled, exe) = build(" --quick");
    assert!(is_compiled && exe.windows(5).any(|bytes| bytes == b"other"));
    assert!(build(" --quick") == (false, exe));
}

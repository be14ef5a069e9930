//! The command as a user meets it.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use cargo_win16::{BuildOptions, Commands, Program, Project};
use common::Folder;
use disk_image::{Files, Floppy};
use host_tools::Installer;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn the_tutorial_leads_to_a_tested_floppy() {
    let dots = Folder::package("dots");
    let mut printed = String::new();
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        match heading.split_once(' ') {
            Some(("diff", name)) => {
                let side = |marks: &[char]| -> String {
                    body.split_inclusive('\n').filter_map(|line| line.strip_prefix(marks)).collect()
                };
                dots.edit(name, &side(&[' ']), &side(&[' ', '+']));
            }
            Some((_, name)) => dots.write(name, body),
            None if heading == "sh" => {
                printed.extend(body.lines().map(|line| dots.succeeds(line.strip_prefix("cargo win16 ").unwrap())));
            }
            None => {}
        }
    }
    if !printed.contains("this Wine cannot run 16-bit programs") {
        assert!(["about", "dots"].iter().all(|name| printed.contains(&format!("ok       scenario {name} on wine"))));
        assert_ne!(dots.read("tests/goldens/dots/empty.wine.png"), dots.read("tests/goldens/dots/two-dots.wine.png"));
    }
    let floppy = Floppy::read(&dots.read("target/win16/DOTS.IMG")).unwrap().unwrap();
    assert_eq!(floppy.get("DOTS.EXE").unwrap(), dots.read("target/win16/DOTS.EXE"));
}

#[test]
fn a_project_builds_again_unless_it_is_told_to_reuse_builds() {
    let once = Folder::package("once --dos");
    let programs = Program::all(&once.path.join("Cargo.toml")).unwrap();
    let plain = Project::new(programs, BuildOptions::default(), Commands::new("", Installer::new(false))).unwrap();
    let reusing = plain.clone().reusing_builds();
    let build = |project: &Project| {
        let mut files = Files::new();
        project.build_into(&project.programs[0], &mut files).map(|_| files)
    };
    let first = build(&reusing).unwrap();
    assert!(build(&plain).unwrap() == first);
    once.edit("src/main.rs", "Hello", "Goodbye");
    assert!(build(&plain).unwrap() != first);
    assert!(build(&reusing).unwrap() == first);
}

#[test]
fn the_advised_stack_is_enough_for_calls_through_pointers() {
    let floats = Folder::package("floats");
    floats.write("src/main.rs", include_str!("programs/floats.rs"));
    floats.write("floats.def", "STACKSIZE 2204");
    let warning = String::from_utf8(floats.run("build").stderr).unwrap();
    let (_, advice) = warning.split_once("Set STACKSIZE in the .def file to at least ").expect(&warning);
    floats.write("floats.def", format!("STACKSIZE {}", advice.split('.').next().unwrap()));
    let script = "program floats\non ega wine\nexpect file RESULT.TXT is \"21.50 100000000000000000000000 0.500\"";
    floats.write("tests/scenarios/about.scenario", script);
    assert!(floats.succeeds("test").contains(" 0 failed"));

    floats.write("floats.def", "STACKSIZE 2204");
    floats.write(
        "src/main.rs",
        include_str!("programs/floats.rs").replacen(
            "    Class::new",
            "    win16::stack::grow_to_fit();\n    Class::new",
            1,
        ),
    );
    let note = String::from_utf8(floats.run("build").stderr).unwrap();
    assert!(note.contains("the stack grows from 2204 bytes") && !note.contains("warning"), "{note}");
    assert!(floats.succeeds("test").contains(" 0 failed"));
}

#[test]
fn a_new_program_stands_alone_and_a_missing_resource_fails_its_build() {
    let hello = Folder::package("hello");
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    for path in files_below(&hello.path) {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        assert!(
            [checkout, &hello.path].iter().all(|place| !text.contains(&format!("{}/", place.display()))),
            "{path:?}"
        );
    }
    hello.fails("new .", "already has files in it");

    hello.succeeds("build");
    let good = hello.read("target/win16/HELLO.EXE");
    let listing = hello.succeeds("dump target/win16/HELLO.EXE");
    assert!(["HELLO", "MENU", "DIALOG", "ICON"].iter().all(|word| listing.contains(word)), "{listing}");

    hello.edit("hello.rc", "IDD_ABOUT DIALOG", "77 DIALOG");
    hello.fails("build", "loads DIALOG 2, which the script does not have");
    hello.fails("build", "3 | #define IDD_ABOUT 2");
    hello.edit("hello.rc", "77 DIALOG", "IDD_ABOUT DIALOG");
    hello.edit("hello.rc", "IDR_MAIN MENU", "77 MENU");
    hello.fails("build", "loads MENU 1");
    hello.edit("hello.rc", "77 MENU", "IDR_MAIN MENU");
    for (definition, reason) in [
        ("STACKSIZE 65000", "1 | STACKSIZE 65000"),
        ("EXPORTS WndProc @1", "`WndProc = Win16WindowProc`"),
        ("LIBRARY\nEXPORTS\n    About", "in `win16::library!`"),
        ("LIBRARY OTHER", "write `LIBRARY 'HELLO'`"),
    ] {
        hello.write("hello.def", definition);
        hello.fails("build", reason);
    }
    hello.write("hello.def", "");
    assert_eq!(hello.read("target/win16/HELLO.EXE"), good);

    hello.write("hello.def", "HEAPSIZE 65000");
    let error = String::from_utf8(hello.run("build").stderr).unwrap();
    let (_, advice) = error.split_once("help: write at most ").expect(&error);
    let most: u16 = advice.trim().parse().unwrap();
    hello.write("hello.def", format!("HEAPSIZE {most}"));
    hello.succeeds("build");
    hello.write("hello.def", format!("HEAPSIZE {}", most + 1));
    hello.fails("build", "the data segment holds");

    hello.write("hello.def", "NAME Clock");
    assert!(String::from_utf8_lossy(&hello.run("check").stderr).contains("NAME is CLOCK, but the file is HELLO.EXE"));
    hello.write("hello.def", "");

    let message_box = include_str!("../../../tests/programs/windows/src/bin/hello/main.rs");
    hello.write("src/main.rs", message_box);
    fs::remove_file(hello.path.join("hello.rc")).unwrap();
    hello.succeeds("build");
    assert!(hello.read("target/win16/HELLO.EXE").len() < 900);
}

#[test]
fn a_dos_program_prints_from_source_from_its_exe_and_from_its_floppy() {
    const GREETING: &str = "Hello from Rust on the 8086\n";
    let tool = Folder::package("tool --dos");
    tool.write("words.txt", "data");
    tool.edit("Cargo.toml", "dos = true", "dos = true\nfiles = ['words.txt']");
    assert_eq!(tool.succeeds("run"), GREETING);
    tool.write("棋(1).exe", tool.read("target/win16/TOOL.EXE"));
    assert_eq!(tool.succeeds("run 棋(1).exe --raw"), GREETING.replace('\n', "\r\n"));
    tool.succeeds("floppy -o disk.img");
    assert_eq!(Floppy::read(&tool.read("disk.img")).unwrap().unwrap().get("WORDS.TXT").unwrap(), b"data");
    assert_eq!(tool.succeeds("run disk.img"), GREETING);
    tool.fails("run disk.img --bin other", "the floppy holds TOOL");
    tool.fails("run words.txt", "neither an EXE nor a raw floppy image");

    tool.edit("src/main.rs", "8086\");", "8086\");\n    dos::process::exit(7);");
    assert_eq!(tool.run("run").status.code(), Some(7));
}

#[test]
fn a_dos_program_has_arguments_features_and_a_result() {
    const SOURCE: &str = r#"
        #![no_std]
        #![no_main]
        dos::entry!(start);
        fn start() -> Result<(), u8> {
            dos::println!("[{}]", dos::process::command_line(&mut [0; 127]).escape_ascii());
            if cfg!(feature = "failing") { Err(9) } else { Ok(()) }
        }"#;
    let tool = Folder::package("tool --dos");
    tool.write("src/main.rs", SOURCE);
    tool.edit("Cargo.toml", "guest = []", "guest = []\nfailing = []\ndefault = ['failing']");
    assert_eq!(tool.succeeds("run --release --no-default-features -- /a Bc"), "[/a Bc]\n");
    let failed = tool.run("run --no-default-features --features failing");
    assert_eq!((failed.status.code(), &failed.stdout[..]), (Some(1), &b"[]\nError: 9\n"[..]));

    tool.edit("Cargo.toml", "dos = true", "");
    tool.fails("build", "A DOS program has `dos = true`");
    tool.write("tool.def", "");
    tool.fails("build", "`tool` is built for Windows, and has no entry point for it");
    tool.succeeds("check");
    tool.edit("src/main.rs", "Err(9)", "Err(usize::MAX)");
    tool.fails("check", "mismatched types");
    tool.edit("Cargo.toml", "[[bin]]\nname = \"tool\"", "[[bin]]\nname = \"sound\"");
    tool.fails("build", "for its own module of that name");
}

#[test]
fn rustc_gets_the_flags_that_cargo_would_give_it() {
    const SOURCE: &str = r#"
        #![no_std]
        #![no_main]
        #![allow(unexpected_cfgs)]
        dos::entry!(main);
        fn main() {
            dos::println!("{}", cfg_select! {
                encoded = "a b" => "<encoded>", plain => "<plain>", target => "<target>", build => "<build>",
                _ => "<none>",
            });
        }"#;
    let mut tool = Folder::package("tool --dos");
    tool.write("src/main.rs", SOURCE);
    let follows = |tool: &Folder, mark: &str| {
        tool.succeeds("build");
        assert!(String::from_utf8_lossy(&tool.read("target/win16/TOOL.EXE")).contains(mark), "{mark}");
    };
    // Each source takes the place of those before it.
    let for_all = "build.rustflags = '--cfg build'\n";
    tool.configure_cargo(for_all);
    follows(&tool, "<build>");
    for name in ["msp430-none-elf", r#"'cfg(all(target_arch = "msp430", target_os = "dos"))'"#] {
        tool.configure_cargo(&format!("{for_all}target.{name}.rustflags = ['--cfg=target']"));
        follows(&tool, "<target>");
    }
    tool.variables.push(("RUSTFLAGS", "--cfg plain -g -Clink-arg=-fuse-ld=lld -Cpanic=unwind".into()));
    follows(&tool, "<plain>");
    tool.variables.push(("CARGO_ENCODED_RUSTFLAGS", "--cfg\x1Fencoded=\"a b\"".into()));
    follows(&tool, "<encoded>");

    tool.variables = vec![("RUSTFLAGS", "-Dwarnings".into())];
    tool.edit("src/main.rs", "fn main() {", "fn main() { let idle = 1;");
    tool.fails("check", "unused variable");
}

#[test]
fn a_build_folder_takes_all_but_the_results() {
    let mut tool = Folder::package("tool --dos");
    let build = |tool: &Folder, build_dir: &str| {
        tool.succeeds("build");
        let is_ir = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "kept");
        assert!(files_below(&tool.path.join(build_dir)).iter().any(is_ir), "{build_dir}");
        let results = files_below(&tool.path.join("target"));
        assert_eq!(results.len(), 4, "{results:?}");
        tool.read("target/win16/TOOL.EXE")
    };
    tool.configure_cargo("build.build-dir = '{workspace-root}/configured/{workspace-path-hash}'");
    let first = build(&tool, "configured");
    tool.variables.push(("CARGO_BUILD_BUILD_DIR", "../beside".into()));
    assert_eq!(build(&tool, "../beside"), first);
}

#[test]
fn a_floppy_takes_no_program_but_cargo_and_rustc() {
    let mut hello = Folder::package("hello");
    hello.variables.push(("PATH", Path::new(env!("CARGO")).parent().unwrap().into()));
    hello.variables.push(("RUSTC_WRAPPER", "".into()));
    hello.succeeds("floppy");
    assert!(Floppy::read(&hello.read("target/win16/HELLO.IMG")).unwrap().unwrap().get("HELLO.EXE").is_some());
}

#[test]
fn floppies_have_four_sizes_and_refuse_what_dos_could_not_hold() {
    let folder = Folder::new();
    folder.write("big.dat", vec![1; 400_000]);
    folder.write("long-name.txt", "");
    folder.fails("floppy big.dat -o a.img", "the files take 400384 bytes, and a 360K floppy holds 362496");
    folder.fails("floppy long-name.txt -o a.img", "`long-name.txt` is not a DOS file name");
    folder.fails("floppy big.dat --size 720K -o big.dat", "is one of the inputs");
    for (size, bytes) in [("720K", 737_280), ("1.2M", 1_228_800), ("1.44m", 1_474_560)] {
        folder.succeeds(&format!("floppy big.dat --size {size} -o a.img"));
        assert_eq!(folder.read("a.img").len(), bytes);
    }
}

#[test]
fn rc_finds_headers_and_keeps_the_last_good_output() {
    let folder = Folder::new();
    fs::create_dir(folder.path.join("inc")).unwrap();
    folder.write("inc/ids.h", "#define DATA 7\n");
    folder.write("a.rc", "#include \"ids.h\"\nDATA RCDATA BEGIN WM_PAINT END\n");
    let expected = b"\xFF\x0A\0\xFF\x07\0\x30\0\x02\0\0\0\x0F\0";
    folder.succeeds("rc a.rc -o a.res -I inc");
    assert_eq!(folder.read("a.res"), expected);
    folder.fails("rc a.rc -o a.res", "a.rc:1:");
    assert_eq!(folder.read("a.res"), expected);
    folder.fails("rc a.rc -o inc/ids.h -I inc", "is one of the inputs");
    folder.fails("dump a.res", "not an executable file");
}

#[test]
fn a_font_that_windows_would_not_load_fails_the_build() {
    let fonts = Folder::package("fonts");
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/programs/libraries/src");
    let [first, second] = ["tiny1.fnt", "tiny2.fnt"].map(|name| fs::read(samples.join(name)).unwrap());
    let third = [&[0, 3], &second[2..]].concat();
    fonts.write("hello.rc", "6 FONT tiny.fnt");
    for (definition, font, reason) in [
        ("NAME", &first, "another binary whose .def file says LIBRARY"),
        ("LIBRARY", &second, "write `EXETYPE WINDOWS 2.03`"),
        ("LIBRARY\nEXETYPE WINDOWS 2.03", &first, "name a .FNT file of version 2"),
        ("LIBRARY", &third, "save it as version 1"),
    ] {
        fonts.write("hello.def", definition);
        fonts.write("tiny.fnt", font);
        fonts.fails("build", reason);
    }
    fonts.write("tiny.fnt", first);
    fonts.succeeds("build");
    assert!(fonts.succeeds("dump target/win16/HELLO.FON").contains("FONTDIR"));
    fonts.fails("run", "a library cannot be run");
    fonts.write("hello.rc", "");
    fonts.fails("build", "would be empty");
}

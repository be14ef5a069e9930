//! What a library cannot do fails its build, with the reason.

mod common;

use common::Folder;

const LIBRARY: &str = r#"
#![no_std]
#![no_main]

win16::library! {
    Ask = ask();
}

#[inline(never)]
fn ask(ui: &mut win16::Ui) {
    win16::MessageBox::new(c"Library", c"Hello").show(ui);
}
"#;

#[test]
fn a_library_has_one_code_segment_and_opens_no_window() {
    let library = Folder::package("hello");
    library.write("hello.def", "LIBRARY\nEXPORTS\n    Ask");
    library.write("src/main.rs", LIBRARY);
    library.succeeds("build");

    let manifest = String::from_utf8(library.read("Cargo.toml")).unwrap();
    library.write("Cargo.toml", format!("{manifest}\n[package.metadata.win16.segments]\nMORE = ['hello::ask']\n"));
    library.fails("build", "its code must fit one segment of 64 KB, but `hello::ask` would be in a second");
    library.write("Cargo.toml", manifest);

    for call in ["win16::Dialog::show(ui, 2, None)", "win16::Class::new(c\"A\").run(ui, c\"\", &Empty)"] {
        let app = "struct Empty;\nimpl win16::App for Empty {}";
        library.write("src/main.rs", LIBRARY.replace("    win16::Mess", &format!("_ = {call};\nwin16::Mess")) + app);
        library.fails("build", "is a library, so it cannot use `Class`, `Dialog`");
    }
}

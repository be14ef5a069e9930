//! Lists the sources of the runtime crates, which travel inside the binary so that it needs no checkout.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use walkdir::WalkDir;

const CRATES: [(&str, &str); 4] = [
    ("dos", "../runtime/dos"),
    ("dos-std", "../runtime/dos-std"),
    ("win16", "../runtime/win16"),
    ("win16-sys", "../../win16-sys"),
];

fn main() -> io::Result<()> {
    let mut rows = String::new();
    for (name, folder) in CRATES {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            let inner = path.strip_prefix(folder).expect("found below it");
            rows += &format!(
                "({name:?}, {inner:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n"
            );
        }
    }
    // Only this tells which of two runtimes is the newer. Sources without Git's history have no time.
    let log = Command::new("git").args(["log", "-1", "--format=%ct", "--"]).args(CRATES.map(|(_, it)| it)).output();
    let time = log.ok().and_then(|log| String::from_utf8(log.stdout).ok()?.trim().parse::<u64>().ok());
    println!("cargo::rustc-env=RUNTIME_TIME={}", time.unwrap_or(0));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("runtime.rs"), format!("&[{rows}]"))
}

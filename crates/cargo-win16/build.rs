//! Lists the sources of the runtime crates, which travel inside the binary so that `cargo win16 new` needs no checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CRATES: [(&str, &str); 3] =
    [("dos", "../../runtime/dos"), ("win16", "../../runtime/win16"), ("win16-sys", "../../../win16-sys")];

fn sources(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn main() -> io::Result<()> {
    let mut rows = String::new();
    for (name, folder) in CRATES {
        println!("cargo::rerun-if-changed={folder}/src");
        for path in sources(&Path::new(folder).join("src"))? {
            let inner = path.strip_prefix(folder).expect("found below it");
            rows += &format!(
                "({name:?}, {inner:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n"
            );
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("runtime.rs"), format!("&[{rows}]"))
}

//! Compiles `en.ftl`.

use std::path::Path;
use std::{env, fs};

use text_compiler::{Catalogue, Scope};

fn main() {
    println!("cargo::rerun-if-changed=en.ftl");
    match Catalogue::read(&Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap()).join("en.ftl"), Scope::Shared) {
        Ok(catalogue) => {
            fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("catalogue.rs"), catalogue.to_rust()).unwrap();
        }
        Err(error) => error.to_string().lines().for_each(|line| println!("cargo::error={line}")),
    }
}

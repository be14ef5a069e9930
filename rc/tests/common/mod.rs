//! Compiles scripts in folders of their own.
#![allow(dead_code, reason = "each test program uses a part of this")]

use std::fs;

use rc::{Compiled, Diagnostic, Options};

/// Compiles `script` as `main.rc`, with `files` beside it.
pub fn compile_with(script: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<Compiled, Diagnostic> {
    let folder = tempfile::Builder::new().prefix("it's a 文件夹 ").tempdir().unwrap();
    for (name, bytes) in files.iter().chain(&[("main.rc", script.as_ref())]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    rc::compile_file(&folder.path().join("main.rc"), &Options::default())
}

pub fn compile(script: &str) -> Result<Compiled, Diagnostic> {
    rc::compile("nowhere/main.rc".as_ref(), script.as_bytes(), &Options::default())
}

/// The contents of the script's first resource.
pub fn data(script: &str) -> Vec<u8> {
    compile(script).unwrap_or_else(|error| panic!("{error}")).resources.remove(0).data
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

pub fn dialog(controls: &str) -> String {
    format!("1 DIALOG 0, 0, 9, 9 BEGIN\n{controls} END")
}

pub fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(103);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

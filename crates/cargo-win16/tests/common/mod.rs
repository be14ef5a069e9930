//! A folder outside the checkout to run the command in, whose name is as awkward as can be.

#![allow(dead_code, reason = "each file of tests uses a part")]

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub struct Folder {
    pub path: PathBuf,
    /// Set for each command.
    pub variables: Vec<(&'static str, OsString)>,
    _root: TempDir,
}

impl Folder {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("it's \"二吃一\", a=b; $x %y ").tempdir().unwrap();
        Self { path: root.path().into(), variables: Vec::new(), _root: root }
    }

    /// Inside a new package.
    pub fn package(arguments: &str) -> Self {
        let mut folder = Self::new();
        folder.succeeds(&format!("new {arguments}"));
        folder.path.push(arguments.split(' ').next().unwrap());
        folder
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-win16"));
        command.arg("win16").args(arguments.split(' ')).current_dir(&self.path);
        for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
            command.env_remove(variable);
        }
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Returns what it printed.
    pub fn succeeds(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments);
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success() && !stderr.contains("warning"), "{arguments}:\n{stdout}{stderr}");
        stdout
    }

    pub fn fails(&self, arguments: &str, reason: &str) {
        let Output { status, stderr, .. } = self.run(arguments);
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(status.code() == Some(1) && stderr.contains(reason), "{arguments}: {status}\n{stderr}");
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path.join(name), contents).unwrap();
    }

    pub fn configure_cargo(&self, text: &str) {
        harness_common::replace_file(&self.path.join(".cargo/config.toml"), text.as_bytes()).unwrap();
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }
}

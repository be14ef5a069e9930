//! Finds the targets that have tests.

use std::path::Path;
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use walkdir::WalkDir;

use crate::program::{Kind, is_marked, read_workspace};
use crate::{Program, Toolchain};

/// Which targets to test. With none named, those are the library and the binaries.
///
/// Integration tests must be named, since they often drive the program from the host.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Targets {
    /// Only the unit tests of the library
    #[arg(long)]
    pub lib: bool,
    /// Only this integration test
    #[arg(long, value_name = "NAME")]
    pub test: Vec<String>,
    /// Only the unit tests and all integration tests
    #[arg(long)]
    pub tests: bool,
}

/// The tests of one target, not yet built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestProgram {
    /// Its features may be changed.
    pub program: Program,
}

impl Targets {
    /// Whether any was named, which leaves the scenarios out.
    pub fn are_named(&self) -> bool {
        self.lib || self.tests || !self.test.is_empty()
    }

    /// Those of `package`. Or else those of the package of `manifest`, and of the 8086 packages below it.
    pub fn find(&self, manifest: &Path, package: Option<&str>) -> Result<Vec<TestProgram>> {
        let (metadata, mut found) = (read_workspace(manifest)?, Vec::new());
        let folder = manifest.parent().unwrap_or(manifest);
        let packages = metadata.workspace_packages();
        let is_below = |it: &Package| is_marked(it) && it.manifest_path.starts_with(folder);
        let has_marked = packages.iter().any(|it| is_below(it));
        let is_chosen = |it: &&Package| match package {
            Some(name) => it.name.as_str() == name,
            None if has_marked => is_below(it),
            None => it.manifest_path == manifest,
        };
        for package in packages.iter().copied().filter(is_chosen) {
            for (target, kind) in package.targets.iter().filter_map(|target| Some((target, self.kind_of(target)?))) {
                if kind != Kind::BinaryTests || is_marked(package) {
                    found.push(TestProgram { program: Program::for_tests(&metadata, package, target, kind)? });
                }
            }
        }
        for name in &self.test {
            let is_it = |it: &TestProgram| it.program.kind == Kind::IntegrationTests && it.program.name == *name;
            ensure!(found.iter().any(is_it), "there is no integration test called `{name}`");
        }
        Ok(found)
    }

    fn kind_of(&self, target: &Target) -> Option<Kind> {
        let is_usual = target.test && (self.tests || !self.are_named());
        if target.is_test() {
            return (self.tests && target.test || self.test.contains(&target.name)).then_some(Kind::IntegrationTests);
        }
        let is_library = target.is_lib() || target.is_rlib();
        let kind = if is_library { Kind::LibraryTests } else { target.is_bin().then_some(Kind::BinaryTests)? };
        (is_library && self.lib || is_usual && may_have_tests(target.src_path.as_std_path())).then_some(kind)
    }
}

impl TestProgram {
    /// Whether it is the unit tests of a library, and plain `cargo test` can compile them.
    pub(crate) fn builds_for_host(&self, toolchain: &Toolchain) -> bool {
        let mut check = Command::new(toolchain.tool("cargo"));
        check.current_dir(self.program.folder()).args(["check", "--lib", "--profile", "test"]);
        self.program.kind == Kind::LibraryTests && check.output().is_ok_and(|output| output.status.success())
    }

    /// A library and a binary may have one name.
    pub(super) fn folder_name(&self) -> String {
        match self.program.kind {
            Kind::LibraryTests => "lib".into(),
            Kind::IntegrationTests => format!("test-{}", self.program.name),
            _ => format!("bin-{}", self.program.name),
        }
    }
}

impl fmt::Display for TestProgram {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Program { kind, main_source, package, .. } = &self.program;
        let source = main_source.strip_prefix(self.program.folder()).unwrap_or(main_source).display();
        write!(formatter, "{}{source} ({package})", if *kind == Kind::IntegrationTests { "" } else { "unittests " })
    }
}

/// Whether an attribute in the crate whose root is `source` speaks of tests.
///
/// A target without any is not built. That saves building `std`, and a program whose copy of the runtime is older than
/// this command could not be linked with it.
fn may_have_tests(source: &Path) -> bool {
    let root = fs::read_to_string(source).unwrap_or_default();
    let words = Vec::from_iter(root.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty()));
    let modules = words.windows(2).filter(|pair| pair[0] == "mod").map(|pair| source.with_file_name(pair[1]));
    let files = modules.flat_map(|module| [module.with_extension("rs"), module]).flat_map(WalkDir::new).flatten();
    // A module with a path of its own could be anywhere.
    has_attribute(&root, "test")
        || has_attribute(&root, "path")
        || files.filter_map(|file| fs::read_to_string(file.path()).ok()).any(|text| has_attribute(&text, "test"))
}

fn has_attribute(source: &str, word: &str) -> bool {
    source.split("#[").skip(1).any(|rest| rest.split([']', '"']).next().is_some_and(|inside| inside.contains(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_are_found_in_a_crate_s_own_modules_only() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            harness_common::replace_file(&path, text.as_bytes()).map(|()| path).unwrap()
        };
        let program = write("main.rs", "#![no_main]\nmod view;\n#[inline] fn test() {}");
        write("view.rs", "#[doc = \"the latest\"] struct View;");
        let library = write("lib.rs", "pub mod rules;");
        write("rules/deep/score.rs", "#[cfg(all(test, unix))]\r\nmod checks;");
        assert_eq!([program, library].map(|root| may_have_tests(&root)), [false, true]);
    }
}

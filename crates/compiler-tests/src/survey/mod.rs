//! Popular crates must print on the 8086 what they print on the host, in the models that `docs/crates.md` says.
//!
//! The cases are the features of the package in `tests/survey`. Each is built by the `cargo win16` command and not by
//! its library, so that the messages of a build that is meant to fail can be read, and do not fill the screen.

pub mod table;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{CargoOpt, Metadata, MetadataCommand};
use cargo_win16::Model;
use host_tools::output_of;

use self::table::Row;

const TIMEOUT: Duration = Duration::from_secs(300);

/// The package of cases, built for the host.
pub struct Survey {
    cargo_win16: PathBuf,
    manifest: PathBuf,
    target_dir: PathBuf,
    metadata: Metadata,
}

impl Survey {
    /// `cargo_win16` is the command's executable.
    pub fn prepare(cargo_win16: &Path, manifest: &Path, target_dir: &Path) -> Result<Survey> {
        let mut metadata = MetadataCommand::new();
        metadata.manifest_path(manifest).features(CargoOpt::AllFeatures).other_options(["--locked".into()]);
        let (metadata, mut cargo) =
            (metadata.exec()?, Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into())));
        cargo.args(["build", "--quiet", "--all-features", "--manifest-path"]).arg(manifest);
        host_tools::run(cargo.arg("--target-dir").arg(target_dir))?;
        Ok(Survey {
            cargo_win16: cargo_win16.into(),
            manifest: manifest.into(),
            target_dir: target_dir.into(),
            metadata,
        })
    }

    /// Refuses a table that leaves out a case.
    pub fn check_rows(&self, rows: &[Row]) -> Result<()> {
        for case in self.on_host(None)?.lines() {
            ensure!(rows.iter().any(|row| row.case() == case), "the table has no row for the case `{case}`");
        }
        Ok(())
    }

    /// Runs a case in both models. If the row is true, returns it with today's version and sizes.
    pub fn check(&self, row: &Row) -> Result<Row> {
        let expected = self.on_host(Some(&row.case()))?;
        ensure!(!expected.trim().is_empty(), "it prints nothing on the host");
        let results = ["small", "large"].map(|model| self.in_dosbox(&row.case(), model, &expected));
        judge(row, &results)?;
        let sizes = results.map(|result| result.map_or(String::new(), |bytes| bytes.div_ceil(1024).to_string()));
        Ok(Row { version: self.version(row.package())?, sizes, ..row.clone() })
    }

    fn on_host(&self, case: Option<&str>) -> Result<String> {
        Ok(output_of(Command::new(self.target_dir.join(format!("debug/survey{EXE_SUFFIX}"))).args(case))?)
    }

    /// Returns the size of the EXE.
    fn in_dosbox(&self, case: &str, model: &str, expected: &str) -> Result<usize> {
        let folder = self.target_dir.join("programs").join(format!("{case}-{model}"));
        let mut build = Command::new(&self.cargo_win16);
        build.args(["win16", "build", "--quiet", "--verify", "--features", case, "--model", model]);
        build.arg("--manifest-path").arg(&self.manifest).arg("--out-dir").arg(&folder);
        output_of(build.env("CARGO_TARGET_DIR", &self.target_dir).env("CARGO_TERM_COLOR", "never"))?;

        let image = fs::read(folder.join("SURVEY.EXE"))?;
        let (size, run) = (image.len(), crate::run(image, TIMEOUT)?);
        let printed = String::from_utf8_lossy(&run.output);
        ensure!(
            run.exit_code == 0,
            "it ends with the code {}: {}",
            run.exit_code,
            printed.lines().last().unwrap_or("")
        );
        compare(&printed, expected)?;
        Ok(size)
    }

    /// The lock file may have other versions too, for other crates.
    fn version(&self, package: &str) -> Result<String> {
        let graph = self.metadata.resolve.as_ref().context("Cargo resolved nothing")?;
        let roots = graph.nodes.iter().filter(|node| Some(&node.id) == graph.root.as_ref());
        let mut used = roots.flat_map(|root| &root.dependencies).map(|id| &self.metadata[id]);
        Ok(used
            .find(|it| it.name.as_str() == package)
            .context("the survey does not use that crate")?
            .version
            .to_string())
    }
}

/// DOS ends its lines in another way.
fn compare(printed: &str, expected: &str) -> Result<()> {
    let (mut printed, mut expected) = (printed.lines(), expected.lines());
    loop {
        match (printed.next(), expected.next()) {
            (None, None) => return Ok(()),
            (ours, hosts) => ensure!(ours == hosts, "it differs from the host: {ours:?} should be {hosts:?}"),
        }
    }
}

/// A failure counts as recorded only if it has the text that the row quotes, so a new fault cannot hide behind an old.
fn judge(row: &Row, [small, large]: &[Result<usize>; 2]) -> Result<()> {
    let (name, error) = match (row.model, small, large) {
        (Some(Model::Small), Ok(_), Ok(_)) => return Ok(()),
        (Some(_), _, Err(error)) => bail!("it fails in the large model: {error:#}"),
        (Some(Model::Small), Err(error), _) => bail!("it fails in the small model: {error:#}"),
        (_, Ok(_), _) => bail!("it works in the small model, but the table says that it does not"),
        (None, _, Ok(_)) => bail!("it works in the large model, but the table says that it does not"),
        (None, _, Err(error)) => ("large", format!("{error:#}")),
        (Some(_), Err(error), _) => ("small", format!("{error:#}")),
    };
    let is_recorded = row.quote().is_some_and(|quote| error.contains(quote));
    ensure!(is_recorded, "it fails in the {name} model, but not as the table says: {error}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn a_row_holds_only_with_its_own_model_and_its_own_failure() {
        let outcomes = [None, Some("type is too big"), Some("it differs from the host")];
        for (model, holding) in [("small", &[(0, 0)][..]), ("large", &[(1, 0)]), ("none", &[(1, 1), (2, 1)])] {
            let row = &table::read(&format!("| `a` | 1 | {model} | | | `too big` |")).unwrap()[0];
            for (small, large) in (0..3).flat_map(|small| (0..3).map(move |large| (small, large))) {
                let results = [small, large].map(|at| outcomes[at].map_or(Ok(1), |text| Err(anyhow!(text))));
                assert_eq!(judge(row, &results).is_ok(), holding.contains(&(small, large)), "{model}: {results:?}");
            }
        }
    }

    #[test]
    fn output_must_have_every_line_and_no_more() {
        assert!(compare("a\r\nb\r\n", "a\nb\n").is_ok());
        for wrong in ["", "a\r\n", "a\r\nc\r\n", "a\r\nb\r\nc\r\n"] {
            assert!(compare(wrong, "a\nb\n").is_err(), "{wrong:?}");
        }
    }
}

//! Starts DOSBox in a folder of its own.
//!
//! A configuration names only fixed paths relative to that folder, so no path of the user's can become a command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::error::{At, Result};
use crate::process::Process;

const BASE: &str = include_str!("../../../../dosbox-conf/base.conf");
pub(crate) const DOS: &str = include_str!("../../../../dosbox-conf/dos.conf");

/// A DOSBox that is being set up. Its folder goes when this does.
pub(crate) struct DosBox {
    folder: TempDir,
    settings: String,
    autoexec: Vec<String>,
}

impl DosBox {
    /// A machine with the settings of `profile` and an empty drive C.
    pub fn new(profile: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("win16-dosbox-").tempdir().at(std::env::temp_dir())?;
        let dosbox = Self { folder, settings: format!("{BASE}\n{profile}"), autoexec: vec!["mount c c".into()] };
        fs::create_dir(dosbox.drive_c()).at(dosbox.drive_c())?;
        Ok(dosbox)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn drive_c(&self) -> PathBuf {
        self.folder().join("c")
    }

    /// Adds commands to run at start-up.
    pub fn run(&mut self, commands: &[&str]) {
        self.autoexec.extend(commands.iter().map(|&command| command.to_owned()));
    }

    /// Starts the machine, with `environment` telling SDL where to draw.
    pub fn start(&self, environment: &[(&str, &str)]) -> Result<Process> {
        let configuration = self.folder().join("dosbox.conf");
        let text = format!("{}\n[autoexec]\n@echo off\n{}\nexit\n", self.settings, self.autoexec.join("\n"));
        fs::write(&configuration, text).at(&configuration)?;
        let mut command = Command::new("dosbox");
        command.args(["-conf", "dosbox.conf"]).current_dir(self.folder()).envs(environment.iter().copied());
        command.env("HOME", self.folder());
        Process::spawn(&mut command, &self.folder().join("dosbox.log"))
    }
}

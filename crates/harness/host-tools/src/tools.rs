//! Which programs there are, where they are found, and how they are installed.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use harness_common::{Error, Result, System};

use crate::emulator;
use crate::process::{output_of, start_failure};

/// Debian keeps some of Wine's programs off PATH, and its WoW64 build keeps them in the second of these.
const WINE_FOLDERS: [&str; 2] = ["/usr/lib/wine", "/usr/lib/x86_64-linux-gnu/wine"];

/// Something that the harness runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tool {
    /// The PC emulator: DOSBox, DOSBox Staging or DOSBox-X. `WIN16_DOSBOX` may name the program.
    DosBox,
    /// The X server with no screen.
    Xvfb,
    /// Wine, with its 32-bit half, which runs 16-bit programs.
    Wine,
    /// Other people's readers of our files: `winedump`, `wrestool`, `file`, `fsck.fat` and `mdir`.
    Inspectors,
    /// A program that only the caller knows.
    Other {
        /// The name of its file.
        program: &'static str,
        /// The Debian packages that provide it.
        packages: &'static [&'static str],
    },
}

impl Tool {
    /// What runs the programs of a system.
    pub fn behind(system: System) -> Self {
        if system == System::Wine { Self::Wine } else { Self::DosBox }
    }

    /// Where its first program is.
    pub fn path(self) -> Result<PathBuf> {
        if self == Self::DosBox {
            return emulator::locate();
        }
        let program = self.programs()[0].0;
        find(program).ok_or_else(|| Error::MissingTool(program.into()))
    }

    /// Each program, with the Debian packages that provide it.
    fn programs(self) -> Vec<(&'static str, &'static [&'static str])> {
        match self {
            Self::DosBox => match emulator::choice().as_deref() {
                None if emulator::locate().is_ok() => vec![],
                None | Some("dosbox") => vec![("dosbox", &["dosbox"])],
                Some("dosbox-x") => vec![("dosbox-x", &["dosbox-x"])],
                // Debian has no other.
                Some(_) => vec![],
            },
            Self::Xvfb => vec![("Xvfb", &["xvfb"])],
            Self::Wine => vec![("wine", &["wine", "wine32:i386", "fonts-wine"])],
            Self::Other { program, packages } => vec![(program, packages)],
            Self::Inspectors => vec![
                ("winedump", &["wine64-tools"]),
                ("wrestool", &["icoutils"]),
                ("file", &["file"]),
                ("fsck.fat", &["dosfstools"]),
                ("mdir", &["mtools"]),
            ],
        }
    }
}

/// Where a program is: on PATH, or in a system folder that an ordinary user's PATH leaves out.
pub fn find(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let others = ["/usr/sbin", "/sbin", "/usr/games"].into_iter().chain(WINE_FOLDERS);
    let folders = env::split_paths(&path).chain(others.map(PathBuf::from));
    folders.map(|folder| folder.join(format!("{program}{}", env::consts::EXE_SUFFIX))).find(|file| file.is_file())
}

fn is_usable(program: &str) -> bool {
    // Debian's `wine` is only a script, and may be there with just the 64-bit loader behind it.
    let lacks_32_bits = |wine: &Path| wine == Path::new("/usr/bin/wine") && has_apt() && !is_installed("wine32:i386");
    let is_debians = || is_installed("libwine");
    let is_wow64 = || Path::new(WINE_FOLDERS[1]).join("i386-windows/kernel32.dll").exists();
    find(program).is_some_and(|path| !(lacks_32_bits(&path) && is_debians() && !is_wow64()))
}

fn is_installed(package: &str) -> bool {
    let states = output_of(Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\\n", package]));
    states.is_ok_and(|states| states.lines().any(|state| state == "installed"))
}

fn has_apt() -> bool {
    find("apt-get").is_some() && find("dpkg").is_some()
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

/// Installs what is lacking, always after saying what.
#[derive(Debug, Clone, Copy)]
pub struct Installer {
    may_assume_yes: bool,
}

impl Installer {
    /// An installer that asks first, unless `yes` is set, the user is root, or `CI` is set in the environment.
    pub fn new(yes: bool) -> Self {
        let in_ci = env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
        Self { may_assume_yes: yes || in_ci || is_root() }
    }

    /// Whether it installs without asking.
    pub fn assumes_yes(self) -> bool {
        self.may_assume_yes
    }

    /// Makes sure that `tools` are there. Where there is no `apt-get`, it fails and names them.
    pub fn ensure(self, tools: impl IntoIterator<Item = impl Into<Tool>>) -> Result<()> {
        let mut missing: Vec<_> = tools.into_iter().flat_map(|tool| tool.into().programs()).collect();
        missing.sort_unstable();
        missing.dedup();
        missing.retain(|(program, _)| !is_usable(program));
        if missing.is_empty() {
            return Ok(());
        }
        let names = missing.iter().map(|(program, _)| *program).collect::<Vec<_>>().join(", ");
        let packages: Vec<&str> = missing.iter().flat_map(|(_, packages)| *packages).copied().collect();
        if !has_apt() {
            let remedy = format!("install with your system's package manager (on Debian: {})", packages.join(" "));
            return Err(Error::NotInstalled { what: names, remedy });
        }
        self.install(&names, &apt_commands(&packages, !is_root()))?;
        let still_missing = missing.iter().find(|(program, _)| !is_usable(program));
        still_missing.map_or(Ok(()), |(program, _)| Err(Error::MissingTool((*program).to_owned())))
    }

    pub(crate) fn install(self, what: &str, commands: &[Vec<&str>]) -> Result<()> {
        eprintln!("Missing: {what}. To install:");
        commands.iter().for_each(|words| eprintln!("    {}", words.join(" ")));
        if !self.may_assume_yes && !user_agrees() {
            return Err(Error::NotInstalled {
                what: what.into(),
                remedy: "run the commands above, or pass --yes".into(),
            });
        }
        for words in commands {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).env("DEBIAN_FRONTEND", "noninteractive").stdout(io::stderr());
            let status = command.status().map_err(|cause| start_failure(&command, cause))?;
            // One unreachable source fails an update, though the others may have all that we need.
            if !status.success() && words.last() != Some(&"update") {
                return Err(Error::tool(&words.join(" "), status));
            }
        }
        Ok(())
    }
}

fn user_agrees() -> bool {
    if !io::stdin().is_terminal() {
        return false;
    }
    eprint!("Run this now? [y/N] ");
    let mut answer = String::new();
    let asked = io::stderr().flush().and_then(|()| io::stdin().read_line(&mut answer));
    asked.is_ok() && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

fn apt_commands<'a>(packages: &[&'a str], sudo: bool) -> Vec<Vec<&'a str>> {
    let mut commands = Vec::new();
    if packages.iter().any(|package| package.ends_with(":i386")) {
        commands.push(vec!["dpkg", "--add-architecture", "i386"]);
    }
    commands.push(vec!["apt-get", "update"]);
    commands.push([&["apt-get", "install", "--yes", "--no-remove", "--no-install-recommends"], packages].concat());
    if sudo {
        commands.iter_mut().for_each(|command| command.insert(0, "sudo"));
    }
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_wine_adds_an_architecture_and_only_a_user_needs_sudo() {
        let lines =
            |packages, sudo| apt_commands(packages, sudo).iter().map(|words| words.join(" ")).collect::<Vec<_>>();
        assert_eq!(
            lines(&["dosbox"], false),
            ["apt-get update", "apt-get install --yes --no-remove --no-install-recommends dosbox"]
        );
        assert_eq!(lines(&["wine32:i386"], true)[..2], ["sudo dpkg --add-architecture i386", "sudo apt-get update"]);
    }
}

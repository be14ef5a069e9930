//! Wine prefixes. Making one takes many seconds, so one is kept as a template and each run gets a light copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::error::{At, Error, Result};
use crate::files::{data_folder, lock_file, remove_folder, scratch_folder};
use crate::process::{Process, output_of};

const SET_UP_TIMEOUT: Duration = Duration::from_secs(600);
/// No offer to download Mono or Gecko, no entries in the user's menus, and no debugger window after a crash.
const OVERRIDES: &str = "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d";
/// With no window manager, Wine must place and frame its windows itself.
const UNMANAGED: &str = "\n[Software\\\\Wine\\\\X11 Driver]\n\"Decorated\"=\"N\"\n\"Managed\"=\"N\"\n";

/// A prefix of our own, with its own Wine server. Dropping it ends that server and its programs, and no others.
pub(crate) struct Prefix {
    folder: TempDir,
    /// `None` for the user's own screen.
    display: Option<String>,
}

impl Prefix {
    pub fn new(display: Option<&str>) -> Result<Self> {
        let template = template()?;
        let prefix = Self { folder: scratch_folder()?, display: display.map(str::to_owned) };
        let root = prefix.folder.path();
        for folder in ["", "drive_c", "drive_c/windows"] {
            mirror(&template.join(folder), &root.join(folder))?;
        }
        prefix.mount('c', &root.join("drive_c"))?;
        if display.is_some() {
            let registry = root.join("user.reg");
            fs::read(&registry)
                .and_then(|keys| fs::write(&registry, [&keys, UNMANAGED.as_bytes()].concat()))
                .at(root)?;
        }
        Ok(prefix)
    }

    /// Makes `folder` a drive.
    pub fn mount(&self, letter: char, folder: &Path) -> Result<()> {
        link(folder, &self.folder.path().join(format!("dosdevices/{letter}:")))
    }

    /// Starts the program `name` in `folder`, which must be on a mounted drive.
    pub fn start(&self, folder: &Path, name: &str, arguments: &str) -> Result<Process> {
        let mut command = command("wine", self.folder.path());
        command
            .arg(format!(".\\{name}"))
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .envs(self.display.iter().map(|name| ("DISPLAY", name)));
        Process::spawn(&mut command, &self.folder.path().join(format!("{name}.log")))
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        let _ = output_of(command("wineserver", self.folder.path()).arg("--kill"));
    }
}

fn command(program: &str, prefix: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("WINEPREFIX", prefix).env("WINEARCH", "win32").env("WINEDLLOVERRIDES", OVERRIDES);
    // Wine chooses its fonts, and so the height of a menu bar, by the locale.
    command.env("LC_ALL", "C.UTF-8").env("WINEDEBUG", "fixme-all,-wineboot").env_remove("WAYLAND_DISPLAY");
    command
}

/// The template for the installed version of Wine, made on first use.
fn template() -> Result<PathBuf> {
    let home = data_folder()?.join("wine");
    let lock = lock_file(&home, "lock")?;
    lock.lock().at(&home)?;
    let (template, stamp) = (home.join("prefix"), home.join("version"));
    let version = output_of(Command::new("wine").arg("--version"))?;
    if template.is_dir() && fs::read_to_string(&stamp).is_ok_and(|made_by| made_by == version) {
        return Ok(template);
    }

    fs::write(&stamp, "").at(&stamp)?;
    remove_folder(&template)?;
    // Wine cannot make a prefix at a path that Windows would not allow, such as one with a quotation mark.
    let plain = tempfile::tempdir_in("/tmp").at("/tmp")?;
    link(&home, &plain.path().join("wine"))?;
    for (program, arguments) in [("wine", &["wineboot", "--init"][..]), ("wineserver", &["--wait"])] {
        let mut command = command(program, &plain.path().join("wine/prefix"));
        command.current_dir(plain.path());
        let mut process = Process::spawn(command.args(arguments).env_remove("DISPLAY"), &home.join("set-up.log"))?;
        if !process.wait(SET_UP_TIMEOUT)?.is_some_and(|status| status.success()) {
            return Err(Error::tool("wine", format!("could not make a 32-bit prefix:\n{}", process.log_tail())));
        }
    }
    // Copies have no use for a timestamp that would make Wine rewrite the files they share.
    fs::write(template.join(".update-timestamp"), "disable\n").at(&template)?;
    fs::write(&stamp, version).at(&stamp)?;
    Ok(template)
}

/// Fills `to` with copies of the files in `from`, links to its large folders, and empty folders for the rest.
fn mirror(from: &Path, to: &Path) -> Result<()> {
    const OWN: [&str; 4] = ["dosdevices", "drive_c", "windows", "temp"];
    for entry in fs::read_dir(from).at(from)? {
        let name = entry.at(from)?.file_name();
        let (source, target) = (from.join(&name), to.join(&name));
        if OWN.iter().any(|own| name == *own) {
            fs::create_dir(&target).at(&target)?;
        } else if source.is_dir() || source.extension().is_some_and(|extension| extension == "exe") {
            link(&source, &target)?;
        } else {
            fs::copy(&source, &target).at(&source)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(source: &Path, target: &Path) -> Result<()> {
    std::os::unix::fs::symlink(source, target).at(target)
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> Result<()> {
    Err(Error::MissingTool("wine".into()))
}

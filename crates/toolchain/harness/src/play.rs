//! Runs a program for a person, or photographs it when there is no screen.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use x11rb::connection::Connection;

use crate::dosbox;
use crate::error::{Error, Result};
use crate::files::data_folder;
use crate::launch::Launch;
use crate::session::{SETTLE, Session};
use crate::system::{Adapter, System};
use crate::wine::Prefix;

/// DOSBox's window in the proportions of a monitor, largest first.
const WINDOW_SIZES: [(u16, u16); 5] = [(1920, 1440), (1600, 1200), (1280, 960), (960, 720), (640, 480)];
/// Left free for a title bar and a panel.
const SCREEN_MARGIN: u16 = 80;
const SETTLE_TIMEOUT: Duration = Duration::from_secs(60);

/// Whether there is a screen on which to open a window.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("WAYLAND_DISPLAY") || screen_size().is_some()
}

fn screen_size() -> Option<(u16, u16)> {
    let (connection, number) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(number)?;
    Some((screen.width_in_pixels, screen.height_in_pixels))
}

fn window_size((width, height): (u16, u16)) -> (u16, u16) {
    let fits = |size: &(u16, u16)| size.0 <= width && size.1 + SCREEN_MARGIN <= height;
    WINDOW_SIZES.into_iter().find(fits).unwrap_or(WINDOW_SIZES[WINDOW_SIZES.len() - 1])
}

/// The player's own PC, which no build and no install touches. Its drive C is the folder `c`.
fn machine_folder() -> Result<PathBuf> {
    Ok(data_folder()?.join("play"))
}

/// The folder in which a program is played and keeps its files, under Windows and Wine alike.
pub fn player_folder(launch: &Launch) -> Result<PathBuf> {
    Ok(machine_folder()?.join("c").join(launch.folder_name()))
}

/// Leaves out each data file that an earlier run delivered just as it is now, since the program may have written to it.
fn sparing_saved_files(launch: &Launch, machine: &Path) -> Result<Launch> {
    let [in_use, delivered] = ["c", "delivered"].map(|place| machine.join(place).join(launch.folder_name()));
    let mut spared = launch.clone();
    spared.files.retain(|name, contents| {
        let is_old = fs::read(delivered.join(name)).is_ok_and(|earlier| earlier == contents);
        name.ends_with(".EXE") || !is_old || !in_use.join(name).exists()
    });
    spared.files.write_to(&in_use)?;
    spared.files.write_to(&delivered)?;
    Ok(spared)
}

/// Opens the program on the user's screen, and returns when they close it.
pub fn play(launch: &Launch, system: System) -> Result<()> {
    let machine = machine_folder()?;
    let launch = &sparing_saved_files(launch, &machine)?;
    let Some((release, adapter)) = system.install() else {
        let folder = player_folder(launch)?;
        let prefix = Prefix::new(None)?;
        prefix.mount('d', &machine.join("c"))?;
        let programs: Vec<_> = launch
            .command_lines()
            .map(|(name, arguments)| prefix.start(&folder, name, arguments))
            .collect::<Result<_>>()?;
        return programs.into_iter().try_for_each(|program| program.finish());
    };
    let (mut dosbox, _) = launch.prepare(&machine, dosbox::PLAY, (release, adapter))?;
    if adapter == Adapter::Ega {
        // DOSBox's own EGA gets the shape of the picture wrong. Its VGA shows the same mode at 4:3.
        dosbox.set("dosbox", "machine", "svga_s3");
    }
    let (width, height) = window_size(screen_size().unwrap_or((1440, 900)));
    dosbox.set("sdl", "windowresolution", &format!("{width}x{height}"));
    if width < 1280 {
        // Without OpenGL, DOSBox falls back on the scaler's own size, which would not fit.
        dosbox.set("render", "scaler", "none");
    }
    dosbox.start()?.finish()
}

/// Starts the program with no screen, and saves the first frame that stays.
pub fn screenshot(launch: &Launch, system: System, path: &Path) -> Result<()> {
    let mut session = Session::start(launch, system)?;
    let frame = session.settle(session.whole_screen(), SETTLE, SETTLE_TIMEOUT)?;
    frame.ok_or_else(|| Error::tool(&launch.programs[0], "never stopped changing the screen"))?.save(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_the_program_changed_is_replaced_only_by_a_new_version() {
        let machine = tempfile::tempdir().unwrap();
        let scores = machine.path().join("c/GAME/SCORES");
        let deliver = |contents: &str| {
            let mut files = crate::Files::new();
            files.insert("scores", contents).unwrap();
            sparing_saved_files(&Launch::new("game.exe", files).unwrap(), machine.path()).unwrap();
            fs::read_to_string(&scores).unwrap()
        };
        assert_eq!(deliver("none"), "none");
        fs::write(&scores, "mine").unwrap();
        assert_eq!(deliver("none"), "mine");
        assert_eq!(deliver("new format"), "new format");
    }

    #[test]
    fn the_window_is_the_largest_that_fits() {
        let sizes = [(3840, 2160), (1920, 1080), (1440, 900), (1366, 768), (320, 200)].map(window_size);
        assert_eq!(sizes, [(1920, 1440), (1280, 960), (960, 720), (640, 480), (640, 480)]);
    }
}

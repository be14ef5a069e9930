//! Runs a program for a person, or photographs it when there is no screen.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use dosbox::Drives;
use harness_common::{Adapter, Error, Result, System, data_folder, lock_file, replace_file};
use host_tools::Process;
use relay::{End, Relay, resolve};
use x11rb::connection::Connection;

use crate::launch::Launch;
use crate::session::{SETTLE, Session};
use crate::watch::DriveC;
use crate::wine::Prefix;

/// DOSBox's window in the proportions of a monitor, largest first.
const WINDOW_SIZES: [(u16, u16); 5] = [(1920, 1440), (1600, 1200), (1280, 960), (960, 720), (640, 480)];
/// Left free for a title bar and a panel.
const SCREEN_MARGIN: u16 = 80;
const SETTLE_TIMEOUT: Duration = Duration::from_secs(60);

/// Where a machine's COM1 leads. An address is `HOST` or `HOST:PORT`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cable {
    /// To a second machine beside it, which runs the same program.
    Pair,
    /// To whoever joins at this address.
    Host(String),
    /// To the host at this address.
    Join(String),
}

/// One of the player's PCs, which no build and no install touches, and what it is to run.
pub struct Machine {
    launch: Launch,
    /// Its drive C is the folder `c` in this one.
    folder: PathBuf,
}

impl Machine {
    /// The machines that `cable` calls for, and the relay that has to outlive them.
    pub fn all(launch: &Launch, cable: Option<&Cable>) -> Result<(Vec<Self>, Option<Relay>)> {
        let data = data_folder()?;
        let machine = |launch, second| Self { launch, folder: data.join(if second { "play2" } else { "play" }) };
        let (far_end, second) = match cable {
            None => return Ok((vec![machine(launch.clone(), false)], None)),
            Some(Cable::Pair) => {
                let (relay, [near, far]) = Relay::local(None)?;
                let machines = vec![machine(launch.plugged_into(near), false), machine(launch.plugged_into(far), true)];
                return Ok((machines, Some(relay)));
            }
            Some(Cable::Host(address)) => {
                let (end, address) = End::listening(&resolve(address)?)?;
                let reach = if address.ip().is_loopback() { "Only this computer" } else { "Anyone who reaches it" };
                println!("Listening on {address}. {reach} can join.");
                (end, false)
            }
            Some(Cable::Join(address)) => {
                let addresses = resolve(address)?;
                println!("Calling {address} until it answers.");
                // A host on this computer has the first machine.
                let second = addresses.iter().any(|address| address.ip().is_loopback());
                (End::calling(addresses), second)
            }
        };
        let (near_end, port) = End::local()?;
        Ok((
            vec![machine(launch.plugged_into(port), second)],
            Some(Relay::start([near_end, far_end.announced()], None)),
        ))
    }

    /// The folder in which the program is played and keeps its files, under Windows and Wine alike.
    fn player_folder(&self) -> PathBuf {
        self.folder.join("c").join(self.launch.folder_name())
    }

    /// The folder that DOSBox runs in. Each real DOS has a hard disk of its own.
    fn folder_for(&self, system: System) -> PathBuf {
        system.real_dos().map_or_else(|| self.folder.clone(), |dos| self.folder.join(dos.name()))
    }

    /// Where the program's files are on `system`, in words for the player.
    pub fn where_saves_are(&self, system: System) -> String {
        let image = Drives::hard_disk_path(&self.folder_for(system));
        match system.real_dos() {
            Some(_) => format!("the folder {} of the disk image {}", self.launch.folder_name(), image.display()),
            None => self.player_folder().display().to_string(),
        }
    }
}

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

/// Leaves out each data file that an earlier run delivered just as it is now, since the program may have written to it.
/// A machine that `is_booted` from a disk image gets the rest when that is prepared.
fn sparing_saved_files(launch: &Launch, machine: &Path, is_booted: bool) -> Result<Launch> {
    let [in_use, delivered] = ["c", "delivered"].map(|place| machine.join(place).join(launch.folder_name()));
    let hard_disk = Drives::hard_disk(machine)?;
    let is_in_use = |name: &str| match &hard_disk {
        Some(disk) => disk.file(&format!("{}/{name}", launch.folder_name())).is_some(),
        None => !is_booted && in_use.join(name).exists(),
    };
    let mut spared = launch.clone();
    spared.files.retain(|name, contents| {
        let is_old = fs::read(delivered.join(name)).is_ok_and(|earlier| earlier == contents);
        name.ends_with(".EXE") || !is_old || !is_in_use(name)
    });
    if !is_booted {
        spared.files.write_to(&in_use)?;
    }
    spared.files.write_to(&delivered)?;
    Ok(spared)
}

/// Opens the machines side by side on the user's screen, and returns when they have closed them all.
pub fn play(machines: &[Machine], system: System) -> Result<()> {
    // An X server with no other client resets whenever one leaves, and turns DOSBox away meanwhile.
    let _connection = x11rb::connect(None);
    let (width, height) = screen_size().unwrap_or((1440, 900));
    let share = width / machines.len() as u16;
    let (mut running, mut locks, mut following) = (Vec::new(), Vec::new(), Vec::new());
    for (place, machine) in (0..).zip(machines) {
        let (folder, is_booted) = (machine.folder_for(system), system.real_dos().is_some());
        if is_booted {
            // Two DOSes that shared an image would each write over what the other had saved.
            let lock = lock_file(&folder, "lock")?;
            let in_use = |_| Error::tool(&system.to_string(), "is running already, and its hard disk cannot be shared");
            locks.push(lock.try_lock().map_err(in_use).map(|()| lock)?);
        }
        let launch = &sparing_saved_files(&machine.launch, &folder, is_booted)?;
        if system == System::Wine {
            return play_on_wine(launch, machine);
        }
        let (mut dosbox, _) = launch.prepare(&folder, dosbox::PLAY, system)?;
        following.extend(launch.watched.as_ref().map(|watched| watched.follow(DriveC::of(&folder, system))));
        if system.install().is_some_and(|(_, adapter)| adapter == Adapter::Ega) {
            // DOSBox's own EGA gets the shape of the picture wrong. Its VGA shows the same mode at 4:3.
            dosbox.set("dosbox", "machine", "svga_s3");
        }
        let size = window_size((share, height));
        dosbox.set("sdl", "windowresolution", &format!("{}x{}", size.0, size.1));
        if size.0 < 1280 {
            // Without OpenGL, DOSBox falls back on the scaler's own size, which would not fit.
            dosbox.set("render", "scaler", "none");
        }
        let corner = (place * share + share.saturating_sub(size.0) / 2, height.saturating_sub(size.1) / 2);
        running.push(dosbox.start((machines.len() > 1).then_some(corner))?);
    }
    let outcome = running.into_iter().try_for_each(Process::finish);
    drop(following);
    let mut watched = machines.iter().filter(|machine| machine.launch.watched.is_some());
    outcome.and(watched.try_for_each(|machine| remove_breakpoints(machine, system)))
}

/// The player may copy the program from its folder.
fn remove_breakpoints(machine: &Machine, system: System) -> Result<()> {
    let (mut programs, folder) = (machine.launch.files.clone(), machine.folder_for(system));
    programs.retain(|name, _| name.ends_with(".EXE"));
    match Drives::hard_disk(&folder)?.filter(|_| system.real_dos().is_some()) {
        Some(mut disk) => {
            disk.write(machine.launch.folder_name(), &programs)?;
            replace_file(&Drives::hard_disk_path(&folder), disk.image())
        }
        None => programs.write_to(&machine.player_folder()),
    }
}

fn play_on_wine(launch: &Launch, machine: &Machine) -> Result<()> {
    let prefix = Prefix::new(None)?;
    prefix.mount('d', &machine.folder.join("c"))?;
    let _following = prefix.follow(launch)?;
    let start = |(name, arguments)| prefix.start(&machine.player_folder(), name, arguments);
    let programs: Vec<_> = launch.command_lines().map(start).collect::<Result<_>>()?;
    programs.into_iter().try_for_each(Process::finish)
}

/// Starts the machines with no screen, and saves the first frame that stays on the first of them.
pub fn screenshot(machines: &[Machine], system: System, path: &Path) -> Result<()> {
    let start = |machine: &Machine| Session::start(&machine.launch, system);
    let mut sessions: Vec<_> = machines.iter().map(start).collect::<Result<_>>()?;
    let mut frame = None;
    for session in sessions.iter_mut().rev() {
        frame = session.settle(session.whole_screen(), SETTLE, SETTLE_TIMEOUT)?;
    }
    frame.ok_or_else(|| Error::tool(&machines[0].launch.programs[0], "never stopped changing the screen"))?.save(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_the_program_changed_is_replaced_only_by_a_new_version() {
        let machine = tempfile::tempdir().unwrap();
        let scores = machine.path().join("c/GAME/SCORES");
        let deliver = |contents: &str| {
            let mut files = disk_image::Files::new();
            files.insert("scores", contents).unwrap();
            sparing_saved_files(&Launch::new("game.exe", files).unwrap(), machine.path(), false).unwrap();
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

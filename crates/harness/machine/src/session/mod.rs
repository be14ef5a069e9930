//! A program running on a screen of its own, to be driven and photographed.

mod clock;
mod film;
mod keys;
mod screen;
mod windows;
mod wine;

use std::collections::HashSet;
use std::time::Duration;

use disk_image::{Files, dos_path};
use dosbox::Drives;
use harness_common::{Error, Frame, Point, Region, Result, System, scratch_folder};
use host_tools::emulator::{self, Variant};
use tempfile::TempDir;

pub use self::film::{Input, Shot};
pub use self::keys::Key;
use self::screen::Screen;
use self::windows::WindowsGuest;
use self::wine::WineGuest;
use crate::launch::Launch;
use crate::watch::{DriveC, Fault, Following};

/// In the host's time. Only a broken tool should reach it, however busy the machine.
const START_TIMEOUT: Duration = Duration::from_secs(180);
/// DOSBox hands the guest one mouse event every 5 ms, with the position that the mouse has by then.
const DELIVERY: Duration = Duration::from_millis(40);
/// Longer than Windows' double-click time.
const BETWEEN_CLICKS: Duration = Duration::from_millis(650);
/// How long a screen must show nothing new to count as settled: longer than a caret's blink, on and off.
pub const SETTLE: Duration = Duration::from_millis(1500);
const BETWEEN_LOOKS: Duration = Duration::from_millis(30);
/// DOSBox resizes its window 50 ms after a change of video mode, and loses a key that is struck at that moment.
const MODE_CHANGE: Duration = Duration::from_millis(100);

/// A mouse button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The left button.
    Left = 1,
    /// The right button.
    Right = 3,
}

/// What a person can do to the floppy in drive A of a real DOS.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handling {
    /// Take it out.
    Eject,
    /// Put it back.
    Insert,
    /// Write-protect it.
    Protect,
    /// Let it be written again.
    Unprotect,
    /// Leave no room on it, as if on another computer, once the drive has been idle for a while.
    Fill,
    /// Exchange it for a second floppy, which starts as a copy of the first, once the drive has been idle for a while.
    Swap,
}

/// What differs between DOSBox and Wine.
trait Guest {
    fn now(&mut self) -> Result<Duration>;
    fn sleep(&mut self, duration: Duration) -> Result<()>;
    /// Stops the guest's time, or lets it go on, if the guest has a time of its own.
    fn freeze(&mut self, _frozen: bool) {}
    fn programs_have_ended(&mut self, screen: &Screen) -> Result<bool>;
    fn file(&self, name: &str) -> Result<Option<Vec<u8>>>;
    fn drives(&self) -> Result<&Drives> {
        Err(Error::Script("this system has no disks".into()))
    }
    fn handle_floppy(&mut self, _: Handling) -> Result<()> {
        Err(Error::Script("this system has no floppy drive".into()))
    }
    fn cycle_power(&mut self, _: &Screen) -> Result<()> {
        Err(Error::Script("this system has no power switch".into()))
    }
}

/// A running guest with its own display and its own copy of every file. Dropping it ends and removes them all.
///
/// Every duration is in the guest's time, which under DOSBox is emulated time, so the host's load does not matter.
pub struct Session {
    // Dropped in this order.
    guest: Box<dyn Guest>,
    following: Option<Following>,
    screen: Screen,
    _folder: TempDir,
    system: System,
    pointer: Option<Point>,
    last_press: Option<(Point, Duration)>,
}

impl Session {
    /// Starts the programs, and returns when the system takes input. They may not have painted yet.
    pub fn start(launch: &Launch, system: System) -> Result<Self> {
        let folder = scratch_folder()?;
        let screen = Screen::start(folder.path())?;
        let watched = launch.watched.as_ref().filter(|_| system != System::Wine);
        let following = watched.map(|watched| watched.follow(DriveC::of(folder.path(), system)));
        let guest: Box<dyn Guest> = match system {
            System::Wine => Box::new(WineGuest::start(launch, folder.path(), &screen)?),
            _ => Box::new(WindowsGuest::start(launch, system, folder.path(), &screen)?),
        };
        Ok(Self { guest, following, screen, _folder: folder, system, pointer: None, last_press: None })
    }

    /// The time since the guest started.
    pub fn now(&mut self) -> Result<Duration> {
        self.guest.now()
    }

    /// Lets the guest run.
    pub fn sleep(&mut self, duration: Duration) -> Result<()> {
        self.guest.sleep(duration)
    }

    /// Moves the pointer.
    pub fn move_to(&mut self, point: Point) -> Result<()> {
        if self.pointer.replace(point) == Some(point) {
            return Ok(());
        }
        self.screen.move_pointer(point)?;
        self.sleep(DELIVERY)
    }

    /// Moves the pointer out of the picture. Wine's is never in it, and a DOS program's is its own affair.
    pub fn park(&mut self) -> Result<()> {
        if self.system.install().is_none() { Ok(()) } else { self.move_to(parking_place(self.system)) }
    }

    /// Presses a button at `point` and holds it.
    pub fn press(&mut self, button: Button, point: Point) -> Result<()> {
        self.begin_click(button, point, &[true])
    }

    /// Lets go of a button.
    pub fn release(&mut self, button: Button) -> Result<()> {
        self.screen.work_button(button, &[false])?;
        self.sleep(DELIVERY)
    }

    /// Clicks once. Two clicks in one place never add up to a double click.
    pub fn click(&mut self, button: Button, point: Point) -> Result<()> {
        self.begin_click(button, point, &[true, false])
    }

    /// Double-clicks.
    pub fn double_click(&mut self, button: Button, point: Point) -> Result<()> {
        self.begin_click(button, point, &[true, false, true, false])
    }

    fn begin_click(&mut self, button: Button, point: Point, changes: &[bool]) -> Result<()> {
        self.move_to(point)?;
        if let Some((_, then)) = self.last_press.filter(|&(place, _)| place == point) {
            let remaining = (then + BETWEEN_CLICKS).saturating_sub(self.now()?);
            self.sleep(remaining)?;
        }
        // DOSBox Staging has no queue for the buttons, and would miss a press that is already over.
        let is_queued = self.system == System::Wine || !emulator::is(Variant::Staging);
        for changes in changes.chunks(if is_queued { changes.len() } else { 1 }) {
            self.screen.work_button(button, changes)?;
            self.sleep(DELIVERY)?;
        }
        self.last_press = Some((point, self.now()?));
        Ok(())
    }

    /// Presses and releases a key.
    pub fn strike(&mut self, key: &Key) -> Result<()> {
        self.screen.strike(key)?;
        self.sleep(DELIVERY)
    }

    /// The whole screen as a region.
    pub fn whole_screen(&self) -> Region {
        Region::whole(self.system.screen_size())
    }

    /// What a region of the screen shows now.
    pub fn capture(&self, region: Region) -> Result<Frame> {
        self.screen.capture(region)
    }

    /// The same, for comparing with `reference`. What shows of a parked pointer depends on the shape that it last
    /// had, so the pixels that it may cover are taken from `reference`.
    pub fn capture_beside(&self, region: Region, reference: &Frame) -> Result<Frame> {
        const POINTER_SIZE: u16 = 32;
        let mut frame = self.capture(region)?;
        let parked = parking_place(self.system);
        if self.system.install().is_some() && self.pointer == Some(parked) {
            let x = (parked.x + 1 - POINTER_SIZE).saturating_sub(region.corner.x);
            let y = (parked.y + 1 - POINTER_SIZE).saturating_sub(region.corner.y);
            frame.copy_corner(reference, Point { x, y });
        }
        Ok(frame)
    }

    /// Lets the guest run until `condition` holds, and says whether it did so within `timeout`.
    pub fn wait_until(
        &mut self,
        timeout: Duration,
        mut condition: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let deadline = self.now()? + timeout;
        while !condition(self)? {
            if self.now()? >= deadline {
                return Ok(false);
            }
            self.sleep(BETWEEN_LOOKS)?;
        }
        // What was waited for, such as a DOS program's end, may have come with a change of mode.
        if self.system.is_for_dos() {
            self.sleep(MODE_CHANGE)?;
        }
        Ok(true)
    }

    /// Waits until a region has shown nothing new for `quiet`; a blinking caret shows nothing new. Returns what it
    /// shows then, or `None` if it is still changing after `timeout`.
    pub fn settle(&mut self, region: Region, quiet: Duration, timeout: Duration) -> Result<Option<Frame>> {
        let mut seen = HashSet::new();
        let mut frame = self.capture(region)?;
        let mut last_news = self.now()?;
        let settled = self.wait_until(timeout + quiet, |session| {
            let latest = session.capture(region)?;
            let was_still = latest == frame;
            if !was_still && seen.insert(latest.fingerprint()) {
                last_news = session.now()?;
            }
            frame = latest;
            Ok(was_still && session.now()? >= last_news + quiet)
        })?;
        Ok(settled.then_some(frame))
    }

    /// Whether every program that was started has ended.
    pub fn programs_have_ended(&mut self) -> Result<bool> {
        self.guest.programs_have_ended(&self.screen)
    }

    /// The last one so far. Only a launch that is [watched](Launch::watched_by) in DOSBox tells of any.
    pub fn latest_fault(&self) -> Option<Fault> {
        self.following.as_ref()?.latest_fault()
    }

    /// The contents of a file in the programs' folder, if it is there.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.guest.file(&dos_path(name)?)
    }

    /// What `fsck.fat` finds wrong with the disk image that holds the programs: nothing, if it is sound.
    pub fn disk_faults(&self) -> Result<Vec<String>> {
        host_tools::file_system_faults(&self.volume()?)
    }

    /// The floppy or the partition that holds the programs.
    pub fn volume(&self) -> Result<Vec<u8>> {
        self.guest.drives()?.volume()
    }

    /// The files in a folder beside the programs, which must be on a disk image.
    pub fn folder(&self, name: &str) -> Result<Files> {
        self.guest.drives()?.files_in(&dos_path(name)?)
    }

    /// What a guest on a real DOS has written into the [journal](boot::drive) since the machine was switched on.
    pub fn journal(&self) -> Result<String> {
        self.guest.drives()?.journal()
    }

    /// Whether the power has failed at the write for which such a guest asked.
    pub fn has_lost_power(&self) -> Result<bool> {
        self.guest.drives()?.has_lost_power()
    }

    /// Does something to the floppy. It needs a real DOS.
    pub fn handle_floppy(&mut self, handling: Handling) -> Result<()> {
        self.guest.handle_floppy(handling)
    }

    /// Switches the machine off without warning, and starts it again with the same disks and programs.
    pub fn cycle_power(&mut self) -> Result<()> {
        (self.pointer, self.last_press) = (None, None);
        self.guest.cycle_power(&self.screen)
    }
}

/// The last pixel of the screen, where the least of Windows' pointer shows.
fn parking_place(system: System) -> Point {
    let (width, height) = system.screen_size();
    Point { x: width - 1, y: height - 1 }
}

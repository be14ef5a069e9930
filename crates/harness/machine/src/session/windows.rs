//! Windows or a DOS program in DOSBox, as the guest of a session.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use dosbox::{DosBox, Drives};
use harness_common::{Error, Frame, Point, Region, Result, System};
use host_tools::Process;
use host_tools::emulator::{self, Variant};

use super::clock::{Clock, Socket};
use super::screen::Screen;
use super::{Guest, Handling, SETTLE, Session, parking_place};
use crate::launch::Launch;

/// In the guest's time, and enough for an XT.
const BOOT_TIMEOUT: Duration = Duration::from_secs(30);
/// Several frames of the display, and a tick of the timer.
const REDRAW: Duration = Duration::from_millis(80);
/// DOS takes a floppy for unchanged, and does not read its FAT again, until two seconds after it last used it.
const DISK_CHANGE: Duration = Duration::from_millis(2300);

pub(super) struct WindowsGuest {
    dosbox: DosBox,
    process: Process,
    clock: Clock,
    /// The time that passed before the machine was last switched on.
    earlier: Duration,
    system: System,
    drives: Drives,
    /// Whether the host is to work Windows' mouse.
    needs_pointer: bool,
}

fn switch_on(dosbox: &mut DosBox, screen: &Screen) -> Result<(Process, Clock)> {
    let socket = Socket::attach(dosbox)?;
    let mut process = dosbox.start_on(screen.name())?;
    let clock = socket.accept(&mut process)?;
    Ok((process, clock))
}

impl WindowsGuest {
    pub fn start(launch: &Launch, system: System, folder: &Path, screen: &Screen) -> Result<Self> {
        let (mut dosbox, drives) = launch.prepare(folder, dosbox::TEST, system)?;
        let (process, clock) = switch_on(&mut dosbox, screen)?;
        let needs_pointer =
            !(launch.boots_floppy || launch.is_unattended || launch.waits_at_prompt || system.is_for_dos());
        let mut guest = Self { dosbox, process, clock, earlier: Duration::ZERO, system, drives, needs_pointer };
        guest.wait_for_pointer(screen)?;
        Ok(guest)
    }

    fn change_floppy(&mut self, change: fn(&Drives) -> Result<()>) -> Result<()> {
        const TRIES: usize = 10;
        for _ in 0..TRIES {
            let uses = self.drives.floppy_uses()?;
            self.sleep(DISK_CHANGE)?;
            self.freeze(true);
            let is_idle = self.drives.floppy_uses().map(|now| now == uses);
            let changed = is_idle.and_then(|is_idle| is_idle.then(|| change(&self.drives)).transpose());
            self.freeze(false);
            if changed?.is_some() {
                return Ok(());
            }
        }
        Err(Error::Script("the floppy cannot be changed, because the drive never rests".into()))
    }

    /// Only the original DOSBox keeps to the corner that it is given, and to the size of the picture.
    fn place_window(&self, screen: &Screen) -> Result<()> {
        if emulator::is(Variant::Original) { Ok(()) } else { screen.place_windows(self.system.screen_size()) }
    }

    /// Windows is up when its pointer follows the mouse into the corner of the screen and out again.
    fn wait_for_pointer(&mut self, screen: &Screen) -> Result<()> {
        const REACH: u16 = 24;
        if !self.needs_pointer {
            self.sleep(REDRAW)?;
            return self.place_window(screen);
        }
        let parked = parking_place(self.system);
        let near = Point { x: parked.x - REACH, y: parked.y - REACH };
        let corner = Region { corner: near, size: (REACH, REACH) };
        let mut before = None;
        while self.now()? < self.earlier + BOOT_TIMEOUT {
            self.place_window(screen)?;
            let mut look = |point| {
                screen.move_pointer(point)?;
                self.sleep(REDRAW)?;
                screen.capture(corner)
            };
            let pair = Some((look(near)?, look(parked)?));
            if pair == before && pair.as_ref().is_some_and(|(with, without)| with != without) {
                return Ok(());
            }
            before = pair;
        }
        Err(Error::WindowsDidNotStart(screen.capture(Region::whole(self.system.screen_size()))?))
    }

    /// Says so plainly when the clock has stopped because DOSBox has.
    fn explain(&mut self, error: Error) -> Error {
        let _ = self.process.wait(Duration::from_secs(2));
        self.process.check_running().err().unwrap_or(error)
    }
}

impl Guest for WindowsGuest {
    fn now(&mut self) -> Result<Duration> {
        Ok(self.earlier + self.clock.now().map_err(|error| self.explain(error))?)
    }

    fn sleep(&mut self, duration: Duration) -> Result<()> {
        self.clock.sleep(duration).map_err(|error| self.explain(error))
    }

    fn freeze(&mut self, frozen: bool) {
        self.process.freeze(frozen);
    }

    /// When the last program ends, the MS-DOS Executive opens and has the screen to itself.
    fn programs_have_ended(&mut self, screen: &Screen) -> Result<bool> {
        static EXECUTIVE_ALONE: Mutex<BTreeMap<System, Vec<Frame>>> = Mutex::new(BTreeMap::new());
        if self.system.is_for_dos() {
            return Ok(self.file(crate::pc::ENDED)?.is_some());
        }
        let mut known = EXECUTIVE_ALONE.lock().unwrap_or_else(PoisonError::into_inner);
        let expected = match known.entry(self.system) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut bare = Session::start(&Launch::nothing(), self.system)?;
                bare.settle(bare.whole_screen(), SETTLE, BOOT_TIMEOUT)?;
                entry.insert(outline(&bare.screen, self.system)?)
            }
        };
        Ok(outline(screen, self.system)? == *expected)
    }

    fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.drives.file(name)
    }

    fn drives(&self) -> Result<&Drives> {
        Ok(&self.drives)
    }

    fn handle_floppy(&mut self, handling: Handling) -> Result<()> {
        match handling {
            Handling::Eject | Handling::Insert => self.drives.set_inserted(handling == Handling::Insert),
            Handling::Protect | Handling::Unprotect => self.drives.set_protected(handling == Handling::Protect),
            Handling::Fill => self.change_floppy(Drives::fill_floppy),
            Handling::Swap => self.change_floppy(Drives::swap_floppy),
        }
    }

    fn cycle_power(&mut self, screen: &Screen) -> Result<()> {
        self.earlier = self.now()?;
        self.process.stop();
        self.drives.reset()?;
        (self.process, self.clock) = switch_on(&mut self.dosbox, screen)?;
        self.wait_for_pointer(screen)
    }
}

/// Strips along the top, right and bottom of the screen. They cross every title bar and icon, but not the Executive's
/// list of files or the parked pointer.
fn outline(screen: &Screen, system: System) -> Result<Vec<Frame>> {
    let (width, height) = system.screen_size();
    let strip = |x, y, size| screen.capture(Region { corner: Point { x, y }, size });
    Ok(vec![strip(0, 0, (width, 12))?, strip(width - 48, 0, (8, height))?, strip(0, height - 20, (width - 48, 8))?])
}

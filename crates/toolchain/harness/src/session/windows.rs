//! Windows in DOSBox, as the guest of a session.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::clock::{Clock, Socket};
use super::screen::Screen;
use super::{Guest, SETTLE, Session, parking_place};
use crate::dosbox;
use crate::error::{At, Error, Result};
use crate::floppy::Volume;
use crate::frame::{Frame, Point, Region};
use crate::launch::Launch;
use crate::process::Process;
use crate::system::{Adapter, Release, System};

/// In the guest's time, and enough for an XT.
const BOOT_TIMEOUT: Duration = Duration::from_secs(30);
/// Several frames of the display, and a tick of the timer.
const REDRAW: Duration = Duration::from_millis(80);

pub(super) struct WindowsGuest {
    process: Process,
    clock: Clock,
    system: System,
    /// The program's folder, or its floppy image.
    place: PathBuf,
}

impl WindowsGuest {
    pub fn start(
        launch: &Launch,
        system: System,
        install: (Release, Adapter),
        folder: &Path,
        screen: &Screen,
    ) -> Result<Self> {
        let (mut dosbox, place) = launch.prepare(folder, dosbox::TEST, install)?;
        let socket = Socket::attach(&mut dosbox)?;
        let mut process = dosbox.start_on(screen.name())?;
        let clock = socket.accept(&mut process)?;
        let mut guest = Self { process, clock, system, place };
        guest.wait_for_pointer(screen)?;
        Ok(guest)
    }

    /// Windows is up when its pointer follows the mouse into the corner of the screen and out again.
    fn wait_for_pointer(&mut self, screen: &Screen) -> Result<()> {
        const REACH: u16 = 24;
        let parked = parking_place(self.system);
        let near = Point { x: parked.x - REACH, y: parked.y - REACH };
        let corner = Region { corner: near, size: (REACH, REACH) };
        let mut before = None;
        while self.now()? < BOOT_TIMEOUT {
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
        self.clock.now().map_err(|error| self.explain(error))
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
        if self.place.is_dir() {
            return super::file_in(&self.place, name);
        }
        let image = fs::read(&self.place).at(&self.place)?;
        Ok(Volume::open(&image).and_then(|volume| volume.file(name)))
    }
}

/// Strips along the top, right and bottom of the screen. They cross every title bar and icon, but not the Executive's
/// list of files or the parked pointer.
fn outline(screen: &Screen, system: System) -> Result<Vec<Frame>> {
    let (width, height) = system.screen_size();
    let strip = |x, y, size| screen.capture(Region { corner: Point { x, y }, size });
    Ok(vec![strip(0, 0, (width, 12))?, strip(width - 48, 0, (8, height))?, strip(0, height - 20, (width - 48, 8))?])
}

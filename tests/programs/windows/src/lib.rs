//! The window in which a test program lists its checks.
//!
//! When they are done, RESULT.TXT names those that failed and counts those that passed.

#![no_std]
#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod heap;

use core::cell::Cell;
use core::ffi::CStr;

use win16::file::{self, File};
use win16::{App, Class, Dc, Message, Point, Rect, Result, Shared, Text, Ui, Window, system};

pub use heap::moveable_blocks;

const CAPACITY: usize = 64;
const ROWS: usize = 20;

/// The checks of a test program, and what has happened to its window.
pub struct Report {
    checks: fn(&mut Ui, Window, &Report) -> Result<()>,
    lines: Shared<[(&'static CStr, bool); CAPACITY]>,
    count: Cell<usize>,
    started: Cell<bool>,
    /// How often the window was painted.
    pub paints: Cell<u16>,
    /// The latest [`Message::Size`].
    pub size: Cell<Option<Message>>,
    /// What the window does when a timer is due.
    pub on_timer: Cell<fn(&mut Ui, Window, &Report)>,
}

impl Report {
    /// Opens the window, and runs `checks` from inside its window procedure.
    pub fn run(
        ui: &mut Ui,
        class: Class,
        title: &CStr,
        checks: fn(&mut Ui, Window, &Self) -> Result<()>,
    ) -> Result<()> {
        class.run(ui, title, &Self::new(checks))
    }

    /// A report with no lines yet.
    pub fn new(checks: fn(&mut Ui, Window, &Self) -> Result<()>) -> Self {
        Self {
            checks,
            lines: Shared::new([(c"", false); CAPACITY]),
            count: Cell::new(0),
            started: Cell::new(false),
            paints: Cell::new(0),
            size: Cell::new(None),
            on_timer: Cell::new(|_, _, _| ()),
        }
    }

    /// Adds a line.
    pub fn check(&self, ui: &mut Ui, name: &'static CStr, passed: bool) {
        self.lines.get_mut(ui)[self.count.get()] = (name, passed);
        self.count.set(self.count.get() + 1);
    }

    /// Writes RESULT.TXT.
    pub fn write(&self, ui: &Ui) -> file::Result<()> {
        let mut text = Text::<400>::new();
        let mut passes = 0;
        for &(name, passed) in &self.lines.get(ui)[..self.count.get()] {
            if passed {
                passes += 1;
            } else {
                text.push(c"FAILED: ").push(name).push(c"; ");
            }
        }
        text.push_number(passes).push(c" passed");
        File::create(&system::path_beside_program(c"RESULT.TXT"))?.write_all(text.to_bytes())
    }
}

/// Adds a line to a report, for a condition that may use the token itself.
#[macro_export]
macro_rules! check {
    ($report:expr, $ui:expr, $name:literal, $passed:expr) => {{
        let passed = $passed;
        $report.check($ui, $name, passed)
    }};
}

/// Handles messages until `done`, and tells whether that came within five seconds.
pub fn pump_until(ui: &mut Ui, done: impl Fn() -> bool) -> bool {
    let start = system::milliseconds();
    while !done() && system::milliseconds() - start < 5000 {
        ui.pump();
    }
    done()
}

const START: u16 = 1;

impl App for Report {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Create if !self.started.replace(true) => window.post(START).unwrap(),
            Message::Posted(START) => {
                if let Err(error) = (self.checks)(ui, window, self) {
                    self.check(ui, error.message(), false);
                }
                self.write(ui).unwrap();
                window.invalidate_all();
            }
            Message::Size(..) => self.size.set(Some(message)),
            Message::Timer(_) => self.on_timer.get()(ui, window, self),
            _ => {}
        }
    }

    fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, _: Rect) {
        self.paints.set(self.paints.get().wrapping_add(1));
        let lines = &self.lines.get(ui)[..self.count.get()];
        for (index, (name, passed)) in lines.iter().enumerate() {
            let at = Point::new(8 + 312 * (index / ROWS) as i16, 8 + 12 * (index % ROWS) as i16);
            dc.text(at, if *passed { c"ok" } else { c"FAIL" });
            dc.text(at + Point::new(40, 0), name);
        }
    }
}

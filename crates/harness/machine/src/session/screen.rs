//! A private X display: its picture, its mouse and its keyboard.

use std::fs;
use std::path::Path;
use std::process::Command;

use harness_common::{At, Error, Frame, Point, Region, Result};
use host_tools::emulator::{self, Variant};
use host_tools::{Process, poll};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{self, ConfigureWindowAux, ConnectionExt as _, ImageFormat, MapState};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use super::keys::{Key, SHIFT};
use super::{Button, START_TIMEOUT};

const XVFB: &str = "Xvfb";

pub(super) struct Screen {
    connection: RustConnection,
    root: xproto::Window,
    name: String,
    /// For each key code, the symbols without and with Shift.
    keyboard: Vec<(u8, [u32; 2])>,
    _server: Process,
}

fn lost(cause: impl Into<ReplyError>) -> Error {
    Error::tool(XVFB, cause.into())
}

impl Screen {
    /// Starts an X server on a display that nobody else has. It is large enough for every system.
    pub fn start(folder: &Path) -> Result<Self> {
        let log = folder.join("xvfb.log");
        let arguments = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -nocursor";
        // OpenGL slows the start, but DOSBox Staging asks for it whatever its output.
        let glx = [if emulator::is(Variant::Staging) { "+extension" } else { "-extension" }, "GLX"];
        let mut server = Process::spawn(Command::new(XVFB).args(arguments.split(' ')).args(glx), &log)?;
        let name = poll(START_TIMEOUT, || {
            server.check_running()?;
            let printed = fs::read_to_string(&log).at(&log)?;
            let number = printed.split_inclusive('\n').find_map(|line| line.strip_suffix('\n')?.parse::<u16>().ok());
            Ok(number.map(|number| format!(":{number}")))
        })?;
        let name = name.ok_or_else(|| Error::tool(XVFB, "did not start in time"))?;

        let (connection, _) = RustConnection::connect(Some(&name)).map_err(|cause| Error::tool(XVFB, cause))?;
        let setup = connection.setup();
        let (root, first, last) = (setup.roots[0].root, setup.min_keycode, setup.max_keycode);
        let mapping = connection.get_keyboard_mapping(first, last - first + 1).map_err(lost)?.reply().map_err(lost)?;
        let symbols = mapping.keysyms.chunks(mapping.keysyms_per_keycode.into()).map(|key| [key[0], key[1]]);
        Ok(Self { root, name, keyboard: (first..=last).zip(symbols).collect(), connection, _server: server })
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn capture(&self, Region { corner, size }: Region) -> Result<Frame> {
        const COLOUR_PLANES: u32 = 0x00FF_FFFF;
        let (x, y) = (corner.x as i16, corner.y as i16);
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, size.0, size.1, COLOUR_PLANES);
        Ok(Frame::from_bgr0(size, request.map_err(lost)?.reply().map_err(lost)?.data))
    }

    /// Gives each window that shows this size, in the top left corner.
    pub fn place_windows(&self, (width, height): (u16, u16)) -> Result<()> {
        let place = ConfigureWindowAux::new().x(0).y(0).width(u32::from(width)).height(u32::from(height));
        for window in self.connection.query_tree(self.root).map_err(lost)?.reply().map_err(lost)?.children {
            // It may have been closed since.
            let attributes = self.connection.get_window_attributes(window).map_err(lost)?.reply();
            if attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE) {
                self.connection.configure_window(window, &place).map_err(lost)?;
            }
        }
        Ok(())
    }

    pub fn move_pointer(&self, point: Point) -> Result<()> {
        self.send([(xproto::MOTION_NOTIFY_EVENT, 0)], point)
    }

    /// Presses (`true`) and releases a button, with no time between the changes.
    pub fn work_button(&self, button: Button, changes: &[bool]) -> Result<()> {
        let kind = |down| if down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT };
        self.send(changes.iter().map(|&down| (kind(down), button as u8)), Point { x: 0, y: 0 })
    }

    /// Presses and releases in one go, so that no delay of ours can make the key repeat.
    pub fn strike(&self, key: &Key) -> Result<()> {
        self.send(self.key_events(key)?, Point { x: 0, y: 0 })
    }

    /// The presses and releases that strike `key`.
    pub fn key_events(&self, key: &Key) -> Result<Vec<(u8, u8)>> {
        let mut codes = Vec::new();
        for &symbol in &key.symbols {
            let find = |symbol, level: usize| self.keyboard.iter().find(|key| key.1[level] == symbol).map(|key| key.0);
            // A `<` on its own key belongs to European keyboards, which the guest does not have.
            match (find(symbol, 0).filter(|_| symbol != u32::from('<')), find(symbol, 1)) {
                (Some(code), _) => codes.push(code),
                (None, Some(code)) => codes.extend(find(SHIFT, 0).into_iter().chain([code])),
                (None, None) => return Err(Error::tool(XVFB, format!("has no key for symbol {symbol:#x}"))),
            }
        }
        let presses = codes.iter().map(|&code| (xproto::KEY_PRESS_EVENT, code));
        let releases = codes.iter().rev().map(|&code| (xproto::KEY_RELEASE_EVENT, code));
        Ok(presses.chain(releases).collect())
    }

    /// Returns once the server has passed the events on.
    pub fn send(&self, events: impl IntoIterator<Item = (u8, u8)>, at: Point) -> Result<()> {
        for (kind, detail) in events {
            self.connection.xtest_fake_input(kind, detail, 0, self.root, at.x as i16, at.y as i16, 0).map_err(lost)?;
        }
        self.connection.get_input_focus().map_err(lost)?.reply().map(drop).map_err(lost)
    }
}

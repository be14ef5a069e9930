//! Time as the guest in a DOSBox lives it, which on a busy host passes more slowly than ours.
//!
//! DOSBox has no way to ask for it. But a serial port in telnet mode reads one byte from its socket in each emulated
//! millisecond, and answers option requests itself, unseen by the guest. So we keep COM4 supplied with three-byte
//! requests and count the three-byte answers: one byte comes back for each millisecond.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use dosbox::DosBox;
use harness_common::{Error, Result};
use host_tools::{Process, poll};

use super::START_TIMEOUT;

/// "Please send in binary".
const REQUEST: [u8; 3] = [0xFF, 0xFD, 0x00];
/// The clock stands still if nobody reads it for this many milliseconds.
const SUPPLY: u64 = 12_000;

fn failed(cause: io::Error) -> Error {
    Error::tool("dosbox", format!("its clock stopped: {cause}"))
}

/// A clock waiting for its DOSBox to start.
pub(super) struct Socket(TcpListener);

impl Socket {
    pub fn attach(dosbox: &mut DosBox) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        dosbox.set("serial", "serial4", &format!("nullmodem server:127.0.0.1 port:{port} transparent:1 telnet:1"));
        Ok(Self(listener))
    }

    pub fn accept(self, dosbox: &mut Process) -> Result<Clock> {
        let stream = poll(START_TIMEOUT, || dosbox.check_running().map(|()| self.0.accept().ok()))?;
        let (stream, _) = stream.ok_or_else(|| Error::tool("dosbox", "did not start in time"))?;
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(START_TIMEOUT))).map_err(failed)?;
        Ok(Clock { stream, sent: 0, received: 0 })
    }
}

pub(super) struct Clock {
    stream: TcpStream,
    sent: u64,
    received: u64,
}

impl Clock {
    pub fn now(&mut self) -> Result<Duration> {
        self.stream.set_nonblocking(true).map_err(failed)?;
        loop {
            match self.receive() {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => return Ok(Duration::from_millis(self.received)),
                Err(cause) => return Err(failed(cause)),
            }
        }
    }

    /// Returns when at least `duration` has passed for the guest.
    pub fn sleep(&mut self, duration: Duration) -> Result<()> {
        // The first answer may be almost due.
        let end = (self.now()? + duration).as_millis() as u64 + REQUEST.len() as u64;
        self.stream.set_nonblocking(false).map_err(failed)?;
        while self.received < end {
            self.receive().map_err(failed)?;
        }
        Ok(())
    }

    fn receive(&mut self) -> io::Result<()> {
        if self.sent < self.received + SUPPLY {
            self.sent += self.stream.write_all(&REQUEST.repeat(SUPPLY as usize / REQUEST.len())).map(|()| SUPPLY)?;
        }
        match self.stream.read(&mut [0; 4096])? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            count => self.received += count as u64,
        }
        Ok(())
    }
}

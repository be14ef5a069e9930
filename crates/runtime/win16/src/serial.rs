use core::marker::PhantomData;

use win16_sys::{self as sys, COMSTAT, DCB};

/// Why a [`SerialPort`] did not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SerialError {
    /// The computer has no such port, or a serial mouse is on it.
    Missing,
    /// Another program has it open.
    InUse,
    /// There is no memory for its queues.
    OutOfMemory,
    /// It cannot run at that speed.
    Speed,
}

/// A serial port for any bytes: 8 bits, no parity, no flow control, and only three wires needed.
///
/// Windows 1.x sends no message when bytes arrive, so read on a timer. No call waits. Dropping the port closes it, and
/// discards what has not been sent.
#[derive(Debug)]
pub struct SerialPort {
    id: i16,
    not_send: PhantomData<*mut ()>,
}

impl SerialPort {
    /// The bytes that can wait to be read, and to be sent.
    pub const QUEUE_LENGTH: usize = 512;

    /// Opens COM1 for `number` 1, and so on, at `speed` bits a second.
    pub fn open(number: u8, speed: u16) -> Result<Self, SerialError> {
        let name = [b'C', b'O', b'M', b'0' + if number <= 9 { number } else { 0 }, 0];
        // SAFETY: the name ends in NUL.
        let id = unsafe { sys::OpenComm(name[..].into(), Self::QUEUE_LENGTH as u16, Self::QUEUE_LENGTH as u16) };
        let port = match id {
            0.. => Self { id, not_send: PhantomData },
            sys::IE_OPEN => return Err(SerialError::InUse),
            sys::IE_MEMORY => return Err(SerialError::OutOfMemory),
            _ => return Err(SerialError::Missing),
        };
        // With no timeouts, the driver ignores the modem lines.
        let settings = DCB { Id: id as u8, BaudRate: speed, ByteSize: 8, flags: DCB::fBinary, ..DCB::default() };
        // SAFETY: the settings name the open port.
        if unsafe { sys::SetCommState((&settings).into()) } < 0 { Err(SerialError::Speed) } else { Ok(port) }
    }

    /// Takes as many of the bytes that have arrived as fit in `buffer`. Bytes may have been lost or damaged on the way.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        self.recover();
        let room = buffer.len().min(Self::QUEUE_LENGTH) as i16;
        // SAFETY: the port is open, and Windows writes no more than `room` bytes.
        let count = unsafe { sys::ReadComm(self.id, (&mut *buffer).into(), room) };
        buffer.get(..count.unsigned_abs().into()).unwrap_or_default()
    }

    /// Queues all of `bytes` to be sent. If there is no room for all, it queues none and returns false.
    pub fn write(&mut self, bytes: &[u8]) -> bool {
        let fits = bytes.len() <= Self::QUEUE_LENGTH.saturating_sub(self.recover().cbOutQue.into());
        // SAFETY: the port is open, and Windows reads that many bytes.
        fits && unsafe { sys::WriteComm(self.id, bytes.into(), bytes.len() as i16) } == bytes.len() as i16
    }

    /// After any error on the line, Windows moves no byte until it has been asked what the error was.
    fn recover(&mut self) -> COMSTAT {
        let mut status = COMSTAT::default();
        // SAFETY: the port is open, and Windows fills the structure.
        unsafe { sys::GetCommError(self.id, (&mut status).into()) };
        status
    }
}

impl Drop for SerialPort {
    fn drop(&mut self) {
        const OUTPUT: i16 = 0;
        // SAFETY: the port is open.
        unsafe {
            // Closing waits for the queue to drain, which it may never do.
            sys::FlushComm(self.id, OUTPUT);
            sys::CloseComm(self.id);
        }
    }
}

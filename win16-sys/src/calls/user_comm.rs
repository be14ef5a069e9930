//! Serial and parallel ports. They must be polled.

use crate::*;

imports! {
    /// Opens a port, and returns its id or a negative `IE_` code.
    "USER" 200 fn OpenComm(name: LPSTR, input_bytes: u16, output_bytes: u16) -> i16;
    /// Sends what is queued and closes a port.
    "USER" 207 fn CloseComm(port: i16) -> i16;
    /// Fills a DCB from text such as `COM1:9600,n,8,1`.
    "USER" 213 fn BuildCommDCB(settings: LPSTR, dcb: Far<DCB>) -> i16;
    /// Gives a port's settings.
    "USER" 202 fn GetCommState(port: i16, dcb: Far<DCB>) -> i16;
    /// Applies settings to the port that they name.
    "USER" 201 fn SetCommState(dcb: Far<DCB>) -> i16;
    /// Takes received bytes, and returns their number, negated after an error.
    "USER" 204 fn ReadComm(port: i16, buffer: LPSTR, size: i16) -> i16;
    /// Queues bytes, and returns their number, negated after an error.
    "USER" 205 fn WriteComm(port: i16, bytes: LPSTR, count: i16) -> i16;
    /// Puts a byte back to be read next.
    "USER" 212 fn UngetCommChar(port: i16, byte: u8) -> i16;
    /// Sends a byte ahead of the queue.
    "USER" 206 fn TransmitCommChar(port: i16, byte: u8) -> i16;
    /// Empties the output (0) or input (1) queue.
    "USER" 215 fn FlushComm(port: i16, queue: i16) -> i16;
    /// Returns and clears the `CE_` errors, and gives the state of the queues.
    "USER" 203 fn GetCommError(port: i16, status: Far<COMSTAT>) -> i16;
    /// Chooses the `EV_` events to record, and returns where they are recorded.
    "USER" 208 fn SetCommEventMask(port: i16, events: u16) -> Far<u16>;
    /// Returns the recorded events, and clears the given ones.
    "USER" 209 fn GetCommEventMask(port: i16, clear: u16) -> u16;
    /// Holds the line in the break state.
    "USER" 210 fn SetCommBreak(port: i16) -> i16;
    /// Ends a break.
    "USER" 211 fn ClearCommBreak(port: i16) -> i16;
    /// Sets a modem line or the flow state, such as `SETDTR`.
    "USER" 214 fn EscapeCommFunction(port: i16, function: i16) -> i16;
}

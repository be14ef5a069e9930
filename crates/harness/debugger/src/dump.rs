//! The memory and the registers of a machine at a breakpoint.

use boot::monitor::MEMORY;
use iced_x86::Register;

/// What the [monitor](boot::monitor) has written.
#[derive(Clone, Debug)]
pub struct Dump {
    file: Vec<u8>,
    /// How many the monitor has written, with this one.
    pub number: u16,
    ss: u16,
    /// Where the registers are saved.
    saved: u16,
}

/// In the order in which they lie on the stack. The flags come last.
const SAVED: [Register; 11] = {
    use Register::*;
    [ES, DS, DI, SI, BP, BX, DX, CX, AX, EIP, CS]
};

impl Dump {
    /// `None` unless the file is whole, and from this run.
    pub fn read(file: Vec<u8>, run: u16) -> Option<Dump> {
        let trailer: [[u8; 2]; 4] = file.get(MEMORY..)?.as_chunks().0.try_into().ok()?;
        let [written_by, number, ss, saved] = trailer.map(u16::from_le_bytes);
        (written_by == run).then_some(Dump { file, number, ss, saved })
    }

    /// The memory from an address on.
    pub(crate) fn bytes(&self, segment: u16, offset: u16) -> &[u8] {
        self.file.get(usize::from(segment) * 16 + usize::from(offset)..MEMORY).unwrap_or_default()
    }

    pub(crate) fn word(&self, segment: u16, offset: u16) -> Option<u16> {
        self.bytes(segment, offset).first_chunk().copied().map(u16::from_le_bytes)
    }

    pub(crate) fn on_stack(&self, offset: u16) -> Option<u16> {
        self.word(self.ss, offset)
    }

    fn saved(&self, place: usize) -> Option<u16> {
        self.on_stack(self.saved.wrapping_add(2 * place as u16))
    }

    /// As it was before the `int 3`.
    pub(crate) fn register(&self, register: Register) -> Option<u16> {
        let word = |whole| self.saved(SAVED.iter().position(|&saved| saved == whole)?);
        let halves = [Register::AX, Register::CX, Register::DX, Register::BX];
        match register {
            Register::SS => Some(self.ss),
            Register::SP => Some(self.saved.wrapping_add(2 * (SAVED.len() as u16 + 1))),
            Register::EIP => Some(word(register)?.wrapping_sub(1)),
            _ if register.is_gpr8() => Some(word(halves[register.number() % 4])? >> (register.number() / 4 * 8) & 0xFF),
            _ => word(register),
        }
    }

    pub(crate) fn flags(&self) -> Option<u16> {
        self.saved(SAVED.len())
    }
}

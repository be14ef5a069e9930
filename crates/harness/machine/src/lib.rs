//! Runs programs in DOSBox or Wine: for a person to play, or on a screen of their own, to be driven and photographed.

mod client_area;
mod dos;
mod launch;
mod pc;
pub mod play;
mod session;
mod watch;
mod wine;

use harness_common::{Adapter, System};
use host_tools::emulator::{self, Variant};

pub use self::dos::{DosOptions, DosRun, run_dos, run_dos_as, run_dos_with};
pub use self::launch::Launch;
pub use self::play::Cable;
pub use self::session::{Button, Handling, Input, Key, SETTLE, Session, Shot};
pub use self::watch::Fault;

/// Why the installed tool cannot run `system`, if that is a known limit of the tool. Any other fault shows in the run.
pub fn known_limit(system: System) -> Option<&'static str> {
    match system {
        System::Wine => wine::lacks_16_bits().then_some(wine::NO_16_BITS),
        System::Windows(Adapter::Hercules) if emulator::is(Variant::Staging) => {
            Some("on a Hercules, DOSBox Staging does not say where the mouse is")
        }
        System::Dos(_) if [Variant::X, Variant::Staging].into_iter().any(emulator::is) => {
            Some("only the original DOSBox keeps its mouse when it boots a real DOS")
        }
        System::Pc(..) if [Variant::X, Variant::Staging].into_iter().any(emulator::is) => {
            Some("only the original DOSBox shows each mode of a DOS program pixel for pixel")
        }
        _ => None,
    }
}

//! The mouse driver, on real Windows.

use std::time::Duration;

use disk_image::Files;
use harness_common::{Adapter, Error, Point, Region, Release, Result, System};
use host_tools::emulator::{self, Variant};
use install::{Lacking, Windows};
use machine::{Launch, SETTLE, Session};
use scenario::Options;
use tally::{Outcome, Tally};

/// Checks, for each adapter, that Windows draws its pointer exactly where the host's is.
pub fn pointer_is_exact(options: &Options, tally: &mut Tally) -> Result<()> {
    let has_windows = Windows::locate(Release::V1_03)?.is_installed();
    for adapter in Adapter::ALL {
        if adapter == Adapter::Hercules && [Variant::X, Variant::Staging].into_iter().any(emulator::is) {
            let reason = "only the original DOSBox tells the mouse driver enough".into();
            tally.record("the pointer is exact on hercules", Outcome::Skipped(reason));
            continue;
        }
        let outcome = if has_windows {
            follow_pointer(adapter).into()
        } else {
            options.without(Lacking::Windows(Release::V1_03))
        };
        tally.record(&format!("the pointer is exact on {}", adapter.name()), outcome);
    }
    Ok(())
}

/// Jumps about the MS-DOS Executive's empty window, where the top left of what changes is the arrow's tip.
fn follow_pointer(adapter: Adapter) -> Result<()> {
    const JUMPS: u16 = 40;
    const TOP: u16 = 70;
    const REACH: u16 = 4;
    const TIMEOUT: Duration = Duration::from_secs(2);
    let system = System::Windows(adapter);
    let (width, height) = system.screen_size();
    let line_height = if adapter == Adapter::Cga { 2 } else { 1 };
    let mut session = Session::start(&Launch::executive(Files::new()), system)?;
    session.settle(session.whole_screen(), SETTLE, TIMEOUT)?;
    for jump in 0..JUMPS {
        let point = Point { x: REACH + jump * 67 % (width - 20), y: TOP + jump * 41 % (height - 2 * TOP) };
        let top = point.y - point.y % line_height;
        let around = Region { corner: Point { x: point.x - REACH, y: top - REACH }, size: (2 * REACH, 2 * REACH) };
        let blank = session.capture(around)?;
        session.move_to(point)?;
        let (expected, mut tip) = (Point { x: REACH, y: REACH }, None);
        let arrived = session.wait_until(TIMEOUT, |session| {
            tip = session.capture(around)?.differences(&blank).next();
            Ok(tip == Some(expected))
        })?;
        if !arrived {
            return Err(Error::tool("MOUSE.DRV", format!("around {point:?}, the tip is at {tip:?}, not {expected:?}")));
        }
    }
    Ok(())
}

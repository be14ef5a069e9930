//! Runs Microsoft's SETUP with nobody at the keyboard.

use std::fs;
use std::time::Duration;

use disk_image::{Files, Floppy};
use dosbox::DosBox;
use harness_common::{Adapter, At, Error, Release, Result, scratch_folder};
use host_tools::emulator::{self, Variant};
use host_tools::poll;

use crate::disks::Disks;

const TIMEOUT: Duration = Duration::from_secs(300);
/// The SETUP of 1.x copies everything on the disk; of the first three disks, Windows needs only these afterwards.
const KEPT: [&str; 4] = ["WIN.INI", "SPOOLER.EXE", "WINOLDAP.MOD", "MSDOS.EXE"];
const MOUSE: &str = "MOUSE.DRV";

/// SETUP links these from the kernel and the drivers.
pub(super) fn products(release: Release) -> [&'static str; 3] {
    match release {
        Release::V2_03 => ["WIN.COM", "WIN200.BIN", "WIN200.OVL"],
        _ => ["WIN.COM", "WIN100.BIN", "WIN100.OVL"],
    }
}

/// The contents of `C:\WINDOWS` for one adapter. `progress` hears the percentage done.
pub(super) fn run(disks: &Disks, mouse_driver: &[u8], adapter: Adapter, progress: &mut dyn FnMut(u8)) -> Result<Files> {
    let release = disks.release();
    // One large floppy saves changing disks. From a mounted folder, SETUP would start over for ever.
    let mut merged = disks.files().clone();
    merged.insert(MOUSE, mouse_driver)?;

    let folder = scratch_folder()?;
    let mut dosbox = DosBox::new(folder.path(), dosbox::DOS)?;
    let drive = dosbox.drive_c();
    fs::write(drive.join("TYPIST.COM"), typist(&answers(release, adapter))).at(&drive)?;
    dosbox.insert_floppy(&Floppy::K2880.image(&merged)?)?;
    dosbox.run(&[dosbox::DOS_3_30, "c:\\typist", "a:", "setup", "if not errorlevel 255 echo done > C:\\DONE"]);

    let target = drive.join("WINDOWS");
    let expected = merged.iter().count() + products(release).len();
    let mut process = dosbox.start_unseen()?;
    let ended = poll(TIMEOUT, || {
        let copied = fs::read_dir(&target).map_or(0, Iterator::count);
        progress((copied * 100 / expected).min(99) as u8);
        process.status()
    })?;
    let failure =
        |reason: &str| Error::tool("SETUP", format!("{reason} for {}\n{}", adapter.name(), process.log_tail()));
    if ended.is_none() {
        return Err(failure("did not finish in time"));
    }
    let finished = fs::metadata(drive.join("DONE")).is_ok_and(|marker| marker.len() > 0);
    if !finished || !products(release).iter().all(|name| target.join(name).is_file()) {
        return Err(failure("stopped before it had built Windows"));
    }

    let copied = Files::read_from(&target)?;
    if release == Release::V2_03 {
        progress(100);
        return Ok(copied);
    }
    if copied.get("WINOLDAP.GRB") != merged.get(choice(adapter).1) {
        return Err(failure("chose another display than the one asked"));
    }
    if copied.get("WIN100.BIN").is_some_and(|kernel| kernel.len().is_multiple_of(512)) {
        return Err(failure(
            "made a WIN100.BIN of a whole number of sectors, which cannot boot; MOUSE.DRV must change size",
        ));
    }
    let mut installed = Files::new();
    for (name, contents) in copied.iter() {
        if KEPT.contains(&name) || (name != MOUSE && disks.origin(name).is_none_or(|disk| disk > 3)) {
            installed.insert(name, contents)?;
        }
    }
    progress(100);
    Ok(installed)
}

/// The adapter's number in SETUP's menu, and the screen grabber that SETUP installs for it as WINOLDAP.GRB.
fn choice(adapter: Adapter) -> (u8, &'static str) {
    match adapter {
        Adapter::Cga => (1, "CGA.GRB"),
        Adapter::Hercules => (2, "HERCULES.GRB"),
        _ => (6, "EGALORES.GRB"),
    }
}

/// Accept `C:\WINDOWS` and the US keyboard; the Microsoft mouse, whose driver is now ours; the adapter; no printer.
/// In 2.03 each of these is the default, as is EGA; then come the country, and "finish".
fn answers(release: Release, adapter: Adapter) -> String {
    // Only in DOSBox-X does SETUP ask whether Windows is to go on a floppy or on the hard disk.
    let disk = if emulator::is(Variant::X) { "h" } else { "" };
    match release {
        Release::V2_03 => "\r\r\r\r\r\r\rc\rf".into(),
        _ => format!("c{disk}\rc\r2\r{}\rccncc", choice(adapter).0),
    }
}

/// A resident DOS program that answers each BIOS keyboard read with the next of `keys`. A key comes only when SETUP
/// asks for one, so timing plays no part. Asked for one too many, it ends SETUP with code 255.
fn typist(keys: &str) -> Vec<u8> {
    #[rustfmt::skip]
    const CODE: [u8; 0x3A] = [
        0xBA, 0x10, 0x01,             // 100  mov dx, 110h
        0xB8, 0x16, 0x25, 0xCD, 0x21, // 103  take over interrupt 16h
        0xBA, 0x20, 0x00,             // 108  mov dx, 20h
        0xB8, 0x00, 0x31, 0xCD, 0x21, // 10B  end, leaving that many paragraphs resident
        0xF6, 0xC4, 0x0F, 0x74, 0x06, // 110  test ah, 0Fh; jz 11Bh: functions 0 and 10h read a key
        0xFB, 0x39, 0xC0,             // 115  sti; cmp ax, ax: nothing has been typed ahead
        0xCA, 0x02, 0x00,             // 118  retf 2
        0x53,                         // 11B  push bx
        0x2E, 0x8B, 0x1E, 0x38, 0x01, // 11C  mov bx, cs:[138h]
        0x2E, 0x8A, 0x07,             // 121  mov al, cs:[bx]
        0x5B,                         // 124  pop bx
        0x2E, 0xFF, 0x06, 0x38, 0x01, // 125  inc word cs:[138h]
        0x08, 0xC0, 0x74, 0x01,       // 12A  or al, al; jz 12Fh
        0xCF,                         // 12E  iret
        0xB8, 0xFF, 0x4C, 0xCD, 0x21, // 12F  end the caller with code 255
        0, 0, 0, 0,
        0x3A, 0x01,                   // 138  the address of the next key
    ];
    [&CODE, keys.as_bytes(), &[0]].concat()
}

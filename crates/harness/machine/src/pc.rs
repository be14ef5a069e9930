//! Puts a DOS program on a machine with a screen and a keyboard.

use std::path::Path;

use boot::runner::INPUT;
use disk_image::HardDisk;
use dosbox::{DosBox, Drives};
use harness_common::{Dos, Error, Result, Video};
use install::DosInstall;

use crate::launch::Launch;
use crate::watch::MONITOR;

/// On a machine that the host drives, this file appears beside the program when that has ended.
pub(crate) const ENDED: &str = "#ENDED";

/// Has the machine run the program, and then stay at the prompt.
pub(crate) fn prepare(
    launch: &Launch,
    dosbox: &mut DosBox,
    folder: &Path,
    (dos, video): (Option<Dos>, Video),
    is_driven: bool,
) -> Result<Drives> {
    let [program] = &launch.programs[..] else { return Err(Error::Package("DOS runs one program at a time".into())) };
    if launch.files.get(program).is_none() {
        return Err(Error::Package(format!("there is no {program} to start")));
    }
    dosbox.set("dosbox", "machine", if video == Video::Vga { "svga_s3" } else { video.name() });
    if is_driven {
        // It doubles only the modes of 320 by 200, so that the window always lies under the host's pointer.
        dosbox.set("render", "scaler", "normal2x");
    }

    let (mut files, mut root, place) = (launch.files.clone(), launch.root_files()?, launch.folder_name());
    let mut commands = vec!["c:".to_owned()];
    if dos.is_some() {
        root.insert("CLOCK.COM", boot::programs::set_clock())?;
        root.insert("MOUSE.COM", boot::programs::restore_mouse())?;
        root.insert("CONFIG.SYS", crate::dos::CONFIGURATION)?;
        commands.extend(["CLOCK", "MOUSE"].map(String::from));
    }
    if let Some(watched) = &launch.watched {
        root.insert(MONITOR, watched.prepare(&mut files, dosbox)?)?;
        commands.push(MONITOR.into());
    }
    commands.push(format!("cd \\{place}"));
    commands.extend(is_driven.then(|| format!("if exist {ENDED} del {ENDED}")));
    let mut command = format!("{program} {}", launch.arguments).trim_end().to_owned();
    if let Some(input) = &launch.input {
        root.insert(INPUT, input.as_slice())?;
        command += &format!("<\\{INPUT}");
    }
    commands.extend(["cls".into(), command]);
    commands.extend(is_driven.then(|| format!("echo ended>{ENDED}")));

    let Some(dos) = dos else {
        root.write_to(&dosbox.drive_c())?;
        files.write_to(&dosbox.drive_c().join(place))?;
        // DOSBox would end after the last command.
        commands.iter().map(String::as_str).chain(["Z:\\COMMAND.COM"]).for_each(|command| dosbox.run(&[command]));
        return Ok(Drives::mounted(folder, dosbox.drive_c().join(place)));
    };
    let mut disk = Drives::hard_disk(folder)?.unwrap_or_else(HardDisk::blank);
    disk.install(&DosInstall::locate(dos)?.read()?, &commands)?;
    disk.write("", &root)?;
    disk.write(place, &files)?;
    Drives::boot(dosbox, folder, &disk, None, place)
}

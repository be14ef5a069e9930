//! DOS files from a Windows program, in a folder that it makes and removes.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::ffi::CStr;

use win16::file::{self, DateTime, Error, File, SeekFrom};
use win16::{Class, GlobalBlock, Ui};
use windows_programs::{Report, check};

win16::entry!(main);

const FOLDER: &CStr = c"SCRATCH";
const FIRST: &CStr = c"SCRATCH\\FIRST.DAT";
const SECOND: &CStr = c"SCRATCH\\SECOND.DAT";
const THIRD: &CStr = c"SCRATCH\\THIRD.DAT";
/// Past 64 KB, so that positions need both halves.
const FAR_END: u32 = 70_000;

fn main(ui: &mut Ui) -> win16::Result<()> {
    Report::run(ui, Class::new(c"Files"), c"Files", |ui, _, report| {
        let mut block = GlobalBlock::new(6)?;
        if let Err(error) = contents(ui, report, &mut block).and_then(|()| names(ui, report)) {
            report.check(ui, error.message(), false);
        }
        Ok(())
    })
}

fn contents(ui: &mut Ui, report: &Report, block: &mut GlobalBlock) -> file::Result<()> {
    file::create_dir(FOLDER)?;
    let mut file = File::create_new(FIRST)?;
    file.write_all(b"a\0\x1A\r\n\xFF")?;
    file.seek(SeekFrom::Start(FAR_END))?;
    file.write_all(b"end")?;
    file.seek(SeekFrom::Start(2))?;
    file.write_all(b"")?;
    check!(report, ui, c"an empty write cuts nothing", file.size()? == FAR_END + 3);
    file.close()?;

    let mut file = File::open(FIRST)?;
    let mut bytes = [0; 6];
    file.read_exact(&mut bytes)?;
    check!(report, ui, c"bytes come back unchanged", bytes == *b"a\0\x1A\r\n\xFF");
    check!(report, ui, c"seeking past 64 KB", file.seek(SeekFrom::End(-3))? == FAR_END);
    check!(report, ui, c"a short read at the end", file.read(&mut bytes)? == 3 && bytes.starts_with(b"end"));
    check!(report, ui, c"reading past the end", file.read_exact(&mut bytes) == Err(Error::UnexpectedEnd));
    check!(report, ui, c"far: past the end", block.lock().read_exact_from(&mut file) == Err(Error::UnexpectedEnd));
    file.seek(SeekFrom::Start(0))?;
    block.lock().read_exact_from(&mut file)?;
    check!(report, ui, c"reading into far memory", block.lock().bytes().iter().eq(*b"a\0\x1A\r\n\xFF"));
    check!(report, ui, c"writing to a file for reading", file.write_all(b"x") == Err(Error::AccessDenied));
    drop(file);

    let mut file = File::open_read_write(FIRST)?;
    file.seek(SeekFrom::Current(4))?;
    file.truncate()?;
    check!(report, ui, c"truncating", file.size()? == 4);
    drop(file);
    check!(report, ui, c"dropping closes", (0..300).all(|_| File::open(FIRST).is_ok()));
    Ok(())
}

fn names(ui: &mut Ui, report: &Report) -> file::Result<()> {
    check!(report, ui, c"a missing file", File::open(SECOND).err() == Some(Error::NotFound));
    check!(report, ui, c"a missing folder", File::open(c"NOWHERE\\A").err() == Some(Error::PathNotFound));
    for made in [
        File::create(c"NOWHERE\\A").map(drop),
        File::create_new(c"NOWHERE\\A").map(drop),
        file::create_dir(c"NOWHERE\\A"),
    ] {
        check!(report, ui, c"making in a missing folder", made == Err(Error::PathNotFound));
    }
    check!(report, ui, c"creating over a folder", File::create(FOLDER).is_err_and(|it| it != Error::PathNotFound));
    check!(report, ui, c"removing a missing file", file::remove_file(SECOND) == Err(Error::NotFound));
    check!(report, ui, c"renaming a missing file", file::rename(SECOND, THIRD) == Err(Error::NotFound));
    check!(
        report,
        ui,
        c"free space",
        file::free_space(FIRST).is_ok_and(|it| it.clusters > 0 && it.cluster_size >= 512)
    );
    check!(report, ui, c"create_new on a taken name", File::create_new(FIRST).err() == Some(Error::AlreadyExists));
    File::create(SECOND)?.close()?;
    check!(report, ui, c"renaming onto a taken name", file::rename(FIRST, SECOND) == Err(Error::AlreadyExists));
    check!(report, ui, c"a folder on a taken name", file::create_dir(FOLDER) == Err(Error::AlreadyExists));
    file::rename(FIRST, THIRD)?;

    let mut seen = [0; 3];
    let mut recent = true;
    for entry in file::find(c"SCRATCH\\*.DAT") {
        let entry = entry?;
        let known = [(c"SECOND.DAT", 0), (c"THIRD.DAT", 4)];
        seen[known.iter().position(|&known| known == (entry.name(), entry.size())).unwrap_or(2)] += 1;
        recent &= entry.modified().year.abs_diff(DateTime::now().year) <= 1;
        // A search inside a search must not disturb it.
        recent &= file::find(FOLDER).any(|folder| folder.is_ok_and(|folder| folder.is_dir()));
    }
    check!(report, ui, c"finding files", seen == [1, 1, 0]);
    check!(report, ui, c"dates and folders", recent);

    file::remove_file(SECOND)?;
    file::remove_file(THIRD)?;
    check!(report, ui, c"finding nothing", file::find(c"SCRATCH\\*.DAT").next().is_none());
    file::remove_dir(FOLDER)
}

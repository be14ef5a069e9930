//! A printer from the user's disks, which prints to a file.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use disk_image::Files;
use harness_common::{At, Error, Result, data_folder, replace_file};

use crate::disks::find_by_checksum;

/// A kind of printer that Windows 1.03 has a driver for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model {
    file: &'static str,
    checksum: u32,
    name: &'static str,
}

impl Model {
    fn all() -> impl Iterator<Item = Self> {
        include_str!("printers.tsv").lines().filter_map(|line| match Vec::from_iter(line.split('\t'))[..] {
            [file, checksum, name] => Some(Self { file, checksum: u32::from_str_radix(checksum, 16).ok()?, name }),
            _ => None,
        })
    }

    /// The name of its driver, such as `EPSON`.
    pub fn driver(self) -> &'static str {
        self.file.trim_end_matches(".DRV")
    }

    /// Its name in Windows, such as `Epson FX-80`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether scenarios can read what it prints.
    pub fn is_for_scenarios(self) -> bool {
        self.driver() == "EPSON"
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(driver: &str) -> Result<Self, String> {
        Self::all().find(|model| model.driver().eq_ignore_ascii_case(driver)).ok_or_else(|| {
            let known = Self::all().map(|model| format!("\n  {:9} {}", model.driver().to_lowercase(), model.name));
            format!("Windows 1.03 has no such driver. It has:{}", String::from_iter(known))
        })
    }
}

/// The place where a printer's driver is or would be kept. It is apart from Windows, so installing that again keeps it.
#[derive(Debug, Clone)]
pub struct Printer {
    path: PathBuf,
}

impl Printer {
    /// What the printer is connected to: a file in the current folder of the program that prints.
    pub const FILE: &str = "PRINTER.PRN";

    /// The place in the user's data folder.
    pub fn locate() -> Result<Self> {
        Ok(Self { path: data_folder()?.join("printer.drv") })
    }

    /// Takes the driver of `model` from the disks among `paths`, in place of any earlier one.
    pub fn install(&self, model: Model, paths: &[impl AsRef<Path>]) -> Result<()> {
        let missing =
            || Error::Disks(vec![format!("disk 3 (Utilities) of Windows 1.03 is missing: it has {}", model.file)]);
        replace_file(&self.path, &find_by_checksum(paths, model.file, model.checksum)?.ok_or_else(missing)?)
    }

    /// The printer that is installed.
    pub fn model(&self) -> Option<Model> {
        let checksum = crc32fast::hash(&fs::read(&self.path).ok()?);
        Model::all().find(|model| model.checksum == checksum)
    }

    /// Adds the printer, if there is one, to the contents of `C:\WINDOWS`. If WIN.INI knows it already, the choices that
    /// the user has made in the Control Panel stay.
    pub fn connect(&self, windows: &mut Files) -> Result<()> {
        let Some(model) = self.model() else { return Ok(()) };
        windows.insert(model.file, fs::read(&self.path).at(&self.path)?)?;
        let settings = with_printer(windows.get("WIN.INI").unwrap_or_default(), model);
        windows.insert("WIN.INI", settings)
    }
}

fn with_printer(settings: &[u8], model: Model) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = settings.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
    if !lines.iter().any(|line| has_key(line, model.name)) {
        let connection = format!("{},{}", model.driver(), Printer::FILE);
        set(&mut lines, "windows", "device", &format!("{},{connection}", model.name));
        set(&mut lines, "devices", model.name, &connection);
        set(&mut lines, "ports", Printer::FILE, "");
    }
    lines.concat()
}

fn has_key(line: &[u8], key: &str) -> bool {
    line.iter()
        .position(|&byte| byte == b'=')
        .is_some_and(|end| line[..end].trim_ascii().eq_ignore_ascii_case(key.as_bytes()))
}

/// Windows takes the first line of a section that has the key, so the new one goes at the top.
fn set(lines: &mut Vec<Vec<u8>>, section: &str, key: &str, value: &str) {
    let (heading, entry) = (format!("[{section}]"), format!("{key}={value}\r\n").into_bytes());
    match lines.iter().position(|line| line.trim_ascii().eq_ignore_ascii_case(heading.as_bytes())) {
        Some(start) => {
            let length = lines[start + 1..].iter().take_while(|line| !line.starts_with(b"[")).count();
            let others = lines.drain(start + 1..start + 1 + length).filter(|line| !has_key(line, key));
            let entries: Vec<_> = [entry].into_iter().chain(others).collect();
            lines.splice(start..=start, [format!("{heading}\r\n").into_bytes()].into_iter().chain(entries));
        }
        // At the top, because the file may end in Ctrl+Z.
        None => _ = lines.splice(0..0, [format!("{heading}\r\n").into_bytes(), entry]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printer_is_added_once_and_takes_the_place_of_the_chosen_one() {
        let model = "Epson".parse().unwrap();
        let added = with_printer(b"[Windows]\r\nrun=\r\nDevice=Old,OLD,LPT1:\r\n[ports]\r\nLPT1:=\r\n\x1A", model);
        let expected = "[devices]\r\nEpson FX-80=EPSON,PRINTER.PRN\r\n\
            [windows]\r\ndevice=Epson FX-80,EPSON,PRINTER.PRN\r\nrun=\r\n[ports]\r\nPRINTER.PRN=\r\nLPT1:=\r\n\x1A";
        assert_eq!(String::from_utf8_lossy(&added), expected);
        let changed = expected.replace("PRINTER.PRN", "LPT2:");
        assert_eq!(with_printer(changed.as_bytes(), model), changed.as_bytes());
    }

    #[test]
    fn a_driver_from_elsewhere_is_refused_and_nothing_changes() {
        let folder = tempfile::tempdir().unwrap();
        let printer = Printer { path: folder.path().join("kept") };
        fs::write(folder.path().join("EPSON.DRV"), "another").unwrap();
        let error = printer.install("epson".parse().unwrap(), &[folder.path()]).unwrap_err();
        assert_eq!(error.to_string(), "disk 3 (Utilities) of Windows 1.03 is missing: it has EPSON.DRV");
        assert!(printer.model().is_none() && !printer.path.exists());
        assert!("laser".parse::<Model>().unwrap_err().contains("\n  hplaser   HP LaserJet\n"));
    }
}

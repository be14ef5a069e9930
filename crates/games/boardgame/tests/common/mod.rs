//! A disk in memory that can fail in each way that a real one does.

use boardgame::files::{Disk, Fault};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct FakeDisk {
    pub files: BTreeMap<String, Vec<u8>>,
    /// The bytes that all files together may take.
    pub capacity: Option<usize>,
    pub write_protected: bool,
    /// A file that cannot be written, under whatever name it is given.
    pub bad_sector: Option<String>,
    /// Whether that file cannot be read either.
    pub bad_for_reading: bool,
    /// How many DOS calls have been made.
    pub calls: usize,
    pub mishap: Option<(usize, Mishap)>,
}

/// What happens at one DOS call.
#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    /// The power goes: neither this call nor any later one has an effect.
    Cut,
    /// This call alone fails.
    Fails(Fault),
    /// So many calls in a row fail.
    #[allow(dead_code, reason = "not every test that shares this module uses it")]
    Outage(Fault, usize),
}

fn text(name: &[u8]) -> String {
    let name = String::from_utf8(name.to_vec()).unwrap();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    let plain = |part: &str| part.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    assert!(stem.len() <= 8 && extension.len() <= 3 && plain(stem) && plain(extension), "{name}");
    name
}

impl FakeDisk {
    /// A copy on which `mishap` strikes the call after `calls` more.
    pub fn with(&self, calls: usize, mishap: Mishap) -> Self {
        Self { calls: 0, mishap: Some((calls, mishap)), ..self.clone() }
    }

    /// Makes the disk sound again, and tells whether its mishap had struck.
    pub fn recover(&mut self) -> bool {
        self.mishap.take().is_some_and(|(call, _)| self.calls > call)
    }

    fn call(&mut self, writes: bool) -> Result<(), Fault> {
        self.calls += 1;
        match self.mishap {
            Some((call, Mishap::Cut)) if self.calls > call => Err(Fault::Drive),
            Some((call, Mishap::Fails(fault))) if self.calls == call + 1 => Err(fault),
            Some((call, Mishap::Outage(fault, count))) if (call + 1..=call + count).contains(&self.calls) => Err(fault),
            _ if writes && self.write_protected => Err(Fault::WriteProtected),
            _ => Ok(()),
        }
    }
}

impl Disk for FakeDisk {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        self.call(false)?;
        let file = self.files.get(&text(name)).ok_or(Fault::Missing)?;
        if self.bad_for_reading && self.bad_sector == Some(text(name)) {
            return Err(Fault::Drive);
        }
        let count = file.len().min(buffer.len());
        buffer[..count].copy_from_slice(&file[..count]);
        Ok(count)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        self.call(true)?;
        if self.bad_sector == Some(text(name)) {
            return Err(Fault::Drive);
        }
        self.files.insert(text(name), Vec::new());
        for part in bytes.chunks(bytes.len().div_ceil(2)) {
            self.call(true)?;
            let used: usize = self.files.values().map(Vec::len).sum();
            let room = self.capacity.map_or(part.len(), |capacity| part.len().min(capacity - used));
            self.files.get_mut(&text(name)).unwrap().extend(&part[..room]);
            if room < part.len() {
                return Err(Fault::DiskFull);
            }
        }
        self.call(true)
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        self.call(true)?;
        if self.files.contains_key(&text(to)) {
            return Err(Fault::Denied);
        }
        let file = self.files.remove(&text(from)).ok_or(Fault::Missing)?;
        self.files.insert(text(to), file);
        if self.bad_sector == Some(text(from)) {
            self.bad_sector = Some(text(to));
        }
        Ok(())
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        self.call(true)?;
        self.bad_sector.take_if(|bad| *bad == text(name));
        self.files.remove(&text(name)).map(drop).ok_or(Fault::Missing)
    }

    /// Backwards, since DOS promises no order.
    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        self.call(false)?;
        self.files.keys().rev().for_each(|name| found(name.as_bytes()));
        Ok(())
    }
}

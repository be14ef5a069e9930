//! Keeps at most one DOS handle open on each file.
//!
//! DOS shows what was written through a handle only when that is closed. If a file is renamed, emptied or removed
//! meanwhile, data is lost or the disk is damaged. So a handle is closed before anything else touches its file, and is
//! opened again at the same position when it is next used.

use dos::file::{File, SeekFrom};

use super::super::error::from_dos;
use super::super::path::WholePath;
use crate::io::{self, ErrorKind};
use crate::sync::nonpoison::Mutex;
use crate::sync::{Arc, Weak};

static ALL: Mutex<Vec<Weak<Mutex<Handle>>>> = Mutex::new(Vec::new());

enum State {
    Open(File),
    Closed { position: u32 },
    Removed,
}

pub struct Handle {
    pub path: WholePath,
    /// Such as `NUL` or `PRN`. It has no entry on the disk, and is never closed early.
    pub is_device: bool,
    /// Whether the position may lie past the end of the file.
    pub has_sought: bool,
    is_writable: bool,
    state: State,
}

impl Handle {
    pub fn register(file: File, path: WholePath, is_writable: bool) -> Arc<Mutex<Self>> {
        let is_device = dos::for_std::is_device(file.handle());
        let handle = Self { path, is_device, has_sought: false, is_writable, state: State::Open(file) };
        let (handle, mut all) = (Arc::new(Mutex::new(handle)), ALL.lock());
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&handle));
        handle
    }

    pub fn file(&mut self) -> io::Result<&mut File> {
        if let State::Closed { position } = self.state {
            close_within(&self.path)?;
            let open = if self.is_writable { File::open_read_write } else { File::open };
            let mut file = open(self.path.as_c_str()).map_err(from_dos)?;
            file.seek(SeekFrom::Start(position)).map_err(from_dos)?;
            // The file may have shrunk.
            (self.state, self.has_sought) = (State::Open(file), true);
        }
        match &mut self.state {
            State::Open(file) => Ok(file),
            _ => Err(io::const_error!(ErrorKind::NotFound, "the file has been removed")),
        }
    }

    pub fn close(&mut self) -> io::Result<()> {
        let (State::Open(file), false) = (&mut self.state, self.is_device) else { return Ok(()) };
        let position = file.seek(SeekFrom::Current(0)).map_err(from_dos)?;
        match crate::mem::replace(&mut self.state, State::Closed { position }) {
            State::Open(file) => file.close().map_err(from_dos),
            _ => Ok(()),
        }
    }
}

/// A handle that is locked is the caller's own, and is passed over.
fn each_within(path: &WholePath, action: &dyn Fn(&mut Handle) -> io::Result<()>) -> io::Result<()> {
    ALL.lock().iter().filter_map(Weak::upgrade).try_for_each(|handle| match handle.try_lock() {
        Ok(mut handle) if handle.path.is_within(path) => action(&mut handle),
        _ => Ok(()),
    })
}

pub fn close_within(path: &WholePath) -> io::Result<()> {
    each_within(path, &Handle::close)
}

pub fn note_removal(path: &WholePath) {
    _ = each_within(path, &|handle| Ok(handle.state = State::Removed));
}

pub fn note_renaming(old: &WholePath, new: &WholePath) {
    _ = each_within(old, &|handle| Ok(handle.path = handle.path.renamed(old, new)));
}

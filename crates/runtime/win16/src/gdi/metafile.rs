//! Pictures that are stored as the calls which draw them.

mod check;

use core::ffi::CStr;
use core::marker::PhantomData;

use win16_sys::{self as sys, Far, HANDLE};

use super::{Color, Dc, FillRule, Mapping, Mix, PatternOp, Tool};
use crate::ansi::Ansi;
use crate::file::{self, File, SeekFrom};
use crate::{Error, GlobalBlock, Point, Rect, Result, Size, system};

/// A recording of drawing calls, which [`Dc::play`] draws at any size on any device.
#[derive(Debug)]
pub struct Metafile(HANDLE, PhantomData<*mut ()>);

impl Metafile {
    fn new(handle: HANDLE) -> Result<Self> {
        Error::OutOfMemory.unless(!handle.is_null()).map(|()| Self(handle, PhantomData))
    }

    /// Records what `draw` draws.
    pub fn record(draw: impl FnOnce(&Recorder)) -> Result<Self> {
        // SAFETY: a null path stands for memory.
        let handle = unsafe { sys::CreateMetaFile(Far::NULL) };
        Error::OutOfMemory.unless(!handle.is_null())?;
        // SAFETY: the DC lasts until it is closed, and a `Recorder` makes only the calls that such a DC takes.
        unsafe {
            draw(&Recorder(Dc::from_raw(handle)));
            Self::new(sys::CloseMetaFile(handle))
        }
    }

    /// Reads a file that [`save`](Self::save) or another program wrote.
    ///
    /// # Errors
    /// Windows would make any call that the file names, with any arguments. So it is an
    /// [`InvalidArgument`](Error::InvalidArgument) unless it can be read, is whole, suits this release of Windows, and has
    /// only the calls that a [`Recorder`] makes. Pattern brushes in the format of Windows 3 are refused too. A file of
    /// over 64 KB is [`OutOfMemory`](Error::OutOfMemory).
    pub fn load(path: &CStr) -> Result<Self> {
        let unreadable = |_| Error::InvalidArgument;
        let mut file = File::open(path).map_err(unreadable)?;
        let length = u16::try_from(file.size().map_err(unreadable)?).map_err(|_| Error::OutOfMemory)?;
        let mut block = GlobalBlock::new(length.into())?;
        block.lock().read_exact_from(&mut file).map_err(unreadable)?;
        let is_playable = {
            let locked = block.lock();
            let word = |index: usize| locked.bytes().get_u16(index.checked_mul(2)?);
            check::is_playable(&word, system::version().0 >= 3)
        };
        drop((file, block));
        Error::InvalidArgument.unless(is_playable)?;
        // SAFETY: the path ends in NUL, and no other program has run since the file was checked.
        Self::new(unsafe { sys::GetMetaFile(path.into()) })?.try_clone()
    }

    /// Writes it to a file. If that fails, a file of that name is as it was.
    pub fn save(&self, path: &CStr) -> file::Result<()> {
        file::replace_by_path(path, |temporary| {
            // SAFETY: the metafile exists, and the path ends in NUL. Dropping the copy leaves its file.
            let is_copied = Self::new(unsafe { sys::CopyMetaFile(self.0, temporary.into()) }).is_ok();
            // Windows does not say why it fails, and need not notice that it has.
            if is_copied && has_last_record(temporary)? { Ok(()) } else { Err(file::Error::DiskFull) }
        })
    }

    /// Another metafile with the same calls.
    pub fn try_clone(&self) -> Result<Self> {
        // SAFETY: the metafile exists, and a null path stands for memory.
        Self::new(unsafe { sys::CopyMetaFile(self.0, Far::NULL) })
    }

    /// The handle, for calls into [`sys`](crate::sys).
    pub const fn as_raw(&self) -> HANDLE {
        self.0
    }

    /// Takes over a metafile.
    ///
    /// # Safety
    /// The handle must be null or a metafile's, and nothing else may delete it.
    pub unsafe fn from_raw(handle: HANDLE) -> Result<Self> {
        Self::new(handle)
    }

    /// Gives the metafile away, so that it is not deleted.
    pub fn into_raw(self) -> HANDLE {
        core::mem::ManuallyDrop::new(self).0
    }
}

/// Whether the records of the file lead to the one that ends a metafile.
fn has_last_record(path: &CStr) -> file::Result<bool> {
    let (mut file, mut start, mut head) = (File::open(path)?, check::HEADER as u32, [0; 6]);
    loop {
        file.seek(SeekFrom::Start(start.saturating_mul(2)))?;
        let is_whole = file.read(&mut head)? == head.len();
        let [length @ .., low, high] = head;
        match u32::from_le_bytes(length) {
            length @ 3.. if is_whole && [low, high] != [0, 0] => start = start.saturating_add(length),
            length => return Ok(is_whole && length == 3),
        }
    }
}

impl Drop for Metafile {
    fn drop(&mut self) {
        // SAFETY: this value owns the metafile.
        unsafe { sys::DeleteMetaFile(self.0) };
    }
}

impl Dc {
    /// Makes the calls of `metafile`, in the DC's present [mapping](Self::set_mapping). What they set ends with them.
    pub fn play(&self, metafile: &Metafile) -> Result<()> {
        // SAFETY: the DC and the metafile exist.
        Error::OutOfMemory.unless(self.saved(|| unsafe { sys::PlayMetaFile(self.as_raw(), metafile.0) })? != 0)
    }
}

/// What [`Metafile::record`] draws on. It is not a [`Dc`], because it has no pixels and can answer no question.
#[derive(Debug)]
pub struct Recorder(Dc);

macro_rules! recorded {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("Records [`Dc::", stringify!($name), "`].")]
        pub fn $name(&self, $($argument: $type),*) {
            self.0.$name($($argument),*);
        }
    )*};
}

impl Recorder {
    /// Uses a pen, brush or font from now on. The recording describes it, so it need not be kept.
    pub fn select(&self, tool: &impl Tool) {
        self.0.select(tool.as_raw());
    }

    /// Records [`Dc::text`].
    pub fn text(&self, at: Point, text: &CStr) {
        let text = Ansi::new(text);
        // SAFETY: the text has that many characters.
        unsafe { sys::TextOut(self.0.as_raw(), at.x, at.y, text.as_far(), text.count()) };
    }

    /// Says how many units the whole picture takes up, so that it fills whatever room a [`Mapping::Stretched`] or
    /// [`Mapping::Fitted`] gives it. A picture for the clipboard should start with this.
    pub fn set_extent(&self, units: Size) {
        if units.width != 0 && units.height != 0 {
            // SAFETY: the DC exists.
            unsafe { sys::SetWindowExt(self.0.as_raw(), units.width, units.height) };
        }
    }

    recorded! {
        set_mapping(mapping: Mapping);
        set_logical_origin(origin: Point);
        set_text_color(color: Color);
        set_background_color(color: Color);
        set_transparent(transparent: bool);
        set_mix(mix: Mix);
        set_fill_rule(rule: FillRule);
        line(from: Point, to: Point);
        polyline(points: &[Point]);
        polygon(points: &[Point]);
        rectangle(area: Rect);
        round_rect(area: Rect, corner: Size);
        ellipse(area: Rect);
        arc(area: Rect, from: Point, to: Point);
        pie(area: Rect, from: Point, to: Point);
        set_pixel(at: Point, color: Color);
        pattern(area: Rect, operation: PatternOp);
    }
}

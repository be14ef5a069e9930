//! The lists in WIN.INI, and telling other programs of a change to it.

use core::ffi::CStr;

use win16_sys::{self as sys, Far};

use crate::{Error, GlobalBlock, Result, Text, Ui, system, wm};

/// The keys in a section of WIN.INI, in order. A key of more than `N - 1` characters is cut short.
pub fn profile_keys<const N: usize>(section: &CStr) -> Result<impl Iterator<Item = Text<N>> + use<N>> {
    const ROOM: i16 = 4096;
    let mut list = GlobalBlock::new(ROOM as usize)?;
    // SAFETY: Windows writes no more than the stated room. With no key it lists them all, each with its NUL.
    let length =
        unsafe { sys::GetProfileString(section.into(), Far::NULL, c"".into(), list.lock().bytes().as_far(), ROOM - 1) };
    Error::OutOfMemory.unless(length < ROOM - 3)?;
    let mut start = 0;
    Ok(core::iter::from_fn(move || {
        let (list, mut key) = (list.lock(), Text::new());
        let bytes = (start..).map_while(|index| list.bytes().get(index).filter(|&byte| byte != 0));
        let length = bytes.map(|byte| _ = key.push_byte(byte)).count();
        (length > 0).then(|| start += length + 1).map(|()| key)
    }))
}

/// Sets `key` in `section` of WIN.INI to a number.
pub fn set_profile_number(section: &CStr, key: &CStr, value: u16) -> Result<()> {
    system::set_profile_text(section, key, Text::<6>::new().push_number(value))
}

/// Tells all programs that `section` of WIN.INI has changed. This one gets
/// [`Message::SettingsChanged`](crate::Message::SettingsChanged) too.
pub fn announce_profile_change(ui: &mut Ui, section: &CStr) {
    // SAFETY: the message carries the section's name, which ends in NUL.
    ui.lend(|| unsafe { sys::SendMessage(wm::ALL_WINDOWS, sys::WM_WININICHANGE, 0, Far::from(section).to_bits()) });
}

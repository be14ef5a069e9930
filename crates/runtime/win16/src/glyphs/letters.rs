//! The letters that choose the items of an open menu. Windows finds none in a bitmap. Version 2 then asks the window,
//! but on version 1 a message filter has to look for them.

use win16_sys::{self as sys, Far, MSG};

use super::menus;
use crate::system;
use crate::ui::Global;

/// The letters that the items of one popup have taken.
#[derive(Default)]
pub(super) struct Letters(u32);

impl Letters {
    /// Takes the first letter of `text` that is still free, and returns it in upper case.
    pub(super) fn take(&mut self, text: &[u8]) -> Option<u8> {
        let bit = |letter: u8| 1 << (letter - b'A');
        let mut letters = text.iter().map(u8::to_ascii_uppercase).filter(u8::is_ascii_uppercase);
        letters.find(|&letter| self.0 & bit(letter) == 0).inspect(|&letter| self.0 |= bit(letter))
    }
}

/// What Windows 2 sends for a key that chooses nothing in an open menu, and the reply that closes the menu.
pub(super) const WM_MENUCHAR: u16 = 0x0120;
pub(super) const CLOSE_MENU: u32 = 0x0001_0000;

static CHOSEN: Global<Option<u16>> = Global::new(None);

/// Returns whether `letter` chooses an item. Its command is posted once the menu has closed.
pub(super) fn choose(letter: u16) -> bool {
    CHOSEN.set(menus::item_with_letter(letter));
    CHOSEN.get().is_some()
}

/// Runs Windows' `menu_loop` for `window`, and then posts the command of any item that a letter has chosen.
pub(super) fn watch(window: sys::HWND, menu_loop: &dyn Fn() -> u32) -> u32 {
    // SAFETY: it is given a message filter. Unlike the other hooks, that belongs to one task, and so runs on this
    // program's stack.
    let install = |filter| unsafe { sys::SetWindowsHook(sys::WH_MSGFILTER, filter) };
    let earlier = (system::version().0 < 2).then(|| install(Far::from_bits(filter_address())));
    let reply = menu_loop();
    if let Some(earlier) = earlier {
        install(earlier);
    }
    if let Some(id) = CHOSEN.take() {
        // SAFETY: the message carries no pointer.
        unsafe { sys::PostMessage(window, sys::WM_COMMAND, id, 0) };
    }
    reply
}

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16MenuFilter"]
    safe fn filter_address() -> u32;
}

/// Turns an item's letter into Esc, which closes the menu.
#[unsafe(export_name = "callback.Win16MenuFilter")]
extern "C" fn filter(message: u32, code: i16) -> u16 {
    let message = Far::<MSG>::from_bits(message);
    let field = |offset: usize| message.offset() + offset as u16;
    let (id, key) = (field(core::mem::offset_of!(MSG, message)), field(core::mem::offset_of!(MSG, wParam)));
    // SAFETY: Windows passes a message, which a filter may change.
    unsafe {
        if code == sys::MSGF_MENU
            && CHOSEN.get().is_none()
            && matches!(dos::cpu::far_load16(message.segment(), id), sys::WM_KEYDOWN | sys::WM_SYSKEYDOWN)
            && choose(dos::cpu::far_load16(message.segment(), key))
        {
            dos::cpu::far_store16(message.segment(), id, sys::WM_KEYDOWN);
            dos::cpu::far_store16(message.segment(), key, sys::VK_ESCAPE);
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_gets_the_first_of_its_letters_that_is_free() {
        let mut letters = Letters::default();
        let taken = ["S", "Slide", "1. link", "Sl"].map(|text| letters.take(text.as_bytes()));
        assert_eq!(taken, [Some(b'S'), Some(b'L'), Some(b'I'), None]);
    }
}

//! The letters that choose the items of an open menu. Windows finds none in a bitmap, so a message filter looks for them.

use win16_sys::{self as sys, FARPROC, Far, MSG};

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

static CHOSEN: Global<Option<u16>> = Global::new(None);

/// Runs Windows' `menu_loop` for `window`, and then posts the command of any item that a letter has chosen.
pub(super) fn watch(window: sys::HWND, menu_loop: &dyn Fn() -> u32) -> u32 {
    let filter = if system::version().0 < 2 { first_filter_address() } else { later_filter_address() };
    // SAFETY: the address is that of a message filter. Unlike the other hooks, that belongs to one task, and so runs on
    // this program's stack.
    let earlier: FARPROC = unsafe { sys::SetWindowsHook(sys::WH_MSGFILTER, Far::from_bits(filter)) };
    let reply = menu_loop();
    // SAFETY: it puts back what was there, and the message carries no pointer.
    unsafe {
        sys::SetWindowsHook(sys::WH_MSGFILTER, earlier);
        CHOSEN.take().map(|id| sys::PostMessage(window, sys::WM_COMMAND, id, 0));
    }
    reply
}

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16MenuFilter"]
    safe fn first_filter_address() -> u32;
    #[link_name = "i8086.far_address.Win16LaterMenuFilter"]
    safe fn later_filter_address() -> u32;
}

/// From Windows 2 on, a message filter has the parameters of every other hook.
#[unsafe(export_name = "callback.Win16LaterMenuFilter")]
extern "C" fn later_filter(code: i16, _: u16, message: u32) -> u32 {
    escape_at_letter(message, code);
    0
}

#[unsafe(export_name = "callback.Win16MenuFilter")]
extern "C" fn first_filter(message: u32, code: i16) -> u16 {
    escape_at_letter(message, code);
    0
}

/// Turns an item's letter into Esc, which closes the menu.
fn escape_at_letter(message: u32, code: i16) {
    let message = Far::<MSG>::from_bits(message);
    let field = |offset: usize| message.offset() + offset as u16;
    let (id, key) = (field(core::mem::offset_of!(MSG, message)), field(core::mem::offset_of!(MSG, wParam)));
    // SAFETY: Windows passes a message, which a filter may change. The one that is posted carries no pointer.
    unsafe {
        if code == sys::MSGF_MENU
            && matches!(dos::cpu::far_load16(message.segment(), id), sys::WM_KEYDOWN | sys::WM_SYSKEYDOWN)
            && let Some((window, item)) = menus::item_with_letter(dos::cpu::far_load16(message.segment(), key))
        {
            CHOSEN.set(Some(item));
            dos::cpu::far_store16(message.segment(), id, sys::WM_KEYDOWN);
            dos::cpu::far_store16(message.segment(), key, sys::VK_ESCAPE);
            // In later versions the first Esc only leads back to the bar.
            if system::version().0 >= 2 {
                sys::PostMessage(window, sys::WM_KEYDOWN, sys::VK_ESCAPE, 0);
            }
        }
    }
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

//! Calls the library TALLY when a key is typed, and writes what it learns to a file named after the key.
#![no_std]
#![no_main]

use win16::sys::{self, Far, HWND, LPSTR};
use win16::{App, Class, Message, Shared, Text, Ui, Window, file::File};

unsafe extern "C" {
    #[link_name = "TALLY.Add"]
    safe fn add(number: u16) -> u32;
    #[link_name = "TALLY.Describe"]
    fn describe(buffer: LPSTR, room: u16) -> u16;
    #[link_name = "TALLY.Each"]
    fn each(window: HWND);
    #[link_name = "TALLY.4"]
    safe fn work(step: u16, number: u32) -> u32;
    #[link_name = "TALLY.Descend"]
    safe fn descend(levels: u16) -> u16;
    #[link_name = "TALLY.Pick"]
    safe fn pick(index: u16) -> u16;
}

type Report = Text<200>;

struct Caller(Shared<Report>);

win16::entry!(main);

fn main(ui: &mut Ui) -> win16::Result<()> {
    add(if win16::system::is_first_instance() { 1 } else { 2 });
    Class::new(c"Caller").run(ui, c"Caller", &Caller(Shared::new(Text::new())))
}

/// Overwrites the free memory, where the library's heap would be if it had gone with the program that made it.
fn spoil_free_memory() {
    // SAFETY: only the new blocks are written.
    unsafe {
        let blocks = [(); 200].map(|()| sys::GlobalAlloc(sys::GPTR, 4000));
        blocks.into_iter().filter(|block| !block.is_null()).for_each(|block| _ = sys::GlobalFree(block));
    }
}

fn read_phrase(report: &mut Report) {
    let mut phrase = [0; 32];
    // SAFETY: the name ends in NUL, and the buffer has the room that is stated.
    unsafe {
        let library = sys::LoadLibrary(c"PHRASES.EXE".into());
        let length = sys::LoadString(library, 1, Far::from(&mut phrase[..]), 32);
        sys::FreeLibrary(library);
        report.push_bytes(&phrase[..length as usize]);
    }
}

impl App for Caller {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let key = match message {
            Message::Command(number) => {
                self.0.get_mut(ui).push_u32(add(10 * number)).push(c" ");
                return;
            }
            Message::Char(key) => key,
            _ => return,
        };
        let mut report = Report::new();
        match key {
            b'd' => {
                let mut text = [0; 40];
                spoil_free_memory();
                // SAFETY: the buffer has that room.
                let length = unsafe { describe(Far::from(&mut text[..]), 40) };
                report.push_bytes(&text[..length.into()]);
            }
            b'e' => {
                // SAFETY: the window exists.
                ui.lend(|| unsafe { each(window.as_raw()) });
                report.push_bytes(self.0.get(ui).to_bytes());
            }
            b'w' => (0..8).for_each(|step| _ = report.push_u32(work(step, 1_000_000)).push(c" ")),
            b'r' => read_phrase(&mut report),
            b's' => _ = report.push_number(descend(10)),
            b'o' => _ = report.push_number(descend(300)),
            b'p' => _ = report.push_number(pick(99)),
            _ => return,
        }
        File::create(Text::<8>::new().push_byte(key).push(c".TXT")).unwrap().write_all(report.to_bytes()).unwrap();
    }
}

//! The functions that the module and the page's script call in each other. The other half is `page/module.js`.

use crate::app::App;
use alloc::vec;
use alloc::vec::Vec;
use boardgame::files::{Fault, Time};
use spin::Mutex;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// Those that can fail return a count, or a negative number for a [`fault`].
mod script {
    #[link(wasm_import_module = "script")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub fn local_time(five_bytes: *mut u8);
        pub fn receive(bytes: *mut u8);
        pub fn reply(json: *const u8, length: usize);
        pub fn read_file(name: *const u8, name_length: usize, bytes: *mut u8, room: usize) -> isize;
        pub fn write_file(name: *const u8, name_length: usize, bytes: *const u8, length: usize) -> isize;
        pub fn remove_file(name: *const u8, name_length: usize) -> isize;
        pub fn list_files(names: *mut u8, room: usize) -> usize;
    }
}

fn fault(result: isize) -> Result<usize, Fault> {
    usize::try_from(result).map_err(|_| match result {
        -1 => Fault::Missing,
        -2 => Fault::DiskFull,
        -3 => Fault::Damaged,
        _ => Fault::WriteProtected,
    })
}

pub fn milliseconds() -> f64 {
    script::milliseconds()
}

pub fn local_time() -> Time {
    let mut time: Time = [0; 5];
    // SAFETY: the script writes five bytes.
    unsafe { script::local_time(time.as_mut_ptr()) };
    time
}

pub fn read_file(name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
    // SAFETY: the script keeps within both slices.
    fault(unsafe { script::read_file(name.as_ptr(), name.len(), buffer.as_mut_ptr(), buffer.len()) })
}

pub fn write_file(name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
    // SAFETY: the script only reads the two slices.
    fault(unsafe { script::write_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }).map(drop)
}

pub fn remove_file(name: &[u8]) -> Result<(), Fault> {
    // SAFETY: the script only reads the slice.
    fault(unsafe { script::remove_file(name.as_ptr(), name.len()) }).map(drop)
}

/// The names of the stored files, each on a line.
pub fn list_files() -> Vec<u8> {
    let mut names = vec![0; 16 * 1024];
    // SAFETY: the script keeps within the buffer.
    let length = unsafe { script::list_files(names.as_mut_ptr(), names.len()) };
    names.truncate(length);
    names
}

/// Takes one input: JSON of `json_length` bytes, and after it the contents of any file that comes with it.
#[unsafe(no_mangle)]
extern "C" fn handle(json_length: usize, whole_length: usize) {
    static APP: Mutex<Option<App>> = Mutex::new(None);
    let mut bytes = vec![0; whole_length];
    // SAFETY: the script writes as many bytes as it has announced.
    unsafe { script::receive(bytes.as_mut_ptr()) };
    let (json, file) = bytes.split_at(json_length);
    let input = serde_json::from_slice(json).expect("the script keeps to the protocol");
    let mut app = APP.lock();
    let output = match &mut *app {
        Some(app) => app.handle(input, file),
        None => app.insert(App::start(input)).output(),
    };
    let json = serde_json::to_vec(&output).expect("every key is a string");
    // SAFETY: the script only reads the slice.
    unsafe { script::reply(json.as_ptr(), json.len()) };
}

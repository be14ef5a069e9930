//! Small programs on MAME's 8088. Without MAME, those that need it are skipped.

use iced_x86::code_asm::*;
use libtest_mimic::{Arguments, Trial};

/// An EXE whose data is `hi`, and whose code points DS at that through a relocation, runs `body` and exits with 7.
fn exe(body: impl FnOnce(&mut CodeAssembler) -> Result<(), IcedError>) -> Vec<u8> {
    let assemble = || {
        let mut a = CodeAssembler::new(16)?;
        a.db(b"hi")?;
        a.mov(ax, 0)?;
        a.mov(ds, ax)?;
        body(&mut a)?;
        a.mov(ax, 0x4C07)?;
        a.int(0x21)?;
        a.assemble(0)
    };
    let program = assemble().unwrap();
    let header = [0x5A4D, 32 + program.len() as u16, 1, 1, 2, 0x100, 0x100, 0, 0x1000, 0, 2, 0, 28, 0, 3, 0];
    [header.map(u16::to_le_bytes).as_flattened(), &program].concat()
}

fn write(a: &mut CodeAssembler, length: u32) -> Result<(), IcedError> {
    a.mov(ah, 0x40)?;
    a.mov(bx, 1)?;
    a.mov(cx, length)?;
    a.xor(dx, dx)?;
    a.int(0x21)
}

fn fails(exe: &[u8], reason: &str) {
    let message = mame::run(exe).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

fn output_and_exit_code_come_back() {
    let run = mame::run(&exe(|a| write(a, 2).and_then(|()| write(a, 1)))).unwrap();
    assert_eq!((&run.output[..], run.exit_code), (&b"hih"[..], 7));
}

fn a_loop_takes_the_clocks_of_intel_s_manual() {
    const TAKEN_LOOP: u64 = 17;
    const ROUNDS: u32 = 60_000;
    let looping = exe(|a| {
        let mut again = a.create_label();
        a.mov(cx, ROUNDS)?;
        a.set_label(&mut again)?;
        a.loop_(again)
    });
    let (clocks, least) = (mame::run(&looping).unwrap().clocks, TAKEN_LOOP * u64::from(ROUNDS));
    // The rest is the start, the end and three ticks of the timer.
    assert!((least..least + 2000).contains(&clocks), "{clocks}");
}

fn what_the_rom_cannot_do_is_named() {
    fails(&exe(|a| a.mov(ah, 0x3D).and_then(|()| a.int(0x21))), "function 3Dh");
    fails(&exe(|a| a.int(0x10)), "an interrupt");
    fails(&exe(|a| write(a, 2).and_then(|()| write(a, 2047))), "more than 2048 bytes");
}

fn a_damaged_or_large_file_is_refused() {
    let mut file = exe(|_| Ok(()));
    (0..file.len()).for_each(|length| fails(&file[..length], "not a whole EXE"));
    file[4] = 129;
    file.resize(129 * 512, 0);
    fails(&file, "does not fit");
}

fn main() -> std::process::ExitCode {
    let trial = |name, test: fn()| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let is_missing = mame::MAME.path().is_err();
    let trials = vec![
        trial("output_and_exit_code_come_back", output_and_exit_code_come_back).with_ignored_flag(is_missing),
        trial("a_loop_takes_the_clocks_of_intel_s_manual", a_loop_takes_the_clocks_of_intel_s_manual)
            .with_ignored_flag(is_missing),
        trial("what_the_rom_cannot_do_is_named", what_the_rom_cannot_do_is_named).with_ignored_flag(is_missing),
        trial("a_damaged_or_large_file_is_refused", a_damaged_or_large_file_is_refused),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

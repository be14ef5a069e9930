//! One run of the random player: from switching on to closing the game, or to a power cut.
//!
//! Its command line is `GAME.EXE SEED EVENTS`. It writes each event into the journal, which the crate `random-player`
//! reads, along with these lines:
//!
//! | Line | Meaning |
//! |---|---|
//! | `=saved NAME` | The Save dialog closed without an error |
//! | `=replacing NAME`, `=deleting NAME` | A question that may be about that is answered with Yes |
//! | `=answers` | The game has opened its help when asked |
//! | `=failed REASON`, `=off` | The run is over |

#![no_std]
#![no_main]

mod desktop;
mod input;
mod machine;
mod player;

use win16::{Ui, system};

use crate::machine::Machine;
use crate::player::Player;

win16::entry!(main);

/// Xorshift. The games' own generator repeats after 65,535 numbers, which a long run would use up.
struct Random(u32);

impl Random {
    fn below(&mut self, limit: u16) -> u16 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 16) as u16 % limit.max(1)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u16))]
    }
}

fn main(_: &mut Ui) {
    let line = system::command_line::<64>();
    let mut words = line.to_bytes().split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let file = words.next().unwrap();
    let mut number = || words.next().unwrap().iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    let (seed, events) = (number(), number() as u16);

    let machine = Machine::start();
    let random = Random(seed.wrapping_add(machine.run().into()).wrapping_mul(0x9E37_79B9).max(1));
    let mut player = Player::new(machine, random, file);
    match player.run(events) {
        Ok(()) => player.machine.write(c"=off", b""),
        Err(reason) => player.machine.write(c"=failed ", reason.to_bytes()),
    }
    // Whatever the games still have to write must not reach the disk.
    loop {
        core::hint::spin_loop();
    }
}

//! A terminal that follows ANSI escape sequences.

use crate::{mix, next};

const COLUMNS: usize = 40;
const ROWS: usize = 12;
const OUTPUT: [&[u8]; 8] = [
    b"C>dir /w",
    b"\r\n",
    b"\x1B[7mREADY",
    b"\x1B[0m 12 files",
    b"\x1B[9;20H",
    b"\x1B[K",
    b"\x1B[3A*",
    b"\tbytes free\n",
];

#[derive(Clone, Copy)]
enum State {
    Text,
    Escape,
    Arguments { index: usize },
}

#[derive(Clone, Copy)]
struct Cell {
    letter: u8,
    style: u8,
}

const BLANK: Cell = Cell { letter: b' ', style: 0 };

struct Terminal {
    screen: [[Cell; COLUMNS]; ROWS],
    row: usize,
    column: usize,
    style: u8,
    state: State,
    arguments: [usize; 2],
}

impl Terminal {
    fn line_feed(&mut self) {
        if self.row + 1 < ROWS {
            self.row += 1;
        } else {
            self.screen.copy_within(1.., 0);
            self.screen[ROWS - 1].fill(BLANK);
        }
    }

    fn print(&mut self, letter: u8) {
        if self.column >= COLUMNS {
            self.column = 0;
            self.line_feed();
        }
        self.screen[self.row][self.column] = Cell { letter, style: self.style };
        self.column += 1;
    }

    fn command(&mut self, letter: u8) {
        let [first, second] = self.arguments;
        match letter {
            b'A' => self.row = self.row.saturating_sub(first),
            b'H' => (self.row, self.column) = (first.clamp(1, ROWS) - 1, second.clamp(1, COLUMNS) - 1),
            b'K' => self.screen[self.row][self.column..].fill(BLANK),
            b'm' => self.style = first as u8,
            _ => {}
        }
    }

    fn feed(&mut self, byte: u8) {
        match (self.state, byte) {
            (State::Text, 0x1B) => self.state = State::Escape,
            (State::Text, b'\r') => self.column = 0,
            (State::Text, b'\n') => self.line_feed(),
            (State::Text, b'\t') => self.column = ((self.column | 7) + 1).min(COLUMNS),
            (State::Text, _) => self.print(byte),
            (State::Escape, b'[') => (self.state, self.arguments) = (State::Arguments { index: 0 }, [0; 2]),
            (State::Escape, _) => self.state = State::Text,
            (State::Arguments { index }, b'0'..=b'9') => {
                self.arguments[index] = self.arguments[index] * 10 + usize::from(byte - b'0');
            }
            (State::Arguments { .. }, b';') => self.state = State::Arguments { index: 1 },
            (State::Arguments { .. }, _) => {
                self.command(byte);
                self.state = State::Text;
            }
        }
    }
}

/// Shows a program's output, and reads the screen now and then.
pub fn run(mut seed: u16) -> u16 {
    let screen = [[BLANK; COLUMNS]; ROWS];
    let mut terminal = Terminal { screen, row: 0, column: 0, style: 0, state: State::Text, arguments: [0; 2] };
    let mut checksum = 0;
    for _ in 0..8 {
        for _ in 0..250 {
            seed = next(seed);
            for &byte in OUTPUT[usize::from(seed % 8)] {
                terminal.feed(byte);
            }
        }
        for cell in terminal.screen.iter().flatten() {
            checksum = mix(checksum, u16::from(cell.letter) + u16::from(cell.style));
        }
    }
    checksum
}

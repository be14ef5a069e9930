//! Turns what Windows sends to an Epson FX-80 into a picture of the paper.

use harness_common::Frame;

/// A page of 8 by 11 inches, at the driver's 120 by 72 dots to the inch.
const WIDTH: usize = 960;
const HEIGHT: usize = 792;
/// A golden is at most 4,096 pixels high.
const MAX_PAGES: usize = 5;
/// The paper moves in thirds of a dot.
const STEPS: usize = 3;
const ESCAPE: u8 = 0x1B;

/// The print head over a strip of paper.
struct Printer {
    /// Whether each dot has ink, row by row.
    ink: Vec<bool>,
    x: usize,
    /// In steps from the top of the first page.
    y: usize,
    line_spacing: usize,
    character_width: usize,
}

impl Printer {
    fn mark(&mut self, x: usize, pin: usize) {
        let y = self.y / STEPS + pin;
        if let Some(dot) = self.ink.get_mut(y * WIDTH + x).filter(|_| x < WIDTH) {
            *dot = true;
        }
    }

    /// The shapes of the letters are in the printer's ROM, so each shows as a block.
    fn character(&mut self, character: u8) {
        if character != b' ' {
            for x in self.x..self.x + self.character_width - 2 {
                (0..7).for_each(|pin| self.mark(x, pin));
            }
        }
        self.x += self.character_width;
    }

    fn escape(&mut self, next: &mut impl FnMut() -> Result<u8, String>) -> Result<(), String> {
        match next()? {
            b'@' | b'2' => self.line_spacing = 12 * STEPS,
            b'3' => self.line_spacing = next()?.into(),
            b'A' => self.line_spacing = usize::from(next()?) * STEPS,
            b'J' => self.y += usize::from(next()?),
            b'P' => self.character_width = 12,
            b'M' => self.character_width = 10,
            density @ (b'K' | b'L' | b'Y') => {
                for _ in 0..u16::from_le_bytes([next()?, next()?]) {
                    let pins = next()?;
                    (0..8).filter(|pin| pins << pin & 0x80 != 0).for_each(|pin| self.mark(self.x, pin));
                    self.x += if density == b'K' { 2 } else { 1 };
                }
            }
            // Styles of type, and settings that move no ink.
            b'4' | b'5' | b'6' | b'8' | b'9' | b'<' | b'E'..=b'H' | b'O' | b'T' => {}
            b'-' | b'C' | b'R' | b'U' | b'W' | b'p' => _ = next()?,
            unknown => return Err(format!("the printer does not know ESC {}", unknown.escape_ascii())),
        }
        Ok(())
    }
}

/// The pages that have come out of the printer, one below the other.
pub(super) fn pages(output: &[u8]) -> Result<Frame, String> {
    let ink = vec![false; WIDTH * HEIGHT * MAX_PAGES];
    let mut printer = Printer { ink, x: 0, y: 0, line_spacing: 12 * STEPS, character_width: 12 };
    let (mut bytes, mut count) = (output.iter().copied(), 0);
    while let Some(byte) = bytes.next() {
        match byte {
            ESCAPE => printer.escape(&mut || bytes.next().ok_or("the output ends inside a command".into()))?,
            b'\r' => printer.x = 0,
            b'\n' => (printer.x, printer.y) = (0, printer.y + printer.line_spacing),
            b'\x08' => printer.x = printer.x.saturating_sub(printer.character_width),
            b'\x0C' => {
                count += 1;
                (printer.x, printer.y) = (0, count * HEIGHT * STEPS);
            }
            b' '.. => printer.character(byte),
            _ => {}
        }
    }
    if !(1..=MAX_PAGES).contains(&count) {
        return Err(format!("{count} pages have come out, and a picture holds 1 to {MAX_PAGES}"));
    }
    let dots = printer.ink[..WIDTH * HEIGHT * count].iter();
    let pixels = dots.flat_map(|&has_ink| if has_ink { [0; 4] } else { [255, 255, 255, 0] }).collect();
    Ok(Frame::from_bgr0((WIDTH as u16, (HEIGHT * count) as u16), pixels))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inked(output: &[u8]) -> Vec<(u16, u16)> {
        let blank = pages(&output.iter().copied().filter(|&byte| byte == b'\x0C').collect::<Vec<_>>()).unwrap();
        pages(output).unwrap().differences(&blank).map(|point| (point.x, point.y)).collect()
    }

    #[test]
    fn dots_land_where_the_head_and_the_paper_are() {
        assert_eq!(inked(b"\x1BJ\x18 \x1BL\x02\0\x80\x01\x0C\x1BL\x01\0\x40\x0C"), [(12, 8), (13, 15), (0, 793)]);
        assert_eq!(inked(b"\nA\x0C").first(), Some(&(0, 12)));
    }

    #[test]
    fn unfinished_or_foreign_output_is_no_picture() {
        assert_eq!(pages(b"A").unwrap_err(), "0 pages have come out, and a picture holds 1 to 5");
        assert_eq!(pages(b"\x0C\x1BL\x09\0").unwrap_err(), "the output ends inside a command");
        assert_eq!(pages(b"\x1B&\x0C").unwrap_err(), "the printer does not know ESC &");
    }
}

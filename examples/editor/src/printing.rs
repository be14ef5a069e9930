//! Prints the text, with its lines as the window shows them.

use core::ffi::CStr;

use win16::print::{self, Printer};
use win16::{Edit, Point, Text, Ui, Window};

pub fn print(ui: &mut Ui, window: Window, title: &CStr, text: Edit) -> print::Result<()> {
    let printed = Printer::chosen()?.print(ui, window, title, |ui, job| {
        let (paper, font) = (job.dc().device_size(), job.dc().font_metrics());
        let (width, height) = (font.average_width.max(1), font.line_spacing.max(1));
        let (columns, rows) = ((paper.width / width).clamp(1, 255) as usize, (paper.height / height).max(1));

        let mut next = Some(Position::default());
        while let Some(top) = next {
            // The closure runs once for each band of the page, and starts from the top every time.
            job.page(ui, |ui, dc| {
                next = Some(top);
                for row in 0..rows {
                    let Some(position) = next else { break };
                    let piece;
                    (piece, next) = position.read(ui, text, columns);
                    dc.text(Point::new(0, row * height), &piece);
                }
            })?;
        }
        Ok(())
    });
    // The user who cancelled knows already.
    if printed == Err(print::Error::Cancelled) { Ok(()) } else { printed }
}

/// A place in the text. A line that is wider than the paper takes several rows.
#[derive(Clone, Copy, Default)]
struct Position {
    line: usize,
    column: usize,
}

impl Position {
    /// The row that starts here, and the start of the next one.
    fn read(self, ui: &mut Ui, text: Edit, columns: usize) -> (Text<256>, Option<Self>) {
        let line = text.line_range(ui, self.line).unwrap_or_default();
        let start = line.start + self.column;
        let end = line.end.min(start + columns);
        let mut row = Text::new();
        _ = text.with_bytes(ui, |bytes| _ = row.push_bytes(bytes.get(start..end).unwrap_or_default()));
        let next = match end < line.end {
            true => Self { column: self.column + columns, ..self },
            false => Self { line: self.line + 1, column: 0 },
        };
        (row, Some(next).filter(|next| next.line < text.line_count(ui)))
    }
}

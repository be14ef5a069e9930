//! Regions, mapping modes, metafiles, bits, fonts, and pictures on the clipboard.

use win16::clipboard::{self, Format};
use win16::gdi::{Bitmap, Color, Combine, FillRule, Font, FontDescription, Mapping, MemoryDc, Metafile, PatternOp};
use win16::gdi::{Pen, Region, StockBrush, StockPen};
use win16::{GlobalBlock, Point, Rect, Result, Size, Ui, Window, sys};
use windows_programs::{Report, check};

const SIZE: Size = Size::new(16, 4);
pub const ALL: Rect = Rect::new(0, 0, 16, 4);

/// The black pixels of each row.
fn ink(bitmap: &Bitmap) -> [u16; 4] {
    let mut rows = [[0; 2]; 4];
    bitmap.read_bits(rows.as_flattened_mut());
    rows.map(|row| !u16::from_be_bytes(row))
}

/// The ink that `draw` leaves on a white sheet.
pub fn drawn<R>(draw: &dyn Fn(&MemoryDc) -> R) -> Result<[u16; 4]> {
    let sheet = MemoryDc::new(Bitmap::monochrome(SIZE)?)?;
    sheet.pattern(ALL, PatternOp::WHITE);
    draw(&sheet);
    Ok(ink(sheet.bitmap()))
}

pub fn check(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let (left, right) = (Region::rect(Rect::new(0, 0, 8, 2))?, Region::rect(Rect::new(4, 1, 12, 3))?);
    let mut either = left.combine(Combine::SymmetricDifference, &right)?;
    let expected = [0xFF00, 0xF0F0, 0x0FF0, 0];
    check!(
        report,
        ui,
        c"regions combine",
        drawn(&|dc| dc.fill_region(&either, &StockBrush::Black))? == expected
            && drawn(&|dc| dc.invert_region(&either))? == expected
    );
    check!(
        report,
        ui,
        c"and clip",
        drawn(&|dc| dc.clipped_to(&either, || dc.pattern(ALL, PatternOp::BLACK)))? == expected
    );
    either.offset(100, 0);
    let triangle = Region::polygon(&[Point::new(0, 0), Point::new(40, 0), Point::new(0, 40)], FillRule::Winding)?;
    let oval = Region::ellipse(Rect::new(0, 0, 40, 40))?;
    let hits =
        [either.contains(Point::new(101, 0)), triangle.contains(Point::new(5, 5)), oval.contains(Point::new(20, 20))];
    check!(
        report,
        ui,
        c"and hold points",
        hits == [true; 3] && !triangle.contains(Point::new(30, 30)) && !oval.contains(Point::new(1, 1))
    );
    check!(
        report,
        ui,
        c"and compare",
        left.combine(Combine::Union, &left)?.equals(&left)?
            && !left.equals(&right)?
            && left.combine(Combine::Difference, &left)?.is_empty()
            && !left.is_empty()
    );

    let dc = window.dc()?;
    let mapped = dc.saved(|| {
        dc.set_mapping(Mapping::Stretched { units: Size::new(10, 10), pixels: Size::new(20, -30) });
        dc.set_logical_origin(Point::new(1, 0));
        let stretched = (dc.to_device(Point::new(6, 2)), dc.to_logical(Point::new(10, -6)));
        dc.set_mapping(Mapping::HundredthsOfInch);
        (stretched, dc.to_device(Point::new(1, -100)).y > 0)
    })?;
    check!(
        report,
        ui,
        c"mapping modes",
        mapped == ((Point::new(10, -6), Point::new(6, 2)), true) && dc.to_device(Point::new(6, 2)) == Point::new(6, 2)
    );

    let face = dc.typefaces().find(|font| !font.oem && &*font.face != c"System").unwrap_or_default().face;
    let sizes_agree = dc.fonts(&face).count() > 0 && dc.fonts(&face).all(|font| font.face == face && font.height > 0);
    let font = Font::matching(&FontDescription { italic: true, ..dc.fonts(&face).next().unwrap_or_default() })?;
    check!(
        report,
        ui,
        c"fonts are listed",
        sizes_agree && dc.with(&font, || dc.face()) == face && dc.fonts(c"None").count() == 0
    );
    drop(dc);

    let metafile = Metafile::record(|recorder| {
        recorder.set_extent(Size::new(8, 2));
        recorder.select(&StockPen::None);
        recorder.select(&StockBrush::Black);
        recorder.pattern(Rect::new(2, 0, 4, 1), PatternOp::COPY);
    })?;
    let played = |metafile: &Metafile| {
        drawn(&|dc| {
            dc.set_mapping(Mapping::Stretched { units: SIZE, pixels: SIZE });
            dc.play(metafile)
        })
    };
    let doubled = [0x0F00, 0x0F00, 0, 0];
    check!(report, ui, c"a metafile fills its room", played(&metafile)? == doubled);
    let is_saved = metafile.save(c"SHAPE.WMF").is_ok();
    check!(
        report,
        ui,
        c"and is saved",
        is_saved && played(&Metafile::load(c"SHAPE.WMF")?)? == doubled && Metafile::load(c"TOOLKIT.EXE").is_err()
    );
    clipboard::set_metafile(ui, window, metafile, Size::new(800, 200))?;
    let pasted = clipboard::metafile(ui, window)?;
    check!(
        report,
        ui,
        c"and is pasted",
        pasted.is_some_and(|(metafile, size)| played(&metafile) == Ok(doubled) && size.width == 800)
    );

    let bitmap = Bitmap::from_bits(SIZE, &[0x7F, 0xFF, 0xFF, 0xFE, 0, 0, 0xFF, 0xFF])?;
    let (format, mut start) = (bitmap.format(), [1; 3]);
    check!(
        report,
        ui,
        c"a bitmap's bits",
        bitmap.read_bits(&mut start[..2]) == 2
            && start == [0x7F, 0xFF, 1]
            && (format.byte_count(), format.planes) == (8, 1)
    );
    clipboard::set_bitmap(ui, window, bitmap)?;
    let copies =
        [clipboard::bitmap(ui, window)?, clipboard::bitmap(ui, window)?].map(|copy| copy.map(|copy| ink(&copy)));
    check!(
        report,
        ui,
        c"are pasted",
        copies == [Some([0x8000, 1, 0xFFFF, 0]); 2] && clipboard::has(Format::BITMAP) && !clipboard::has(Format::TEXT)
    );
    let (own, mut block) = (Format::register(c"Toolkit")?, GlobalBlock::new(2)?);
    _ = block.lock().bytes_mut().write(0, b"ok");
    clipboard::set_bytes(ui, window, own, block)?;
    let word = clipboard::read_bytes(ui, window, own, |bytes| bytes.get_u16(0))?;
    clipboard::clear(ui, window)?;
    check!(
        report,
        ui,
        c"a format of our own",
        word == Some(Some(0x6B6F)) && !clipboard::has(own) && clipboard::bitmap(ui, window)?.is_none()
    );

    // SAFETY: each pen is new, and has one owner.
    let pen = unsafe { Pen::from_raw(Pen::from_raw(sys::CreatePen(sys::PS_SOLID, 1, 0))?.into_raw()) }?;
    let filled = drawn(&|dc| {
        dc.with(&pen, || dc.line(Point::new(4, 0), Point::new(4, 4)));
        dc.with(&StockBrush::Black, || dc.flood_fill(Point::new(1, 1), Color::BLACK));
    });
    check!(report, ui, c"a raw pen, and a flood", filled? == [0xF800; 4]);
    Ok(())
}

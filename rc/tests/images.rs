//! Icons, cursors and bitmaps from each kind of file.

mod common;

use common::*;
use proptest::prelude::*;
use proptest::sample::Index;
use rc::Diagnostic;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [9, 9, 9, 0];

fn convert(kind: &str, file: &[u8]) -> Result<(Vec<u8>, Vec<Diagnostic>), Diagnostic> {
    // In a script for Microsoft's RC, an unusable file is only a warning.
    let mut compiled = compile_with(format!("1 {kind} image // a"), &[("image", file)])?;
    Ok((compiled.resources.remove(0).data, compiled.warnings))
}

fn clean(kind: &str, file: &[u8]) -> Vec<u8> {
    let (data, warnings) = convert(kind, file).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(warnings, []);
    data
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let samples: Vec<u8> = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}

/// A header and a palette of black and white.
fn dib_header(width: u32, height: i32, depth: u16, compression: u32) -> Vec<u8> {
    let fields = [longs(&[40, width, height as u32]), words(&[1, depth]), longs(&[compression, 0, 0, 0, 2, 0])];
    [fields.concat(), longs(&[0, 0xFF_FFFF])].concat()
}

fn bmp(header: &[u8], bits: &[u8]) -> Vec<u8> {
    [b"BM", &longs(&[0, 0, 14 + header.len() as u32])[..], header, bits].concat()
}

fn directory(kind: u16, images: &[(u8, &[u8])]) -> Vec<u8> {
    let (mut file, mut offset) = (words(&[0, kind, images.len() as u16]), 6 + 16 * images.len());
    for &(size, image) in images {
        file.extend([vec![size, size, 0, 0], words(&[3, 4]), longs(&[image.len() as u32, offset as u32])].concat());
        offset += image.len();
    }
    file.extend(images.iter().flat_map(|&(_, image)| image));
    file
}

/// 32x32, in columns 8 wide: black, white, clear, inverse.
fn masked_dib() -> Vec<u8> {
    [dib_header(32, 64, 1, 0), [0, 255, 0, 255].repeat(32), [0, 0, 255, 255].repeat(32)].concat()
}

/// Each is 3x2 pixels: white, black, black above black, white, white.
fn bmp_files() -> Vec<Vec<u8>> {
    let core = [longs(&[12]), words(&[3, 2, 1, 1]), vec![255, 255, 255, 0, 0, 0]].concat();
    let fields = [&dib_header(3, 2, 16, 3)[..40], &longs(&[0xF800, 0x7E0, 0x1F, 0, 0])].concat();
    vec![
        bmp(&dib_header(3, 2, 1, 0), &longs(&[0x60, 0x80])),
        bmp(&dib_header(3, -2, 1, 0), &longs(&[0x80, 0x60])),
        bmp(&core, &longs(&[0x80, 0x60])),
        bmp(&dib_header(3, 2, 4, 0), &[0x01, 0x10, 0, 0, 0x10, 0, 0, 0]),
        bmp(&dib_header(3, 2, 4, 2), &[0, 3, 0x01, 0x10, 0, 0, 2, 0x10, 0, 1]),
        bmp(&dib_header(3, 2, 8, 0), &[0, 1, 1, 0, 1, 0, 0, 0]),
        bmp(&dib_header(3, 2, 8, 1), &[0, 2, 1, 0, 2, 1, 0, 0, 0, 3, 1, 0, 0, 0, 0, 1]),
        bmp(&fields, &words(&[0, 0xFFFF, 0xFFFF, 0, 0xFFFF, 0, 0, 0])),
        bmp(&dib_header(3, 2, 24, 0), &[&[0; 3][..], &[255; 6], &[0; 3], &[255; 3], &[0; 9]].concat()),
        bmp(&dib_header(3, 2, 32, 0), &longs(&[0, 0xFF_FFFF, 0xFF_FFFF, 0xFF_FFFF, 0, 0])),
    ]
}

fn shape(prefix: [u8; 2], size: u16, byte: u8) -> Vec<u8> {
    [prefix.to_vec(), words(&[1, 0, size, size, size / 8, 0]), vec![byte; usize::from(size * size / 4)]].concat()
}

#[test]
fn every_kind_of_bitmap_file_gives_the_same_resource() {
    let expected = [vec![2, 0], words(&[0, 3, 2, 2]), vec![1, 1, 0, 0, 0, 0], vec![0x80, 0, 0x60, 0]].concat();
    let from_png = png(3, 2, |x, y| [[WHITE, BLACK, BLACK], [BLACK, CLEAR, WHITE]][y as usize][x as usize]);
    for (index, file) in bmp_files().iter().chain([&from_png, &expected]).enumerate() {
        assert_eq!(clean("BITMAP", file), expected, "file {index}");
    }
}

#[test]
fn an_icon_is_64_pixels_square_with_two_masks() {
    let quarters = |size: u32| {
        png(size, size, |x, y| [[BLACK, WHITE], [CLEAR, BLACK]][(2 * y / size) as usize][(2 * x / size) as usize])
    };
    let (none, left, right) = ([0; 8].repeat(32), longs(&[!0, 0]).repeat(32), longs(&[0, !0]).repeat(32));
    let expected = [vec![1, 1], words(&[0, 0, 64, 64, 8, 0]), none.clone(), left, right, none].concat();
    for size in [16, 32, 64] {
        assert_eq!(clean("ICON", &quarters(size)), expected);
    }
    let (resampled, warnings) = convert("ICON", &quarters(48)).unwrap();
    assert_eq!((resampled, warnings[0].message()), (expected, "this icon is resampled from 48x48 to 64x64"));
}

#[test]
fn a_later_file_gives_its_best_image_and_its_hot_spot() {
    let other = png(48, 48, |_, _| BLACK);
    let icon = clean("ICON", &directory(1, &[(48, &other), (32, &masked_dib())]));
    assert_eq!(icon[14..], [words(&[0, 0, !0, !0]).repeat(64), words(&[0, !0, 0, !0]).repeat(64)].concat());
    let cursor = clean("CURSOR", &directory(2, &[(32, &masked_dib())]));
    let masks = [[0, 0, 255, 255].repeat(32), [0, 255, 0, 255].repeat(32)].concat();
    assert_eq!(cursor, [vec![3, 1], words(&[3, 4, 32, 32, 4, 0]), masks].concat());
}

#[test]
fn an_image_of_the_wrong_shape_is_passed_over() {
    let (for_cga, square) = ([dib_header(32, 32, 1, 0), vec![0; 128]].concat(), masked_dib());
    for (kind, number) in [("ICON", 1), ("CURSOR", 2)] {
        let mut both = directory(number, &[(32, &for_cga), (32, &square)]);
        both[7] = 16;
        assert_eq!(clean(kind, &both), clean(kind, &directory(number, &[(32, &square)])));
    }
    let (too_large, small) = (png(33, 33, |_, _| WHITE), png(24, 24, |_, _| BLACK));
    let cursor = |images: &[(u8, &[u8])]| clean("CURSOR", &directory(2, images));
    assert_eq!(cursor(&[(33, &too_large), (24, &small)]), cursor(&[(24, &small)]));
}

#[test]
fn a_later_image_shows_that_a_script_is_not_for_microsoft_s_rc() {
    let script = r#"STRINGTABLE { 1 "\n" } 1 ICON image"#;
    let warnings = |image: &[u8]| compile_with(script, &[("image", image)]).unwrap().warnings.len();
    assert_eq!([warnings(&shape([1, 0], 64, 0)), warnings(&png(32, 32, |_, _| BLACK))], [1, 0]);
}

#[test]
fn a_small_cursor_is_padded() {
    assert_eq!(clean("CURSOR", &png(8, 1, |_, _| BLACK))[14..22], [0, 255, 255, 255, 255, 255, 255, 255]);
}

#[test]
fn a_file_of_windows_1_changes_only_its_flag() {
    assert_eq!(clean("ICON", &shape([1, 0], 64, 7)), shape([1, 1], 64, 7));
    // These first bytes also start a later .ICO file.
    assert_eq!(clean("CURSOR", &shape([0, 0], 32, 7)), shape([0, 1], 32, 7));
    let both = [&shape([1, 2], 64, 7)[..], &shape([0, 0], 32, 8)[2..]].concat();
    assert_eq!(clean("ICON", &both), shape([1, 0], 32, 8));
}

#[test]
fn colours_become_the_nearer_shade_with_a_warning() {
    let (data, warnings) =
        convert("BITMAP", &png(2, 1, |x, _| [[0, 0, 255, 255], [255, 255, 0, 255]][x as usize])).unwrap();
    assert_eq!(data[16], 0x40);
    assert!(warnings[0].message().contains("colours"));
}

#[test]
fn an_unusable_image_is_refused_with_the_reason() {
    for (kind, file, reason) in [
        ("ICON", png(32, 16, |_, _| BLACK), "an icon is square"),
        ("CURSOR", png(33, 32, |_, _| BLACK), "33x32"),
        ("ICON", png(32, 32, |_, _| BLACK)[..50].to_vec(), "cannot be read"),
        ("ICON", b"GIF89a and so on".to_vec(), "any known format"),
        ("ICON", shape([1, 0], 64, 0)[..100].to_vec(), "cut short"),
        ("ICON", Vec::new(), "is empty"),
        ("BITMAP", shape([1, 0], 64, 0), "any known format"),
        ("BITMAP", bmp(&dib_header(1024, 512, 8, 1), &[0, 1]), "takes 65536 bytes"),
        ("BITMAP", bmp(&dib_header(u32::MAX, i32::MIN, 8, 1), &[0, 1]), "the limit is"),
    ] {
        let error = convert(kind, &file).unwrap_err();
        assert!(error.message().contains(reason) && error.marked_text() == "image", "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_converted_or_refused(
        choice: Index,
        kind in prop::sample::select(&["ICON", "CURSOR", "BITMAP", "FONT"]),
        damage in prop::collection::vec((0..128usize, prop_oneof![any::<u8>(), 0..4u8, Just(0xFF)]), 1..4),
        cut: Option<Index>,
    ) {
        let small = png(4, 4, |_, _| WHITE);
        let others = [directory(2, &[(32, &masked_dib())]), directory(1, &[(4, &small)]), small, shape([1, 2], 16, 1).repeat(2)];
        let natives = [shape([2, 0], 16, 1), shape([0, 1], 32, 0)];
        let mut file = choice.get(&[&bmp_files()[..], &others, &natives].concat()).clone();
        let length = file.len();
        damage.into_iter().for_each(|(at, byte)| file[at % length] = byte);
        file.truncate(cut.map_or(length, |cut| cut.index(length)));
        match convert(kind, &file) {
            Ok((data, _)) => prop_assert!((15..=0x1_0000).contains(&data.len())),
            Err(error) => prop_assert_eq!(error.marked_text(), "image"),
        }
    }
}

//! A made-up set of two disks stands in for Microsoft's six.

use std::fs;
use std::path::PathBuf;

use disk_image::{Floppy, zip};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::*;

/// The checksums are those of the texts "a", "b", "c" and "d".
const TABLE: &str = "1\tKERNEL.EXE\te8b7be43\t98dd4acc\t-\n2\tUSER.EXE\t71beeff9\t-\t-\n\
                     2\tGDI.EXE\t06b9df6f\t-\t-\n2\tWIN.INI\t*\t-\t-";
const FIRST: &[(&str, &str)] = &[("KERNEL.EXE", "a")];
const SECOND: &[(&str, &str)] = &[("USER.EXE", "b"), ("GDI.EXE", "c"), ("WIN.INI", "mine")];

fn files(list: &[(&str, impl AsRef<[u8]>)]) -> Files {
    let mut files = Files::new();
    list.iter().for_each(|(name, contents)| files.insert(name, contents.as_ref()).unwrap());
    files
}

fn image(list: &[(&str, &str)]) -> Vec<u8> {
    Floppy::K360.image(&files(list)).unwrap()
}

fn dump(image: &[u8]) -> String {
    let sector = |(index, sector): (usize, &[u8])| {
        let words: Vec<_> = sector.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect();
        format!("{{\"sector\":{},\"data\":{words:?}}}", index + 1)
    };
    format!("[[[{}]]]", image.chunks(512).take(20).enumerate().map(sector).collect::<Vec<_>>().join(",\r\n"))
}

struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        harness_common::replace_file(&path, contents.as_ref()).unwrap();
        path
    }

    fn read(&self, paths: &[impl AsRef<Path>]) -> Result<Files, String> {
        let disks = Disks::read_listed(paths, &[(Release::V1_03, Wanted::parse(TABLE))], |_, _| ());
        disks
            .map(|mut disks| disks.remove(0).files)
            .map_err(|error| error.to_string().replace(self.0.path().to_str().unwrap(), "~"))
    }
}

#[test]
fn the_real_table_covers_six_disks_and_recognises_each() {
    let table = Wanted::parse(CHECKSUMS);
    let disks: Vec<_> = table.chunk_by(|a, b| a.disk == b.disk).collect();
    assert_eq!(disks.iter().map(|disk| disk[0].disk).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    for release in Release::ALL {
        let table = super::table(release);
        assert!(table.chunk_by(|a, b| a.disk == b.disk).all(|disk| disk.iter().any(|file| !file.is_editable())));
        assert!(
            table.iter().all(|file| file.checksums.len() == RELEASES.len() && disk_image::dos_name(file.name).is_ok())
        );
        assert!(table.iter().all(|file| file.is_editable() || file.checksums[column(release)] != "-"));
    }
}

#[test]
fn every_packaging_gives_the_same_files() {
    let shelf = Shelf::new();
    let expected = Ok(files(&[FIRST, SECOND].concat()));
    let (first, second) = (shelf.put("raw/b.IMA", image(FIRST)), shelf.put("raw/a 盘 \"2\"", image(SECOND)));
    assert_eq!(shelf.read(&[&first, &second]), expected);
    assert_eq!(shelf.read(&[&second, &first, &second]), expected);
    assert_eq!(shelf.read(&[first.parent().unwrap()]), expected);

    let utf16: Vec<u8> = format!("\u{FEFF}{}", dump(&image(FIRST))).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(shelf.read(&[shelf.put("1.json", utf16), shelf.put("2.JSON", dump(&image(SECOND)))]), expected);

    SECOND.iter().for_each(|(name, text)| drop(shelf.put(&format!("loose/Disk2/{}", name.to_lowercase()), text)));
    assert_eq!(shelf.read(&[shelf.0.path().join("loose"), first]), expected);

    let inner = zip(&files(SECOND)).unwrap();
    let outer = zip(&files(&[("1.IMG", image(FIRST)), ("2.ZIP", inner), ("NOTES.TXT", b"x".to_vec())])).unwrap();
    assert_eq!(shelf.read(&[shelf.put("all.zip", outer)]), expected);
}

#[test]
fn each_faulty_disk_is_named() {
    let shelf = Shelf::new();
    let (first, second) = (shelf.put("1.img", image(FIRST)), shelf.put("2.img", image(SECOND)));
    let fault = |paths: &[&PathBuf]| shelf.read(paths).unwrap_err();
    assert_eq!(fault(&[&first]), "disk 2 (Build) is missing: it is the one with USER.EXE");

    let newer = shelf.put("new.img", image(&[("KERNEL.EXE", "d")]));
    assert_eq!(fault(&[&newer, &second]), "disk 1 (Setup) is wrong: ~/new.img is from Windows 1.04, not 1.03");
    assert_eq!(shelf.read(&[&newer, &second, &first]).unwrap().get("KERNEL.EXE").unwrap(), b"a");

    let cut = shelf.put("cut.img", &image(FIRST)[..6500]);
    let expected = "disk 1 (Setup) is damaged or not from Windows 1.03: KERNEL.EXE differs in ~/cut.img";
    assert_eq!(fault(&[&cut, &second]), expected);

    let part = shelf.put("part.img", image(&SECOND[..1]));
    assert_eq!(fault(&[&first, &part]), "disk 2 (Build) is incomplete: ~/part.img has no GDI.EXE");
    assert_eq!(fault(&[&shelf.put("a.txt", "hello")]), "~/a.txt: not a raw floppy image, a PCjs dump or a zip");
}

#[test]
fn every_complete_release_is_found_and_a_part_of_another_is_reported() {
    const BOTH: &str = "1\tKERNEL.EXE\te8b7be43\t98dd4acc\t-\n2\tUSER.EXE\t71beeff9\t06b9df6f\t-";
    let shelf = Shelf::new();
    let disk = |name: &str, text: &str| shelf.put(text, image(&[(name, text)]));
    let (old, new) =
        ([disk("KERNEL.EXE", "a"), disk("USER.EXE", "b")], [disk("KERNEL.EXE", "d"), disk("USER.EXE", "c")]);
    let read = |paths: &[PathBuf]| {
        let tables = [Release::V1_03, Release::V1_04].map(|release| (release, Wanted::parse(BOTH)));
        let mut partial = Vec::new();
        let sets = Disks::read_listed(paths, &tables, |release, _| partial.push(release));
        sets.map(|sets| (sets.iter().map(Disks::release).collect::<Vec<_>>(), partial)).map_err(|it| it.to_string())
    };
    assert_eq!(read(&new), Ok((vec![Release::V1_04], vec![])));
    assert_eq!(read(&[&old[..], &new].concat()), Ok((vec![Release::V1_03, Release::V1_04], vec![])));
    assert_eq!(read(&[&old[..1], &new].concat()), Ok((vec![Release::V1_04], vec![Release::V1_03])));
    assert_eq!(read(&new[..1]), Err("disk 2 (Build) of Windows 1.04 is missing: it is the one with USER.EXE".into()));
}

#[test]
fn a_dos_disk_is_known_by_its_system_files_in_any_form_and_needs_no_windows() {
    let ibm = image(&[("IBMBIO.COM", "bios"), ("IBMDOS.COM", "kernel"), ("COMMAND.COM", "shell")]);
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, contents: &[u8]| harness_common::replace_file(&folder.path().join(name), contents).unwrap();
    let read = || Disks::read_with_dos(&[folder.path()], |_, _| ());

    put("loose/io.sys", b"other bios");
    put("loose/msdos.sys", b"other kernel");
    assert!(read().unwrap_err().to_string().ends_with("loose: a DOS disk, but it has no COMMAND.COM"));

    put("loose/command.com", b"other shell");
    put("ibm.img", &ibm);
    put("again.json", dump(&ibm).as_bytes());
    let (windows, dos) = read().unwrap();
    assert!(windows.is_empty());
    assert_eq!(dos.iter().map(|disk| &disk.kernel[..]).collect::<Vec<_>>(), [&b"kernel"[..], b"other kernel"]);
}

#[test]
fn input_past_the_limits_is_refused() {
    let shelf = Shelf::new();
    let huge = shelf.put("huge.img", "");
    fs::File::create(&huge).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(shelf.read(&[huge]).unwrap_err(), "~/huge.img: larger than 64 MB, so not a set of floppies");

    let nested = (0..12).fold(Vec::new(), |inner, _| zip(&files(&[("Z.ZIP", inner)])).unwrap());
    assert!(
        shelf.read(&[shelf.put("z.zip", nested)]).unwrap_err().ends_with("nested more than 8 folders or zips deep")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1986), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_container_gives_the_right_file_or_an_error(
        zipped: bool,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let shelf = Shelf::new();
        let all = [FIRST, SECOND].concat();
        let mut bytes = if zipped { zip(&files(&all)).unwrap() } else { dump(&image(&all)).into_bytes() };
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        match shelf.read(&[shelf.put("disk", bytes)]) {
            Ok(files) => prop_assert_eq!(files.get("GDI.EXE").unwrap(), b"c"),
            Err(message) => prop_assert!(message.contains("disk")),
        }
    }
}

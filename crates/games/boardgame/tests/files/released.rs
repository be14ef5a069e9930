//! The files that released versions wrote open whole.

use super::*;
use boardgame::files::Stored;
use boardgame::{Cell, Ending, GameResult, Settings, Worth};
use flip_core::Position as Flip;
use gomoku_core::rules::Position as Gomoku;

fn format_1() -> FakeDisk {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/format-1")).unwrap();
    let files =
        folder.map(Result::unwrap).map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap()));
    FakeDisk { files: files.filter(|file| file.0 != "README.md").collect(), ..FakeDisk::default() }
}

/// The settings and the results, which storing another change has to keep.
fn profile<G: Stored>() -> (Settings, [u16; 12]) {
    let mut disk = format_1();
    let read = |disk: &mut FakeDisk| {
        let (mut storage, mut controller) = (Storage::default(), Controller::<G>::new(1));
        storage.read_settings(disk, &mut controller).unwrap();
        (*controller.settings(), storage.read_statistics::<G>(disk).unwrap(), storage)
    };
    let (settings, before, mut storage) = read(&mut disk);
    assert_eq!(Level::ALL.map(|level| before.helped_wins(level)), [0; 4]);
    storage::count_helped(&mut storage, Level::Easy, Worth::Winning);
    storage.write_profile::<G>(&mut disk, &settings, false).unwrap();
    let (same_settings, after, _) = read(&mut disk);
    assert_eq!((same_settings, after.counts(), after.helped_wins(Level::Easy)), (settings, before.counts(), 1));
    (settings, *before.counts())
}

#[test]
fn the_settings_and_results_of_format_1() {
    let (easy_loss, hard_loss) = ([0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
    let summary = |(it, counts): (Settings, _)| {
        let name = String::from_utf8(it.name.as_bytes().into()).unwrap();
        let Settings { opponent, first_move, level, skin, slide, sound, verdict, .. } = it;
        (format!("{name}, {opponent:?}, {first_move:?}, {level:?}, {skin}, {slide}, {sound}, {verdict}"), counts)
    };
    assert_eq!(
        summary(profile::<Position>()),
        ("Ada Lovelace, Computer, Player, Hard, 3, true, false, true".into(), easy_loss)
    );
    assert_eq!(
        summary(profile::<Flip>()),
        ("Flip Fan, Computer, Opponent, Hard, 5, true, true, false".into(), easy_loss)
    );
    assert_eq!(
        summary(profile::<Gomoku>()),
        ("Go Moku 5, Human, Alternate, Perfect, 4, true, true, false".into(), hard_loss)
    );
}

/// Loads the save called `name`, and checks that saving it again loses none of its bytes.
fn open<G: Stored>(file: &str, name: &str) -> Controller<G> {
    let (mut disk, mut controller, mut entry) = (format_1(), Controller::new(1), None);
    files::list::<G>(&mut disk, &mut |it| entry = entry.or((it.name.as_bytes() == name.as_bytes()).then_some(*it)))
        .unwrap();
    let Entry { slot, stamp, name, time, .. } = entry.unwrap();
    files::load(&mut disk, slot, Some(stamp), &mut controller).unwrap();
    let released = disk.files.remove(file).unwrap();
    files::save(&mut disk, (slot, None), &mut controller, &name, &time.unwrap()).unwrap();
    let body = |bytes: &[u8]| bytes[8..released.len() - 2].to_vec();
    assert_eq!(body(&disk.files[file]), body(&released));
    controller
}

fn names_of<G: Game>(cells: impl Iterator<Item = Cell>) -> String {
    let names: Vec<_> =
        cells.map(|cell| format!("{}{}", (b'a' + cell.column::<G>()) as char, cell.rank::<G>())).collect();
    names.join(" ")
}

fn result<G: Game>(controller: &Controller<G>) -> (usize, Option<Side>, Ending) {
    let GameResult { winner, ending } = controller.record().result().unwrap();
    (controller.record().played().len(), winner, ending)
}

#[test]
fn the_saves_of_format_1() {
    let twoeat = open::<Position>("TWOEAT02.GAM", "Finished loss");
    let moves = "b1-b2 b4-b3 c1-c2 c4-b4 c2-c3 a4-a3 a1-a2 b4-a4".split(' ').map(|name| parse_move(name).unwrap());
    assert_eq!(twoeat.record().played(), moves.collect::<Vec<_>>());
    assert_eq!(
        (twoeat.level(), twoeat.computer(), result(&twoeat).1),
        (Level::Perfect, Some(Side::Black), Some(Side::Black))
    );

    let flip = open::<Flip>("FLIP02.GAM", "Finished loss");
    assert_eq!([Side::Black, Side::White].map(|side| flip.record().position().count(side)), [3, 60]);
    assert_eq!(result(&flip), (59, Some(Side::White), flip_core::endings::DISC_COUNT));

    let linked = open::<Flip>("FLIP04.GAM", "Linked, resigned 2");
    assert_eq!(names_of::<Flip>(linked.record().played().iter().map(|step| step.to)), "d3 c3 c4");
    assert_eq!((result(&linked), linked.computer()), ((3, Some(Side::Black), Ending::Resignation), None));

    let gomoku = open::<Gomoku>("GOMOKU02.GAM", "Finished loss");
    let line = Cell::all::<Gomoku>().filter(|&cell| gomoku.record().position().is_in_winning_line(cell));
    assert_eq!(names_of::<Gomoku>(line), "e11 e10 e9 e8 e7");
    assert_eq!(result(&gomoku), (14, Some(Side::White), gomoku_core::endings::FIVE_IN_A_ROW));
}

#[test]
fn a_game_that_format_1_kept_goes_on() {
    let mut disk = disk_with("TWOEAT00.GAM", &format_1().files["TWOEAT02.GAM"]);
    assert_eq!(whole(&start(&mut disk, true).1), whole(&open("TWOEAT02.GAM", "Finished loss")));
}

//! Saves whose files have names of the player's own.

use super::*;

fn files_listed(disk: &mut FakeDisk) -> Vec<String> {
    let names = list(disk).into_iter().filter_map(|entry| entry.file);
    names.map(|name| String::from_utf8_lossy(name.as_bytes()).into()).collect()
}

#[test]
fn a_save_with_any_name_is_listed_loaded_and_deleted() {
    for name in ["FRIEND.GAM", "A", "FRIEND_2.SAV", "FRIEND07.OLD", "TWOEAT.NEW", "TWOEAT1.GAM", "TWOEAT01.BAK"] {
        let mut disk = disk_with(name, &saved_bytes(&mut game(4, 9)));
        save(&mut disk, &mut game(2, 5), "game").unwrap();
        files::tidy_for::<Position>(&mut disk).unwrap();
        files::tidy_for::<flip_core::Position>(&mut disk).unwrap();
        assert_eq!(
            (names(&mut disk), files_listed(&mut disk)),
            (vec!["game".into(), "Game".into()], vec![name.into()])
        );
        assert_eq!(whole(&load(&mut disk, 1).unwrap()), whole(&game(4, 9)));
        let entry = list(&mut disk)[1];
        files::delete::<Position>(&mut disk, entry.slot, entry.stamp).unwrap();
        assert!(disk.files.keys().eq([FIRST]), "{name}");
    }
}

#[test]
fn only_this_games_saves_are_listed_among_many_files() {
    let bytes = saved_bytes(&mut game(1, 5));
    let mut disk = disk_with("BROKEN.GAM", &bytes[..40]);
    disk.files.extend((0..40).map(|number| (format!("FLIP{number:02}.GAM"), forged(&bytes, &[(5, 2)]))));
    let names = ["ZED.GAM", "TWOEAT00.GAM", "TWOEAT00.BAK", "TWOEAT00.BAD", "TWOEAT03.NEW"];
    disk.files.extend(names.map(|name| (name.into(), bytes.clone())));
    disk.files.insert("NOTES.GAM".into(), b"Not a save".into());
    assert_eq!(files_listed(&mut disk), ["ZED.GAM", "BROKEN.GAM"]);
    assert_eq!(load(&mut disk, 1).err(), Some(Fault::Damaged));
}

#[test]
fn a_file_that_has_come_since_the_listing_is_not_taken_for_the_one_listed() {
    let mut disk = disk_with("ANN.GAM", &saved_bytes(&mut game(1, 5)));
    let entry = list(&mut disk)[0];
    disk.files.insert("BOB.GAM".into(), saved_bytes(&mut game(2, 5)));
    assert_eq!(
        (files::delete::<Position>(&mut disk, entry.slot, entry.stamp), disk.files.len()),
        (Err(Fault::Changed), 2)
    );
}

#[test]
fn the_leftovers_of_another_game_go_once_it_has_been_played() {
    let mut disk = disk_with("FLIP01.NEW", b"BGS");
    disk.files.insert("FLIP.CFG".into(), b"BGP".into());
    files::tidy_for::<Position>(&mut disk).unwrap();
    assert!(disk.files.keys().eq(["FLIP.CFG"]));
}

//! Saves, on a disk that fails.

#[path = "../common/mod.rs"]
mod common;
mod released;
mod renamed;
mod storage;

use boardgame::files::{self, Entry, Fault, Storage, Time, crc};
use boardgame::{Controller, Event, FirstMove, Game, Level, Move, Name, Opponent, Random, Side};
use common::{FakeDisk, Mishap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use storage::{close, start};
use twoeat_core::{Position, Rules, parse_move};

type Table = Controller<Position>;

const TIME: Time = [6, 8, 24, 23, 59];
const FIRST: &str = "TWOEAT01.GAM";
const MISHAPS: [Mishap; 4] =
    [Mishap::Cut, Mishap::Fails(Fault::Drive), Mishap::Fails(Fault::NotReady), Mishap::Fails(Fault::Denied)];

fn play(table: &mut Table, step: Move) {
    table.handle(Event::Press(step.from));
    table.handle(Event::Press(step.to));
}

/// Two players' random game of at most `plies`.
fn game(seed: u16, plies: usize) -> Table {
    let (mut table, mut random) = (Table::new(seed), Random::new(seed));
    table.handle(Event::SetOpponent(Opponent::Human));
    table.handle(Event::SetFirstMove(FirstMove::ALL[usize::from(seed % 3)]));
    table.handle(Event::NewGame([Rules::Normal, Rules::Challenge][usize::from(seed % 2)]));
    for _ in 0..plies {
        let moves: Vec<_> = table.record().legal_moves().collect();
        if !moves.is_empty() {
            play(&mut table, moves[usize::from(random.below(moves.len() as u16))]);
        }
    }
    table
}

fn whole(table: &Table) -> (Position, Vec<Move>, Position, usize, Option<Side>, Level) {
    let record = table.record();
    (
        *record.start(),
        record.moves().to_vec(),
        *record.position(),
        record.played().len(),
        table.computer(),
        table.level(),
    )
}

fn save(disk: &mut FakeDisk, table: &mut Table, name: &str) -> Result<(), Fault> {
    let name = Name::new(name.as_bytes());
    let place = files::place_for::<Position>(disk, Some(&name))?;
    files::save(disk, place, table, &name, &TIME)
}

fn list(disk: &mut FakeDisk) -> Vec<Entry> {
    let mut entries = Vec::new();
    files::list::<Position>(disk, &mut |entry| entries.push(*entry)).unwrap();
    entries
}

fn names(disk: &mut FakeDisk) -> Vec<String> {
    list(disk).iter().map(|entry| String::from_utf8_lossy(entry.name.as_bytes()).into()).collect()
}

/// Loads a line of the list over another game, which has to survive a failure.
fn load(disk: &mut FakeDisk, line: usize) -> Result<Table, Fault> {
    let (entry, mut table) = (list(disk)[line], game(99, 3));
    let loaded = files::load(disk, entry.slot, Some(entry.stamp), &mut table);
    assert!(loaded.is_ok() || whole(&table) == whole(&game(99, 3)));
    loaded.map(|()| table)
}

fn disk_with(name: &str, bytes: &[u8]) -> FakeDisk {
    FakeDisk { files: [(name.into(), bytes.into())].into(), ..FakeDisk::default() }
}

fn saved_bytes(table: &mut Table) -> Vec<u8> {
    let mut disk = FakeDisk::default();
    save(&mut disk, table, "Game").unwrap();
    disk.files[FIRST].clone()
}

/// `bytes` with some of them changed, and the right checksum.
fn forged(bytes: &[u8], changes: &[(usize, u8)]) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 2].to_vec();
    changes.iter().for_each(|&(offset, byte)| bytes[offset] = byte);
    [&bytes[..], &crc(&bytes).to_le_bytes()].concat()
}

#[test]
fn a_save_has_the_documented_bytes() {
    let mut table = Table::new(1);
    play(&mut table, parse_move("b1-b2").unwrap());
    let cells = [2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
    let setup = [0, 0, 1, 0, 1, 4, 0, 0, 4, 1, 0, 1, 0];
    let expected =
        [&b"BGS\x1A\x01\x01\x50\x00Game"[..], &[0; 28], &TIME, &setup, &cells, &[13, 9, 0, 0, 0, 0]].concat();
    assert_eq!(saved_bytes(&mut table), forged(&expected, &[]));
}

#[test]
fn each_line_of_the_list_is_its_own_save() {
    let mut disk = FakeDisk::default();
    for (seed, name) in [(1, "Zebra"), (2, "Mouse"), (3, "Ant")] {
        save(&mut disk, &mut game(seed, 9), name).unwrap();
    }
    let mouse = list(&mut disk)[1];
    files::delete::<Position>(&mut disk, mouse.slot, mouse.stamp).unwrap();
    assert_eq!(names(&mut disk), ["Zebra", "Ant"]);
    assert_eq!(whole(&load(&mut disk, 1).unwrap()), whole(&game(3, 9)));
    let place = files::place_for::<Position>(&mut disk, Some(&Name::new(b" zEBRA "))).unwrap();
    assert_eq!(place.1, Some(list(&mut disk)[0].stamp), "the caller learns that it has to ask");
}

#[test]
fn a_name_is_only_text() {
    let mut disk = FakeDisk::default();
    for name in ["..\\..\\COMMAND.COM", "CON", "a:*.*", "tab\there", &"x".repeat(99)] {
        save(&mut disk, &mut game(1, 2), name).unwrap();
    }
    assert_eq!(names(&mut disk), ["..\\..\\COMMAND.COM", "CON", "a:*.*", "tab here", &"x".repeat(31)]);
    assert!(disk.files.keys().eq(&(1..=5).map(|number| format!("TWOEAT0{number}.GAM")).collect::<Vec<_>>()));
}

#[test]
fn the_hundredth_save_is_refused_with_its_reason() {
    let mut disk = FakeDisk::default();
    (1..=99).for_each(|number| save(&mut disk, &mut game(1, 2), &number.to_string()).unwrap());
    assert_eq!(save(&mut disk, &mut game(1, 2), "100"), Err(Fault::NoFreeSlot));
    assert_eq!((save(&mut disk, &mut game(1, 3), "99"), list(&mut disk).len()), (Ok(()), 99));
}

/// Replaces the only save, or makes the first, with a mishap at each call in turn. `depth` more saves follow on each
/// disk that this leaves.
fn save_through_every_mishap(disk: &FakeDisk, depth: u16) {
    let content = |disk: &mut FakeDisk| (0..list(disk).len()).map(|line| whole(&load(disk, line).unwrap())).collect();
    let (old, new): (Vec<_>, _) = (content(&mut disk.clone()), vec![whole(&game(depth, 12))]);
    for mishap in &MISHAPS[..if depth == 0 { 4 } else { 2 }] {
        for call in 0.. {
            let (mut disk, mut table) = (disk.with(call, *mishap), game(depth, 12));
            let saved = save(&mut disk, &mut table, "Game");
            let struck = disk.recover();
            let now: Vec<_> = content(&mut disk);
            // A save that could not be read just then is not replaced, and the new one goes beside it.
            let beside = now.len() > 1 && now[..old.len()] == old;
            assert!(now == old && saved.is_err() || now.ends_with(&new) && (beside || now.len() == old.len().max(1)));
            assert_eq!(table.is_at_stake(), saved.is_err());
            if depth > 0 && !beside {
                save_through_every_mishap(&disk, depth - 1);
            }
            if !struck {
                assert_eq!((saved, disk.files.len()), (Ok(()), 1), "{:?}", disk.files.keys());
                break;
            }
        }
    }
}

#[test]
fn after_a_mishap_at_any_call_the_old_save_or_the_new_one_opens() {
    save_through_every_mishap(&FakeDisk::default(), 1);
    save_through_every_mishap(&disk_with(FIRST, &saved_bytes(&mut game(7, 5))), 2);
}

#[test]
fn a_failed_delete_is_reported_and_brings_back_nothing_older() {
    let mut both = disk_with(FIRST, &saved_bytes(&mut game(1, 5)));
    both.files.insert("TWOEAT01.OLD".into(), saved_bytes(&mut game(2, 5)));
    let entry = list(&mut both)[0];
    for (call, mishap) in (0..6).flat_map(|call| MISHAPS.map(|mishap| (call, mishap))) {
        let mut disk = both.with(call, mishap);
        let deleted = files::delete::<Position>(&mut disk, entry.slot, entry.stamp);
        let struck = disk.recover();
        let left = list(&mut disk);
        assert!(deleted.is_ok() || struck);
        // After a cut nobody sees the error.
        assert!(
            left == if deleted.is_ok() { vec![] } else { vec![entry] }
                || matches!(mishap, Mishap::Cut) && left.is_empty()
        );
    }
}

#[test]
fn a_full_or_protected_disk_is_named_and_left_as_it_was() {
    let bytes = saved_bytes(&mut game(1, 5));
    let sound = disk_with(FIRST, &bytes);
    let full = (0..bytes.len())
        .map(|room| (FakeDisk { capacity: Some(bytes.len() + room), ..sound.clone() }, Fault::DiskFull));
    for (mut disk, fault) in full.chain([(FakeDisk { write_protected: true, ..sound.clone() }, Fault::WriteProtected)])
    {
        for name in ["Game", "Another"] {
            assert_eq!((save(&mut disk, &mut game(2, 5), name), &disk.files), (Err(fault), &sound.files));
        }
    }
}

#[test]
fn any_damage_shows_in_the_list_and_keeps_its_slot() {
    let bytes = saved_bytes(&mut game(1, 9));
    let flipped = (0..bytes.len() * 8).map(|bit| {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for damaged in flipped.chain((0..bytes.len()).map(|length| bytes[..length].to_vec())) {
        let mut disk = disk_with(FIRST, &damaged);
        assert_eq!((list(&mut disk)[0].fault, load(&mut disk, 0).err()), (Some(Fault::Damaged), Some(Fault::Damaged)));
        save(&mut disk, &mut game(1, 1), "Game").unwrap();
        assert_eq!(disk.files[FIRST], damaged);
    }
    assert!(load(&mut disk_with(FIRST, &[&bytes[..], &[0x1A; 50]].concat()), 0).is_ok(), "padding is no damage");
}

#[test]
fn a_newer_or_impossible_save_is_named() {
    let bytes = saved_bytes(&mut game(0, 9));
    let fault = |changes: &[(usize, u8)]| load(&mut disk_with(FIRST, &forged(&bytes, changes)), 0).err();
    assert_eq!(
        [fault(&[]), fault(&[(4, 2)]), fault(&[(4, 2), (7, 99)])],
        [None, Some(Fault::Newer), Some(Fault::Newer)]
    );
    assert_eq!(fault(&[(5, 2)]), Some(Fault::Damaged), "another game's");
    // The rules, opponent, level, side, size, plies and count; a fifth piece, a strange one, and a leap.
    for change in [(45, 2), (46, 2), (47, 4), (52, 2), (53, 8), (54, 10), (56, 10), (63, 1), (63, 3), (75, 0)] {
        assert_eq!(fault(&[change]), Some(Fault::Impossible), "{change:?}");
    }
    // A linked game is not rated and has the usual first position, and there are three endings.
    let (linked, ending) = (bytes.len() - 4, bytes.len() - 3);
    assert_eq!(fault(&[(50, 0), (linked, 1), (ending, 3)]), None);
    for changes in [&[(50, 1), (linked, 1)][..], &[(50, 0), (linked, 2)], &[(ending, 4)]] {
        assert_eq!(fault(changes), Some(Fault::Impossible), "{changes:?}");
    }
    let handicap = |linked| fault(&[(50, 0), (54, 0), (56, 0), (58, 0), (74, linked), (75, 0)]);
    assert_eq!([handicap(0), handicap(1)], [None, Some(Fault::Impossible)]);
}

/// A save as Xia Yuanyuan's program writes it. `fields` are the side to move, the two counts, the opener, the first
/// move setting, two players, the background and the winner.
fn original(rules: u16, board: &str, fields: [u16; 8], name: &str) -> Vec<u8> {
    let cells = board.chars().filter_map(|point| ".wb".find(point).map(|cell| cell as u16));
    let words = [1, rules].into_iter().chain(cells).chain(fields).flat_map(u16::to_le_bytes);
    let mut bytes: Vec<u8> = b"TEO1".iter().copied().chain(words).chain(name.bytes()).chain([0]).collect();
    bytes.resize(92, 0xCC);
    bytes
}

#[test]
fn the_originals_saves_load_and_are_never_changed() {
    let mut disk = FakeDisk::default();
    for (name, bytes) in [
        ("SAVE01.SAV", original(0, "bbb./..b./.w../w..w", [1, 3, 4, 1, 0, 0, 0, 0], "Normal")),
        ("SAVE02.SAV", original(1, "..bb/bb../www./...w", [2, 4, 4, 1, 1, 1, 2, 0], "Challenge")),
        ("SAVE20.SAV", original(0, ".b.b/.bb./..../w...", [2, 1, 4, 1, 0, 0, 0, 2], "Finished")),
    ] {
        disk.files.insert(name.into(), bytes);
    }
    let before = disk.files.clone();
    assert_eq!(names(&mut disk), ["Normal", "Challenge", "Finished"]);
    let [normal, challenge, finished] = [0, 1, 2].map(|line| load(&mut disk, line).unwrap());
    assert_eq!(Position::parse("bbb./..b./.w../w..w w", Rules::Normal).as_ref(), Ok(normal.record().position()));
    assert_eq!(Position::parse("..bb/bb../www./...w b", Rules::Challenge).as_ref(), Ok(challenge.record().position()));
    assert_eq!((normal.computer(), challenge.computer()), (Some(Side::Black), None));
    assert_eq!(challenge.settings(), game(99, 3).settings(), "the player's settings stay");
    assert_eq!(finished.record().result().unwrap().winner, Some(Side::Black));

    let entry = list(&mut disk)[0];
    assert_eq!(files::delete::<Position>(&mut disk, entry.slot, entry.stamp), Err(Fault::Foreign));
    save(&mut disk, &mut game(1, 1), "Normal").unwrap();
    disk.files.remove(FIRST).unwrap();
    assert_eq!(disk.files, before);
}

#[test]
fn an_original_save_is_checked_too() {
    let open = |board, fields| load(&mut disk_with("SAVE01.SAV", &original(0, board, fields, "")), 0);
    assert_eq!(open("bbb./..b./.w../w..w", [2, 3, 4, 1, 0, 0, 0, 0]).unwrap().computer(), Some(Side::Black));
    let blocked = open("wwb./bb../..../....", [2, 2, 3, 1, 0, 0, 0, 2]).unwrap();
    assert_eq!(blocked.record().result().unwrap().winner, Some(Side::Black));
    for field in 0..8 {
        let mut fields = [1, 3, 4, 1, 0, 0, 0, 0];
        for wrong in [5, fields[field] + 256] {
            fields[field] = wrong;
            assert_eq!(open("bbb./..b./.w../w..w", fields).err(), Some(Fault::Impossible), "{fields:?}");
        }
    }
    assert_eq!(load(&mut disk_with("SAVE01.SAV", b"TEO1"), 0).err(), Some(Fault::Damaged));
}

#[test]
fn a_save_that_another_instance_has_replaced_is_left_alone() {
    let mut disk = FakeDisk::default();
    let free = files::place_for::<Position>(&mut disk, None).unwrap();
    save(&mut disk, &mut game(1, 4), "Theirs").unwrap();
    let (stale, mut table) = (list(&mut disk)[0], game(3, 4));
    save(&mut disk, &mut game(2, 4), "Theirs").unwrap();
    for place in [free, (stale.slot, Some(stale.stamp))] {
        assert_eq!(files::save(&mut disk, place, &mut table, &stale.name, &TIME), Err(Fault::Changed));
    }
    assert_eq!(files::delete::<Position>(&mut disk, stale.slot, stale.stamp), Err(Fault::Changed));
    assert_eq!(files::load(&mut disk, stale.slot, Some(stale.stamp), &mut table), Err(Fault::Changed));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 256, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_loaded_game_undoes_and_redoes_like_the_saved_one(seed: u16, plies in 0..400usize, undone in 0..60) {
        let mut table = game(seed, plies);
        (0..undone).for_each(|_| _ = table.handle(Event::Undo));
        let mut loaded = load(&mut disk_with(FIRST, &saved_bytes(&mut table)), 0).unwrap();
        for event in [Event::Undo, Event::Redo] {
            for _ in 0..=plies {
                prop_assert_eq!((whole(&loaded), loaded.record().result()), (whole(&table), table.record().result()));
                table.handle(event);
                loaded.handle(event);
            }
        }
    }

    #[test]
    fn whatever_a_whole_file_holds_the_game_goes_on(changes in prop::collection::vec((4..74usize, 0..5u8), 1..4)) {
        let mut disk = FakeDisk::default();
        let mut run = start(&mut disk, true);
        run.1 = game(4, 6);
        close(&mut disk, &mut run).unwrap();
        for bytes in disk.files.values_mut() {
            *bytes = forged(bytes, &changes.iter().map(|&(at, byte)| (at % (bytes.len() - 2), byte)).collect::<Vec<_>>());
        }
        let (mut storage, mut table) = (Storage::default(), Table::new(1));
        _ = (storage.read_settings(&mut disk, &mut table), storage.resume(&mut disk, &mut table));
        while table.is_thinking() {
            table.handle(Event::Think);
        }
        prop_assert!(table.settings().skin < boardgame::Settings::SKINS && table.record().position().count(Side::White) <= 4);
        prop_assert!(table.record().result().is_some() || table.computer() != Some(table.record().position().to_move()));
    }
}

#[test]
fn a_save_that_cannot_be_read_is_never_taken_for_a_free_place() {
    let sound = disk_with(FIRST, &saved_bytes(&mut game(1, 5)));
    for (fault, outage) in
        [Fault::NotReady, Fault::Drive, Fault::Denied].into_iter().flat_map(|f| (1..6).map(move |n| (f, n)))
    {
        for call in 0..4 {
            let mut disk = sound.with(call, Mishap::Outage(fault, outage));
            _ = save(&mut disk, &mut game(2, 5), "Another");
            assert_eq!(disk.files[FIRST], sound.files[FIRST], "{fault:?} for {outage} calls after {call}");
        }
    }
}

#[test]
fn a_disk_that_is_taken_out_ends_the_list_and_a_bad_sector_can_be_deleted() {
    let sound = disk_with(FIRST, &saved_bytes(&mut game(1, 5)));
    let listed = files::list::<Position>(&mut sound.with(1, Mishap::Fails(Fault::NotReady)), &mut |_| panic!());
    assert_eq!(listed, Err(Fault::NotReady));

    let entry = list(&mut sound.with(1, Mishap::Fails(Fault::Drive)))[0];
    let delete = |mut disk: FakeDisk| (files::delete::<Position>(&mut disk, entry.slot, entry.stamp), disk.files.len());
    assert_eq!(delete(sound.clone()), (Err(Fault::Changed), 1), "it can be read after all");
    assert_eq!(delete(sound.with(0, Mishap::Fails(Fault::NotReady))), (Err(Fault::NotReady), 1));
    assert_eq!(delete(sound.with(0, Mishap::Fails(Fault::Drive))), (Ok(()), 0));
}

#[test]
fn a_loaded_game_has_its_own_level_and_opponent_until_the_next_game() {
    let (mut disk, mut table) = (FakeDisk::default(), game(1, 4));
    table.handle(Event::SetLevel(Level::Easy));
    save(&mut disk, &mut table, "Easy").unwrap();

    let (entry, mut table) = (list(&mut disk)[0], Table::new(1));
    table.handle(Event::SetLevel(Level::Hard));
    let settings = *table.settings();
    files::load(&mut disk, entry.slot, None, &mut table).unwrap();
    assert_eq!((table.level(), table.computer(), table.settings()), (Level::Easy, None, &settings));
    let ticks = [Event::SetLevel(Level::Easy), Event::SetLevel(Level::Hard), Event::SetOpponent(Opponent::Human)];
    assert_eq!(ticks.map(|event| table.is_in_force(event)), [true, false, true], "ticks follow the loaded game");
    table.handle(Event::NewGame(Rules::Normal));
    assert_eq!((table.level(), table.computer()), (Level::Hard, Some(Side::Black)));

    files::load(&mut disk, entry.slot, None, &mut table).unwrap();
    table.handle(Event::SetLevel(Level::Hard));
    assert_eq!(table.level(), Level::Hard, "choosing the standing level again applies it to this game");
}

#[test]
fn different_saves_have_different_stamps() {
    let stamp = |number: u16| {
        let mut disk = FakeDisk::default();
        save(&mut disk, &mut game(1, 2), &number.to_string()).unwrap();
        list(&mut disk)[0].stamp
    };
    // Chance alone makes about 8 pairs alike.
    assert!((0..1000).map(stamp).collect::<std::collections::BTreeSet<_>>().len() > 980);
}

#[test]
fn tidying_removes_the_leftovers_of_every_game_and_nothing_else() {
    let kept = ["FLIP.CFG", "FLIP01.OLD", "GOMOKU.OLD", "TWOEAT01.GAM"];
    let leftovers = ["FLIP.OLD", "GOMOKU07.NEW", "TWOEAT01.OLD"];
    let mut disk = FakeDisk::default();
    disk.files.extend(kept.iter().chain(&leftovers).map(|&name| (name.into(), format!("BG {name}").into())));
    disk.files.extend([("NOTES.NEW".into(), b"The player's".into()), ("TWOEAT02.NEW".into(), vec![])]);
    files::tidy(&mut disk).unwrap();
    assert!(disk.files.remove("NOTES.NEW").is_some());
    assert_eq!(disk.files.keys().collect::<Vec<_>>(), kept);
}

#[test]
fn tidying_gives_a_file_with_two_names_clusters_of_its_own() {
    let bytes = saved_bytes(&mut game(1, 5));
    for (twin, other) in [("TWOEAT01.NEW", "TWOEAT01.OLD"), ("TWOEAT01.OLD", "TWOEAT01.NEW")] {
        let mut disk = disk_with(FIRST, &bytes);
        disk.files.extend([(twin.into(), bytes.clone()), (other.into(), saved_bytes(&mut game(2, 5)))]);
        // The mark follows the clusters through any renaming, until they are freed.
        disk.bad_sector = Some(FIRST.into());
        files::tidy(&mut disk).unwrap();
        assert_eq!((disk.files, disk.bad_sector), (disk_with(FIRST, &bytes).files, None));
    }
}

#[test]
fn a_save_that_dos_2_had_begun_to_rename_is_whole() {
    let (new, old) = (saved_bytes(&mut game(1, 5)), saved_bytes(&mut game(2, 5)));
    for replaced in [None, Some(("TWOEAT01.OLD".into(), old.clone()))] {
        let mut disk = disk_with(FIRST, b"");
        disk.files.extend(replaced.into_iter().chain([("TWOEAT01.NEW".into(), new.clone())]));
        assert_eq!(whole(&load(&mut disk, 0).unwrap()), whole(&game(1, 5)));
        files::tidy(&mut disk).unwrap();
        assert!(disk.files.len() == 1 && [&new, &old].contains(&&disk.files[FIRST]));
    }
}

//! What one run hands to the next: settings, statistics and the game in progress.

use super::*;
use boardgame::{Effects, Settings, Switch, Worth};

const PROFILE: &str = "TWOEAT.CFG";
const KEPT: &str = "TWOEAT00.GAM";

pub fn start(disk: &mut FakeDisk, first: bool) -> (Storage, Table) {
    let (mut storage, mut table) = (Storage::default(), Table::new(1));
    storage.read_settings(disk, &mut table).unwrap();
    if first {
        storage.resume(disk, &mut table).unwrap();
    }
    (storage, table)
}

pub fn count_helped(storage: &mut Storage, level: Level, result: Worth) {
    let mut effects = Effects::default();
    (effects.result, effects.helped) = (Some((level, result)), true);
    storage.note(&Table::new(1), &effects);
}

pub fn close(disk: &mut FakeDisk, (storage, table): &mut (Storage, Table)) -> Result<(), Fault> {
    storage.write_game(disk, table, &Name::new(b"Unfinished"), &TIME)?;
    storage.store_profile::<Position>(disk, table.settings())
}

#[test]
fn the_next_start_has_the_settings_the_results_and_the_game_despite_any_mishap() {
    for (call, mishap) in (0..24).flat_map(|call| MISHAPS.map(|mishap| (call, mishap))) {
        let mut disk = FakeDisk::default();
        let mut run = start(&mut disk, true);
        close(&mut disk, &mut run).unwrap();
        assert!(disk.files.is_empty(), "nothing had changed");
        for event in [Event::SetLevel(Level::Hard), Event::SetSkin(2), Event::Toggle(Switch::Sound)] {
            run.1.handle(event);
        }
        run.1.set_name(b"Yuanyuan");
        if call % 2 == 1 {
            run.1.set_added_skin(&boardgame::AddedSkin(std::array::from_fn(|index| 0x1111 * (index as u16 % 9))));
        }
        play(&mut run.1, parse_move("a1-a2").unwrap());
        run.0.count(Level::Hard, Worth::Drawing);

        let mut disk = disk.with(call, mishap);
        let closed = close(&mut disk, &mut run);
        assert!(disk.recover() || closed.is_ok());
        start(&mut disk, true);
        close(&mut disk, &mut run).unwrap();
        let (storage, table) = start(&mut disk, true);
        assert_eq!((whole(&table), table.settings()), (whole(&run.1), run.1.settings()));
        assert!(table.is_at_stake() && table.is_thinking() && list(&mut disk).is_empty());
        assert_eq!(storage.statistics::<Position>(&mut disk).counts(), &[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
    }
}

#[test]
fn two_instances_keep_both_games_and_all_results() {
    let mut disk = FakeDisk::default();
    let mut runs = [start(&mut disk, true), start(&mut disk, false)];
    runs[0].1.handle(Event::SetSkin(1));
    for (run, step) in runs.iter_mut().zip(["a1-a2", "d1-d2"]) {
        play(&mut run.1, parse_move(step).unwrap());
        run.0.count(Level::Easy, Worth::Winning);
        (0..2).for_each(|_| close(&mut disk, run).unwrap());
    }
    let (mut storage, table) = start(&mut disk, true);
    assert_eq!((whole(&table), table.settings().skin), (whole(&runs[0].1), 1));
    assert_eq!((whole(&load(&mut disk, 0).unwrap()), names(&mut disk)), (whole(&runs[1].1), vec!["Unfinished".into()]));
    assert_eq!(storage.statistics::<Position>(&mut disk).games(Level::Easy, Worth::Winning), 2);
    storage.reset_statistics::<Position>(&mut disk, table.settings()).unwrap();
    assert_eq!(runs[1].0.statistics::<Position>(&mut disk).counts(), &[0; 12]);
}

#[test]
fn newer_settings_and_games_are_not_written_over() {
    let mut disk = FakeDisk::default();
    let mut run = start(&mut disk, true);
    run.1.handle(Event::SetLevel(Level::Easy));
    close(&mut disk, &mut run).unwrap();
    disk.files.values_mut().for_each(|bytes| *bytes = forged(bytes, &[(4, 2)]));
    let (before, mut run) = (disk.files.clone(), (Storage::default(), Table::new(1)));
    assert_eq!(
        [run.0.read_settings(&mut disk, &mut run.1), run.0.resume(&mut disk, &mut run.1)],
        [Err(Fault::Newer); 2]
    );
    run.1.handle(Event::SetLevel(Level::Hard));
    assert_eq!((close(&mut disk, &mut run), disk.files), (Err(Fault::Newer), before));
}

fn play_any(table: &mut Table) {
    let step = table.record().legal_moves().next().unwrap();
    play(table, step);
}

fn two_players(disk: &mut FakeDisk, first: bool) -> (Storage, Table) {
    let mut run = start(disk, first);
    run.1.handle(Event::SetOpponent(Opponent::Human));
    run
}

/// Plays a move and keeps it, with a power cut at each call in turn. `depth` more such runs follow each cut.
fn play_through_every_cut(disk: &FakeDisk, depth: u8) {
    for call in 0.. {
        let mut disk = disk.clone();
        let (mut storage, mut table) = two_players(&mut disk, true);
        let old = table.record().moves().to_vec();
        play_any(&mut table);
        let mut disk = disk.with(call, Mishap::Cut);
        let written = storage.write_game(&mut disk, &mut table, &Name::default(), &TIME);
        let struck = disk.recover();
        let now = start(&mut disk, true).1.record().moves().to_vec();
        assert!(now == table.record().moves() || now == old && written.is_err(), "a cut at call {call}");
        if depth > 0 {
            play_through_every_cut(&disk, depth - 1);
        }
        if !struck {
            break;
        }
    }
}

#[test]
fn power_cuts_one_after_another_lose_at_most_the_last_move() {
    play_through_every_cut(&FakeDisk::default(), 2);
}

#[test]
fn a_move_between_two_parts_is_kept_too() {
    let mut disk = FakeDisk::default();
    let (mut storage, mut table) = two_players(&mut disk, true);
    storage.store_profile::<Position>(&mut disk, table.settings()).unwrap();
    for (moves, more) in [(1, true), (1, true), (0, true), (0, false)] {
        (0..moves).for_each(|_| play_any(&mut table));
        assert!(storage.is_behind(&table));
        assert_eq!(storage.write_game_in_part(&mut disk, &table, &Name::default(), &TIME), Ok(more));
    }
    assert!(!storage.is_behind(&table));
    assert_eq!(disk.files[KEPT], disk.files["TWOEAT00.BAK"]);
    assert_eq!(start(&mut disk, true).1.record().moves().len(), 2);
}

#[test]
fn a_read_that_fails_at_any_call_costs_no_result_setting_or_game() {
    let mut sound = FakeDisk::default();
    let mut run = two_players(&mut sound, true);
    run.1.set_name(b"Ada");
    (0..5).for_each(|_| play_any(&mut run.1));
    run.0.count(Level::Easy, Worth::Winning);
    close(&mut sound, &mut run).unwrap();

    for (call, outage) in (0..16).flat_map(|call| (1..4).map(move |outage| (call, outage))) {
        let mut disk = sound.with(call, Mishap::Outage(Fault::Drive, outage));
        let mut run = (Storage::default(), Table::new(1));
        _ = run.0.read_settings(&mut disk, &mut run.1);
        let resumed = run.0.resume(&mut disk, &mut run.1);
        run.1.handle(Event::SetSkin(3));
        run.0.count(Level::Hard, Worth::Losing);
        play_any(&mut run.1);
        _ = close(&mut disk, &mut run);
        disk.recover();
        close(&mut disk, &mut run).unwrap();

        let (storage, table) = start(&mut disk, true);
        assert_eq!((table.settings().name.as_bytes(), table.settings().skin), (&b"Ada"[..], 3));
        assert_eq!(storage.statistics::<Position>(&mut disk).counts(), &[1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
        // The game that was played in its place is among the saves.
        let expected = if resumed.is_ok() { (6, 0) } else { (5, 1) };
        assert_eq!((table.record().moves().len(), list(&mut disk).len()), expected, "{outage} calls after {call}");
    }
}

#[test]
fn unreadable_results_are_an_error_and_not_zeros() {
    let mut disk = FakeDisk::default().with(0, Mishap::Fails(Fault::NotReady));
    assert_eq!(Storage::default().read_statistics::<Position>(&mut disk), Err(Fault::NotReady));
}

#[test]
fn damaged_files_are_set_aside_before_new_ones_take_their_names() {
    let mut disk = disk_with(PROFILE, b"settings");
    disk.files.insert(KEPT.into(), b"game".into());
    let mut run = (Storage::default(), Table::new(1));
    assert_eq!(
        [run.0.read_settings(&mut disk, &mut run.1), run.0.resume(&mut disk, &mut run.1)],
        [Err(Fault::Damaged); 2]
    );
    run.1.handle(Event::SetLevel(Level::Hard));
    close(&mut disk, &mut run).unwrap();
    assert_eq!([&disk.files["TWOEAT.BAD"], &disk.files["TWOEAT00.BAD"]], [&b"settings"[..], b"game"]);
    assert_eq!(start(&mut disk, true).1.level(), Level::Hard);
}

#[test]
fn each_instance_stores_only_the_settings_that_it_has_changed() {
    let changes: [fn(&mut Table); 8] = [
        |table| _ = table.handle(Event::SetOpponent(Opponent::Human)),
        |table| _ = table.handle(Event::SetFirstMove(FirstMove::Opponent)),
        |table| _ = table.handle(Event::SetLevel(Level::Hard)),
        |table| _ = table.handle(Event::SetSkin(4)),
        |table| _ = table.handle(Event::Toggle(Switch::Slide)),
        |table| _ = table.handle(Event::Toggle(Switch::Sound)),
        |table| _ = table.handle(Event::Toggle(Switch::Verdict)),
        |table| table.set_name(b"Ada"),
    ];
    for pair in changes.iter().flat_map(|first| changes.iter().map(move |second| [first, second])) {
        let (mut disk, mut both) = (FakeDisk::default(), Table::new(1));
        let mut runs = [start(&mut disk, true), start(&mut disk, false)];
        for (run, change) in runs.iter_mut().zip(pair) {
            change(&mut run.1);
            close(&mut disk, run).unwrap();
        }
        pair[0](&mut both);
        if runs[0].1.settings() != runs[1].1.settings() {
            pair[1](&mut both);
        }
        let table = start(&mut disk, true).1;
        assert_eq!((table.settings(), table.level()), (both.settings(), both.level()));
    }
}

#[test]
fn loading_a_save_leaves_the_stored_settings_alone() {
    let mut disk = disk_with(FIRST, &saved_bytes(&mut game(1, 4)));
    let mut run = start(&mut disk, true);
    run.1.handle(Event::SetLevel(Level::Perfect));
    let slot = list(&mut disk)[0].slot;
    files::load(&mut disk, slot, None, &mut run.1).unwrap();
    close(&mut disk, &mut run).unwrap();
    let table = start(&mut disk, true).1;
    assert_eq!((table.settings().level, table.settings().opponent), (Level::Perfect, Settings::default().opponent));
    assert_eq!(whole(&table), whole(&game(1, 4)));
}

#[test]
fn a_game_stays_saved_across_a_restart_until_its_save_is_gone() {
    let mut disk = FakeDisk::default();
    let mut run = two_players(&mut disk, true);
    play_any(&mut run.1);
    close(&mut disk, &mut run).unwrap();
    save(&mut disk, &mut run.1, "Game").unwrap();
    close(&mut disk, &mut run).unwrap();
    let is_at_stake = |disk: &mut FakeDisk, mishap: Option<Mishap>| {
        let (mut storage, mut table) = start(disk, true);
        storage.check_saves(&mut mishap.map_or(disk.clone(), |mishap| disk.with(0, mishap)), &mut table);
        table.is_at_stake()
    };
    assert!(!is_at_stake(&mut disk, None));
    assert!(!is_at_stake(&mut disk, Some(Mishap::Fails(Fault::NotReady))));
    assert!(is_at_stake(&mut disk, Some(Mishap::Fails(Fault::Drive))), "unreadable");
    save(&mut disk, &mut game(2, 4), "Game").unwrap();
    assert!(is_at_stake(&mut disk, None), "replaced");
    disk.files.remove(FIRST);
    assert!(is_at_stake(&mut disk, None), "deleted");
}

#[test]
fn a_second_instance_keeps_one_save_while_its_game_is_at_stake() {
    let mut disk = FakeDisk::default();
    let mut run = two_players(&mut disk, false);
    let mut keep_a_move = |disk: &mut FakeDisk| {
        play_any(&mut run.1);
        close(disk, &mut run).unwrap();
        assert_eq!(whole(&load(disk, names(&mut disk.clone()).len() - 1).unwrap()), whole(&run.1));
    };
    (0..3).for_each(|_| keep_a_move(&mut disk));
    assert_eq!(names(&mut disk), ["Unfinished"]);

    save(&mut disk, &mut game(2, 4), "UNFINISHED").unwrap();
    keep_a_move(&mut disk);
    assert_eq!(names(&mut disk), ["UNFINISHED", "Unfinished"], "the player has replaced it");

    disk.files.remove("TWOEAT02.GAM");
    run.0.check_saves(&mut disk, &mut run.1);
    close(&mut disk, &mut run).unwrap();
    assert_eq!(names(&mut disk), ["UNFINISHED", "Unfinished"], "it is written again once it is missed");

    save(&mut disk, &mut run.1, "Mine").unwrap();
    close(&mut disk, &mut run).unwrap();
    assert_eq!(names(&mut disk), ["UNFINISHED", "Mine"]);
}

#[test]
fn help_outlasts_a_restart_and_its_wins_are_counted_apart() {
    let mut disk = FakeDisk::default();
    let mut run = start(&mut disk, true);
    close(&mut disk, &mut run).unwrap();
    run.1.handle(Event::Hint);
    for result in [Worth::Winning, Worth::Winning, Worth::Drawing, Worth::Losing] {
        count_helped(&mut run.0, Level::Hard, result);
    }
    run.0.count(Level::Hard, Worth::Winning);
    close(&mut disk, &mut run).unwrap();

    let (storage, mut table) = start(&mut disk, true);
    let statistics = storage.statistics::<Position>(&mut disk);
    assert_eq!((&statistics.counts()[6..9], statistics.helped_wins(Level::Hard)), (&[1, 1, 1][..], 2));
    assert_eq!(statistics.win_percentage(Level::Hard), Some(20));
    let step = parse_move("a1-a2").unwrap();
    table.handle(Event::Press(step.from));
    assert!(table.handle(Event::Press(step.to)).helped);
}

#[test]
fn a_copy_that_cannot_be_written_makes_way() {
    for stuck in ["TWOEAT00.BAK", KEPT] {
        let mut disk = FakeDisk::default();
        let mut run = two_players(&mut disk, true);
        close(&mut disk, &mut run).unwrap();
        disk.bad_sector = Some(stuck.into());
        for moves in 1..3 {
            play_any(&mut run.1);
            close(&mut disk, &mut run).unwrap();
            assert_eq!(start(&mut disk, true).1.record().moves().len(), moves);
        }
    }
}

#[test]
fn another_players_floppy_is_recognised_by_its_game() {
    let [(mut ours, run), (mut theirs, _)] = [1, 2].map(|moves| {
        let mut disk = FakeDisk::default();
        let mut run = two_players(&mut disk, true);
        (0..moves).for_each(|_| play_any(&mut run.1));
        close(&mut disk, &mut run).unwrap();
        (disk, run)
    });
    // Writing over a longer game leaves its end behind.
    ours.files.get_mut(KEPT).unwrap().extend(b"stale");
    for storage in [run.0, start(&mut ours, true).0] {
        assert_eq!(
            [&mut ours, &mut theirs, &mut FakeDisk::default()].map(|disk| storage.check_disk::<Position>(disk)),
            [Ok(()), Err(Fault::OtherDisk), Err(Fault::OtherDisk)]
        );
    }
}

fn write_part(disk: &mut FakeDisk, (storage, table): &mut (Storage, Table)) -> Result<bool, Fault> {
    storage.write_game_in_part(disk, table, &Name::new(b"Unfinished"), &TIME)
}

#[test]
fn the_floppy_is_recognised_between_two_parts_and_after_any_mishap() {
    let mut theirs = FakeDisk::default();
    let mut other = (start(&mut theirs, true).0, game(5, 7));
    close(&mut theirs, &mut other).unwrap();
    for (call, mishap) in (0..20).flat_map(|call| MISHAPS.map(|mishap| (call, mishap))) {
        let mut ours = FakeDisk::default();
        let mut run = two_players(&mut ours, true);
        ours = ours.with(call, mishap);
        for _ in 0..2 {
            play_any(&mut run.1);
            while write_part(&mut ours, &mut run).inspect_err(|_| _ = ours.recover()) != Ok(false) {
                let mut sound = FakeDisk { mishap: None, ..ours.clone() };
                let checks = [&mut sound, &mut theirs].map(|disk| run.0.check_disk::<Position>(disk));
                assert_eq!(checks, [Ok(()), Err(Fault::OtherDisk)], "{mishap:?} at call {call}");
            }
        }
    }
}

#[test]
fn second_instances_that_write_their_parts_in_any_order_keep_both_games() {
    for order in 0..256 {
        let mut disk = FakeDisk::default();
        let mut runs = [1, 2].map(|seed| (start(&mut disk, false).0, game(seed, 3)));
        for turn in 0..8 {
            let written = write_part(&mut disk, &mut runs[order >> turn & 1]);
            assert!(matches!(written, Ok(_) | Err(Fault::Changed | Fault::Missing)), "{written:?}");
        }
        for run in &mut runs {
            close(&mut disk, run).or_else(|_| close(&mut disk, run)).unwrap();
        }
        let kept = [0, 1].map(|line| whole(&load(&mut disk, line).unwrap()));
        assert!(runs.iter().all(|run| kept.contains(&whole(&run.1))), "order {order}");
        assert!(disk.files.keys().eq([PROFILE, FIRST, "TWOEAT02.GAM"]), "order {order}");
    }
}

#[test]
fn a_save_that_the_player_loads_between_two_parts_is_left_alone() {
    let mut disk = FakeDisk::default();
    let mut run = two_players(&mut disk, false);
    play_any(&mut run.1);
    close(&mut disk, &mut run).unwrap();
    let (before, entry) = (disk.files.clone(), list(&mut disk)[0]);
    play_any(&mut run.1);
    (0..2).for_each(|_| assert_eq!(write_part(&mut disk, &mut run), Ok(true)));
    run.0.load(&mut disk, entry.slot, entry.stamp, &mut run.1).unwrap();
    close(&mut disk, &mut run).unwrap();
    assert_eq!(disk.files, before);
}

#[test]
fn settings_on_a_bad_sector_make_way_and_the_results_that_were_read_go_on() {
    for (goes_bad_in_play, wins) in [(true, 2), (false, 1)] {
        let mut disk = FakeDisk::default();
        let mut run = start(&mut disk, true);
        run.0.count(Level::Easy, Worth::Winning);
        close(&mut disk, &mut run).unwrap();
        let before = disk.files[PROFILE].clone();
        (disk.bad_sector, disk.bad_for_reading) = (Some(PROFILE.into()), true);
        if !goes_bad_in_play {
            run = (Storage::default(), Table::new(1));
            assert_eq!(run.0.read_settings(&mut disk, &mut run.1), Err(Fault::Drive));
        }
        run.1.handle(Event::SetSkin(3));
        run.0.count(Level::Easy, Worth::Winning);
        close(&mut disk, &mut run).unwrap();
        let (storage, table) = start(&mut disk, true);
        assert_eq!((storage.statistics::<Position>(&mut disk).counts()[0], table.settings().skin), (wins, 3));
        assert_eq!(disk.files["TWOEAT.BAD"], before);
    }
}

/// Takes an event, and then the computer's reply.
fn send((storage, table): &mut (Storage, Table), event: Event<Rules>) -> Effects {
    let effects = table.handle(event);
    storage.note(table, &effects);
    table.handle(Event::PauseOver);
    while table.is_thinking() {
        let effects = table.handle(Event::Think);
        storage.note(table, &effects);
    }
    effects
}

/// Returns whether the move counts as helped.
fn move_against_computer(run: &mut (Storage, Table)) -> bool {
    let step = run.1.record().legal_moves().next().unwrap();
    send(run, Event::Press(step.from));
    send(run, Event::Press(step.to)).helped
}

fn load_again(disk: &mut FakeDisk, run: &mut (Storage, Table), line: usize, restarts: bool) {
    if restarts {
        close(disk, run).unwrap();
        *run = start(disk, true);
    }
    let entry = list(disk)[line];
    run.0.load(disk, entry.slot, entry.stamp, &mut run.1).unwrap();
}

#[test]
fn loading_any_save_of_a_game_neither_forgets_a_later_hint_nor_counts_the_game_again() {
    for (line, restarts) in [(0, false), (0, true), (1, false), (1, true)] {
        let mut disk = FakeDisk::default();
        let mut run = start(&mut disk, true);
        for name in ["Early", "Late"] {
            move_against_computer(&mut run);
            save(&mut disk, &mut run.1, name).unwrap();
        }
        load_again(&mut disk, &mut run, line, restarts);
        assert!(!move_against_computer(&mut run));
        send(&mut run, Event::Hint);
        for _ in 0..2 {
            load_again(&mut disk, &mut run, line, restarts);
            assert!(move_against_computer(&mut run));
            while run.1.record().result().is_none() {
                move_against_computer(&mut run);
            }
            let statistics = run.0.statistics::<Position>(&mut disk);
            assert_eq!(statistics.counts().iter().sum::<u16>() + statistics.helped_wins(Level::Classic), 1);
        }

        send(&mut run, Event::NewGame(Rules::Normal));
        save(&mut disk, &mut run.1, "Another").unwrap();
        load_again(&mut disk, &mut run, 2, restarts);
        assert!(!move_against_computer(&mut run));
    }
}

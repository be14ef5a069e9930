//! A football league's table, which is sorted after each day's matches.

use core::cmp::Ordering;

use crate::{mix, next};

const TEAMS: u8 = 16;

#[derive(Clone, Copy, Default)]
struct Team {
    id: u8,
    won: u8,
    drawn: u8,
    lost: u8,
    scored: i16,
    conceded: i16,
}

impl Team {
    fn points(&self) -> u16 {
        3 * u16::from(self.won) + u16::from(self.drawn)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.points()
            .cmp(&other.points())
            .then_with(|| (self.scored - self.conceded).cmp(&(other.scored - other.conceded)))
            .then_with(|| self.scored.cmp(&other.scored))
    }
}

fn record(table: &mut [Team], id: u8, scored: i16, conceded: i16) {
    if let Some(team) = table.iter_mut().find(|team| team.id == id) {
        team.scored += scored;
        team.conceded += conceded;
        match scored.cmp(&conceded) {
            Ordering::Greater => team.won += 1,
            Ordering::Equal => team.drawn += 1,
            Ordering::Less => team.lost += 1,
        }
    }
}

/// Sorts by insertion, since few teams move far in a day.
fn rank(table: &mut [Team]) {
    for mut place in 1..table.len() {
        let team = table[place];
        while place > 0 && team.compare(&table[place - 1]).is_gt() {
            table[place] = table[place - 1];
            place -= 1;
        }
        table[place] = team;
    }
}

/// Plays some seasons, in which each team meets each other twice.
pub fn run(mut seed: u16) -> u16 {
    let (mut table, mut checksum) = ([Team::default(); TEAMS as usize], 0);
    for _ in 0..4 {
        for (id, team) in (0..).zip(&mut table) {
            *team = Team { id, ..Team::default() };
        }
        for day in 0..2 * (TEAMS - 1) {
            for pair in 0..TEAMS / 2 {
                let home = (day + pair) % (TEAMS - 1);
                let away = if pair == 0 { TEAMS - 1 } else { (day + TEAMS - 1 - pair) % (TEAMS - 1) };
                seed = next(seed);
                let (home_goals, away_goals) = ((seed % 5) as i16, (seed >> 14) as i16);
                record(&mut table, home, home_goals, away_goals);
                record(&mut table, away, away_goals, home_goals);
            }
            rank(&mut table);
            let leader = table[0].points();
            let chasing = table.iter().skip(1).take_while(|team| team.points() + 6 >= leader).count();
            let defeats = table.iter().rev().take(3).map(|team| u16::from(team.lost)).sum();
            checksum = mix(mix(checksum, chasing as u16), defeats);
        }
        checksum = table.iter().fold(checksum, |sum, team| mix(sum, team.id.into()));
    }
    checksum
}

//! Books meetings in the smallest room that is free, and forgets those that are over.

use crate::{mix, next};

const SEATS: [u8; 5] = [4, 6, 10, 12, 16];
const CAPACITY: usize = 32;

#[derive(Clone, Copy, Default)]
struct Meeting {
    start: u16,
    end: u16,
    people: u8,
    room: u8,
}

#[derive(Default)]
struct Diary {
    meetings: [Meeting; CAPACITY],
    count: usize,
}

impl Diary {
    fn booked(&self) -> &[Meeting] {
        &self.meetings[..self.count]
    }

    fn is_free(&self, room: u8, start: u16, end: u16) -> bool {
        !self.booked().iter().any(|other| other.room == room && other.start < end && start < other.end)
    }

    fn book(&mut self, start: u16, end: u16, people: u8) -> Option<u8> {
        let (room, _) = (0..).zip(SEATS).find(|&(room, seats)| seats >= people && self.is_free(room, start, end))?;
        *self.meetings.get_mut(self.count)? = Meeting { start, end, people, room };
        self.count += 1;
        Some(room)
    }

    fn forget_until(&mut self, now: u16) {
        let mut kept = 0;
        for index in 0..self.count {
            if self.meetings[index].end > now {
                self.meetings[kept] = self.meetings[index];
                kept += 1;
            }
        }
        self.count = kept;
    }

    fn empty_seats(&self, now: u16) -> u16 {
        let under_way = self.booked().iter().filter(|meeting| (meeting.start..meeting.end).contains(&now));
        under_way.map(|meeting| u16::from(SEATS[usize::from(meeting.room)] - meeting.people)).sum()
    }

    fn next_start(&self, now: u16) -> Option<u16> {
        self.booked().iter().map(|meeting| meeting.start).filter(|&start| start > now).min()
    }
}

/// Takes three requests in each half hour.
pub fn run(mut seed: u16) -> u16 {
    let (mut diary, mut checksum) = (Diary::default(), 0);
    for now in (0..6000).step_by(30) {
        diary.forget_until(now);
        for _ in 0..3 {
            seed = next(seed);
            let start = now + 15 * (seed % 32);
            let room = diary.book(start, start + 30 + 15 * (seed >> 14), 2 + (seed >> 5 & 15) as u8);
            checksum = mix(checksum, room.map_or(99, u16::from));
        }
        checksum = mix(checksum, diary.empty_seats(now));
        if let Some(start) = diary.next_start(now) {
            checksum = mix(checksum, start - now);
        }
    }
    checksum
}

//! Writes the time and the date as the user chose in the Control Panel, which keeps that in WIN.INI.

use core::ffi::CStr;

use win16::file::DateTime;
use win16::{Text, system};

type Stamp = Text<28>;

/// Such as `9:05 PM  11-20-1985`.
pub fn now() -> Stamp {
    let DateTime { year, month, day, hour, minute, .. } = DateTime::now();
    let setting = |key: &CStr, default: &CStr| system::profile_text::<4>(c"intl", key, default);
    let choice = |key: &CStr| system::profile_number(c"intl", key, 0);

    let mut stamp = Stamp::new();
    let has_24_hours = choice(c"iTime") != 0;
    push(&mut stamp, if has_24_hours { hour } else { (hour + 11) % 12 + 1 }.into(), choice(c"iLzero") != 0);
    push(stamp.push(&setting(c"sTime", c":")), minute.into(), true);
    if !has_24_hours {
        stamp.push(c" ").push(&if hour < 12 { setting(c"s1159", c"AM") } else { setting(c"s2359", c"PM") });
    }

    let (month, day) = (month.into(), day.into());
    let [first, second, third] = match choice(c"iDate") {
        1 => [day, month, year],
        2 => [year, month, day],
        _ => [month, day, year],
    };
    push(stamp.push(c"  "), first, false);
    for number in [second, third] {
        push(stamp.push(&setting(c"sDate", c"-")), number, true);
    }
    stamp
}

fn push(stamp: &mut Stamp, number: u16, has_two_digits: bool) {
    if has_two_digits && number < 10 {
        stamp.push_byte(b'0');
    }
    stamp.push_number(number);
}

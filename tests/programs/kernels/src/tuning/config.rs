//! Reads settings of the form `key = value`.

use crate::{mix, next};

const FILES: [&[u8]; 6] = [
    b"; The screen\nwidth = 640\nheight = 350\n\nsound = on\nspeed=9600\n",
    b"  speed =  1200 \n sound=off\n; Not the default\nheight = 200",
    b"width = 720\nheight = 348\ncolours = 2\n",
    b"sound = on\nwidth = 320\nspeed = 115200\n",
    b"height = 400\n\n\nwidth = 80\nsound\n",
    b"speed = 300\nwidth = 132\nheight = 43\nsound = loud\n",
];

#[derive(Default)]
struct Settings {
    width: u16,
    height: u16,
    speed: u16,
    sound: bool,
}

enum Fault {
    NoEquals = 1,
    UnknownKey,
    BadValue,
    TooLarge,
}

struct Error {
    line: u16,
    fault: Fault,
}

fn number(text: &[u8]) -> Result<u16, Fault> {
    if text.is_empty() {
        return Err(Fault::BadValue);
    }
    text.iter().try_fold(0u16, |value, &digit| {
        if !digit.is_ascii_digit() {
            return Err(Fault::BadValue);
        }
        value.checked_mul(10).and_then(|tens| tens.checked_add(u16::from(digit - b'0'))).ok_or(Fault::TooLarge)
    })
}

fn switch(text: &[u8]) -> Result<bool, Fault> {
    match text {
        b"on" => Ok(true),
        b"off" => Ok(false),
        _ => Err(Fault::BadValue),
    }
}

fn assign(settings: &mut Settings, line: &[u8]) -> Result<(), Fault> {
    let equals = line.iter().position(|&byte| byte == b'=').ok_or(Fault::NoEquals)?;
    let value = line[equals + 1..].trim_ascii();
    match line[..equals].trim_ascii() {
        b"width" => settings.width = number(value)?,
        b"height" => settings.height = number(value)?,
        b"speed" => settings.speed = number(value)?,
        b"sound" => settings.sound = switch(value)?,
        _ => return Err(Fault::UnknownKey),
    }
    Ok(())
}

fn parse(text: &[u8]) -> Result<Settings, Error> {
    let mut settings = Settings::default();
    for (line, content) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        let content = content.trim_ascii();
        if !content.is_empty() && !content.starts_with(b";") {
            assign(&mut settings, content).map_err(|fault| Error { line, fault })?;
        }
    }
    Ok(settings)
}

/// Reads good and bad files in a random order.
pub fn run(mut seed: u16) -> u16 {
    let mut checksum = 0;
    for _ in 0..250 {
        seed = next(seed);
        let outcome = match parse(FILES[usize::from(seed % 6)]) {
            Ok(settings) => settings.width + settings.height + settings.speed + u16::from(settings.sound),
            Err(error) => error.line * 8 + error.fault as u16,
        };
        checksum = mix(checksum, outcome);
    }
    checksum
}

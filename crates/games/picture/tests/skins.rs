//! Files of skins.

use boardgame::files::Fault;
use boardgame::{Controller, Event};
use picture::{Ink, SkinChoice, SkinError, SkinList};
use std::io::Read;
use texts::notice;

fn read(mut bytes: &[u8]) -> (SkinList, Result<(), SkinError>) {
    let mut list = SkinList::default();
    let result = list.read(&mut |buffer| Ok(bytes.read(buffer).unwrap()));
    (list, result)
}

fn contents(list: &SkinList) -> Vec<(String, [u16; 14])> {
    (list.names().enumerate()).map(|(at, name)| (name.escape_ascii().to_string(), list.get(at).unwrap().0)).collect()
}

/// The ink of the part with this number, in a skin that has only `line`.
fn ink(line: &str, part: usize) -> Ink {
    let (list, result) = read(format!("[A]\n{line}").as_bytes());
    result.unwrap();
    let [red, green, blue, grey] = [0, 4, 8, 12].map(|shift| (list.get(0).unwrap().0[part] >> shift & 15) as u8 * 2);
    Ink::new([red, green, blue], grey)
}

#[test]
fn a_colour_becomes_the_nearest_that_its_part_can_have() {
    assert_eq!(ink("table=#20609F 38%", 0), Ink::new([2, 6, 10], 6));
    assert_eq!(ink("board=#2070C8 40 %", 6), Ink::new([4, 8, 12], 8));
    assert_eq!(ink("black-light=#87f 49%", 13), Ink::new([16, 0, 16], 0));
    assert_eq!(ink("table=#F00", 0), Ink::new([16, 0, 0], 4), "the grey stays Green's");
    assert_eq!(ink("like = dark  GREEN", 0), Ink::new([0, 2, 0], 2));
}

#[test]
fn the_shipped_file_fits_a_cluster_and_reads_the_same_however_it_is_saved() {
    let text = SkinList::SHIPPED;
    let (clean, dos) = (contents(&read(text.as_bytes()).0), text.replace('\n', "\r\n"));
    assert!(clean.len() == 6 && dos.len() <= 1024, "{} skins in {} bytes", clean.len(), dos.len());
    let wide = |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{dos}").encode_utf16().flat_map(bytes).collect();
    let untidy = text.replace('=', " \t= ").replace('\n', &format!("{}; café\n\t", " ".repeat(90)));
    let texts = [format!("\u{FEFF}{dos}"), text.replace('\n', "\r"), format!("{dos}\x1Ajunk"), untidy, dos.clone()];
    assert_eq!(contents(&read(text.replace('=', "\u{A0}=\u{3000}").as_bytes()).0), clean);
    let bare = format!("\u{FEFF}{}", text[text.find('[').unwrap()..].trim_end()).into_bytes();
    for bytes in texts.map(String::into_bytes).into_iter().chain([bare, wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
    {
        let (list, result) = read(&bytes);
        assert_eq!((contents(&list), result), (clean.clone(), Ok(())), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_mistake_names_its_line_and_costs_only_its_own_skin_and_those_after_it() {
    let long = format!("table=#123{}", " x".repeat(40));
    let cases = [
        (notice::SKIN_NAME, 2, vec!["[", "[]", "[Café]", "[A name that is too long]", "[A] table=#123"]),
        (notice::SKIN_PART, 1, vec!["tabel=#123", "table #123", "=#123", "table:#123"]),
        (notice::SKIN_COLOUR, 1, vec!["table", "table=123", "table=#12", "table=#12G", "table=#123 101%", &long]),
        (notice::SKIN_COLOUR, 1, vec!["table=#123 %", "table=#123 50", "table=#123 9999999%", "table=red"]),
        (notice::SKIN_LIKE, 1, vec!["like=Ocean"]),
    ];
    for (mistake, kept, lines) in cases {
        for line in lines {
            let (list, result) = read(format!("[A]\r\n\r\n[B]\r\ndark=#000\r\n{line}\r\n[C]\r\n").as_bytes());
            assert_eq!((list.names().count(), result), (kept, Err(SkinError::Line(5, mistake))), "{line}");
        }
    }
    assert_eq!(read(b"[A]\nlike=Slate").1, Err(SkinError::Line(2, notice::SKIN_LIKE)));
    assert_eq!(read("[A]\n".repeat(33).as_bytes()).1, Err(SkinError::Line(33, notice::TOO_MANY_SKINS)));
    let (mut list, _) = read(b"[A]");
    let mut second: &[u8] = b"table=#FFF";
    assert_eq!(list.read(&mut |buffer| Ok(second.read(buffer).unwrap())), Err(SkinError::Line(1, notice::SKIN_NAME)));
    assert_eq!(list.read(&mut |_| Err(Fault::Drive)), Err(SkinError::Fault(Fault::Drive)));
    assert_eq!(contents(&list), contents(&read(b"[A]").0));
}

#[test]
fn stepping_goes_round_all_the_skins_either_way_and_passes_over_a_repeat() {
    let (list, _) = read(b"[A]\ntable=#F00\n[B]\ntable=#0F0\n[A again]\ntable=#F00\n[C]\ntable=#00F");
    let mut controller = Controller::<twoeat_core::Position>::new(0);
    let mut step = |list: &SkinList, forwards| {
        match list.step(controller.settings(), forwards) {
            SkinChoice::BuiltIn(number) => _ = controller.handle(Event::SetSkin(number)),
            SkinChoice::Added(skin) => {
                assert!(SkinList::is_needed(controller.settings(), forwards));
                controller.set_added_skin(skin);
            }
        }
        list.position(controller.settings()).map_or(controller.settings().skin.into(), |index| 10 + index)
    };
    assert_eq!([(); 9].map(|()| step(&list, true)), [1, 2, 3, 4, 5, 10, 11, 13, 0]);
    assert_eq!([(); 5].map(|()| step(&list, false)), [13, 11, 10, 5, 4]);
    assert_eq!([(); 2].map(|()| step(&list, true)), [5, 10]);
    assert_eq!(step(&SkinList::default(), true), 0, "the file has gone");
}

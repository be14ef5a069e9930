//! Reading scripts. Running them is what `cargo xtask test` does.

use std::time::Duration;

use harness_common::{Adapter, Point, Region};
use machine::Button;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::script::{Action, Contents};
use super::*;

const EGA: System = System::Windows(Adapter::Ega);
const SAMPLE: &str = r#"program twoeat   # a comment
on ega wine
grid a4 d1  windows 100,10 160,100  wine 0,0 300,301
region screen  wine 5,6 70x80
click a4 c2 7,8
wine: pause 250ms
ega cga: expect file log.txt is "a#\"\r\n\xFF"
expect start
"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Script, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s");
    fs::write(&path, bytes).unwrap();
    Script::read(&path).map_err(|error| error.to_string().replace(path.to_str().unwrap(), "s"))
}

fn actions(bytes: impl AsRef<[u8]>, system: System) -> Vec<Action> {
    read(bytes).unwrap().steps[&system].iter().map(|step| step.action.clone()).collect()
}

#[test]
fn one_script_gives_each_system_its_own_steps() {
    let clicks = |points: [(u16, u16); 3]| Action::Click(Button::Left, points.map(|(x, y)| Point { x, y }).to_vec());
    let on_ega = [
        clicks([(100, 10), (140, 70), (7, 8)]),
        Action::ExpectFile("LOG.TXT".into(), Contents::Exactly(b"a#\"\r\n\xFF".to_vec())),
        Action::ExpectFrame("start".into(), Region::whole((640, 350))),
    ];
    let on_wine = [
        clicks([(0, 0), (200, 201), (7, 8)]),
        Action::Pause(Duration::from_millis(250)),
        Action::ExpectFrame("start".into(), Region { corner: Point { x: 5, y: 6 }, size: (70, 80) }),
    ];
    assert_eq!(actions(SAMPLE, EGA), on_ega);
    assert_eq!(actions(SAMPLE, System::Wine), on_wine);
}

#[test]
fn a_link_adds_a_machine_and_a_cable() {
    let text = "program a\nlink b \"/com1\"\nnoise 50 7\non ega\nat far\ncable out\nat near\nexpect exit";
    let script = read(text).unwrap();
    assert_eq!(machines(&script).collect::<Vec<_>>(), [(&["a".to_owned()][..], ""), (&["b".to_owned()], "/com1")]);
    assert_eq!(script.noise, Some(relay::Noise { one_in: 50, seed: 7 }));
    assert_eq!(actions(text, EGA), [Action::At(1), Action::PullCable(true), Action::At(0), Action::ExpectExit]);
    assert!(read(text.replace("out", "cut")).unwrap_err().ends_with("expected `in` or `out`"));
    assert_eq!(read(text.replace("ega", "wine")).unwrap_err(), "s: a link needs Windows in DOSBox, not Wine");
}

#[test]
fn a_real_dos_has_the_places_of_ega_and_steps_of_its_own() {
    let text = "program a\nfloppy full\non ega dos\npoint p ega 1,2\nclick p\nega: release\ndos: eject\nexpect exit";
    let click = Action::Click(Button::Left, vec![Point { x: 1, y: 2 }]);
    for dos in Dos::ALL {
        let expected = [click.clone(), Action::Floppy(machine::Handling::Eject), Action::ExpectExit];
        assert_eq!(actions(text, System::Dos(dos)), expected);
    }
    assert!(
        read(text.replace("dos: ", "")).unwrap_err().ends_with("the drive of ega cannot do this: put `dos:` before it")
    );
}

#[test]
fn how_a_script_was_saved_does_not_matter() {
    let utf16 = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = SAMPLE.replace("click a4", "CLICK\tA4").replace("on ega", "On EGA");
    let texts = [SAMPLE.replace('\n', "\r\n"), format!("\u{FEFF}{}\x1A", SAMPLE.trim_end()), shouted];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(actions(bytes, EGA), actions(SAMPLE, EGA));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, reason) in [
        ("click e5", "no point `e5` has been defined for ega"),
        ("click 640,0", "640,0 is off the 640x350 screen of ega"),
        ("region r ega 600,0 41x1", "640,0 is off the 640x350 screen of ega"),
        ("client ega 0,0 9x9", "expected `wine`"),
        ("client wine 4,42 592x559", "595,600 is off the 800x600 screen of wine"),
        ("expect start in board", "no region `board` has been defined for ega"),
        ("expect ../x", "`../x` cannot name a frame"),
        ("expect exit now", "unexpected `now`"),
        ("key ctrl+banana", "`ctrl+banana` is not a key"),
        ("type \"open", "the closing quote is missing"),
        ("vga: release", "`vga` is not a system"),
        ("drag a1", "expected a point"),
        ("jump", "`jump` is not a step"),
        (r#"arguments "x\nexit""#, "\"x\\nexit\" cannot be a DOS command line"),
        ("eject", "this needs a `floppy` line before it"),
        ("power cycle", "Wine has no power switch"),
        ("expect sound disk", "on ega the files are in a folder of the host"),
        ("memory 641", "expected the kilobytes to leave free"),
        ("at far", "`at` needs a `link` line before it"),
        ("noise 100 1", "`noise` needs a `link` line before it"),
        ("link twoeat \"a|b\"", "\"a|b\" cannot be a DOS command line"),
        ("include s", "a scenario has one `on` line"),
    ] {
        let error = read(format!("{SAMPLE}{line}")).unwrap_err();
        assert!(error.lines().nth(1).unwrap().starts_with(reason), "{error}");
        assert!(line == "include s" || error.starts_with(&format!("s:9: {line}\n")), "{error}");
    }
}

#[test]
fn a_scenario_that_could_not_fail_or_end_is_refused() {
    let error = read("program a\non ega wine\nega: expect exit").unwrap_err();
    assert_eq!(error, "s: nothing is expected on wine, so nothing could fail");
    assert!(read("program a\non wine\nexpect start").unwrap_err().contains("depends on the host's fonts"));
    assert!(read("include s").unwrap_err().ends_with("more than 64 includes: does a file include itself?"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1986), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_script_is_read_or_refused_by_name(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        prop_assert!(read(bytes).err().is_none_or(|error| error.starts_with("s:")));
    }
}

//! What does not use the disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hint::black_box;
use std::io::Read;
use std::sync::{Arc, Condvar, LazyLock, Mutex, OnceLock, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

#[test]
fn hash_maps_agree_with_trees() {
    let pairs = || (0..400u32).map(|number| (format!("key {}", number * 7 % 301), number));
    let (mut hashed, mut sorted) = (HashMap::<_, _>::from_iter(pairs()), BTreeMap::from_iter(pairs()));
    hashed.retain(|_, value| *value % 3 > 0);
    sorted.retain(|_, value| *value % 3 > 0);
    assert!(hashed.len() == sorted.len() && sorted.iter().all(|(key, value)| hashed[key] == *value));
    assert_eq!(HashSet::<_>::from_iter(hashed.into_values().map(|value| value % 10)).len(), 10);
}

#[test]
fn a_vec_grows_to_nearly_a_segment() {
    let (mut bytes, mut triples) = (Vec::new(), Vec::new());
    std::io::repeat(7).take(65_000).read_to_end(&mut bytes).unwrap();
    (0..10_900u16).for_each(|number| triples.push([number; 3]));
    assert_eq!((bytes.len(), bytes[64_999], triples[10_899]), (65_000, 7, [10_899; 3]));
}

#[test]
fn locks_and_channels_work_in_one_thread() {
    static TABLE: LazyLock<RwLock<Vec<u8>>> = LazyLock::new(|| RwLock::new(vec![1]));
    static FIRST: OnceLock<u8> = OnceLock::new();
    TABLE.write().unwrap().push(*FIRST.get_or_init(|| 2));
    assert_eq!((&TABLE.read().unwrap()[..], FIRST.set(3)), (&[1, 2][..], Err(3)));

    let shared = Arc::new(Mutex::new(0));
    let guard = shared.lock().unwrap();
    assert!(shared.clone().try_lock().is_err());
    assert!(Condvar::new().wait_timeout_while(guard, Duration::from_millis(1), |_| true).unwrap().1.timed_out());

    let (sender, receiver) = mpsc::channel();
    (0..50).for_each(|number| sender.send(number).unwrap());
    drop(sender);
    assert!(receiver.iter().eq(0..50));
}

#[test]
fn a_thread_local_keeps_its_value() {
    thread_local!(static WORDS: RefCell<Vec<String>> = RefCell::new(vec!["first".into()]));
    WORDS.with_borrow_mut(|words| words.push("second".into()));
    assert_eq!(WORDS.take(), ["first", "second"]);
    assert_eq!(thread::current().id(), thread::current().id());
}

#[test]
fn both_clocks_see_a_sleep() {
    let (instant, time, pause) = (Instant::now(), SystemTime::now(), Duration::from_millis(120));
    thread::sleep(pause);
    assert!(instant.elapsed() >= pause && time.elapsed().unwrap() >= pause);
    assert!(instant.elapsed() < Duration::from_secs(30));
    // 1 January 2025.
    assert!(time > SystemTime::UNIX_EPOCH + Duration::from_secs(1_735_689_600));
}

#[test]
fn floats_have_their_functions() {
    let x = black_box(2.0f64);
    let results = [x.sqrt(), x.sin(), x.ln(), x.powf(0.3), x.atan2(3.0), x.exp().floor(), (x as f32).tanh().into()];
    let texts = results.map(|result| format!("{result:.5}"));
    assert_eq!(texts, ["1.41421", "0.90930", "0.69315", "1.23114", "0.58800", "7.00000", "0.96403"]);
    assert_eq!(
        (2f64.powf(black_box(-3).into()), 10f64.powf(x).round(), black_box(1000f64).log10()),
        (0.125, 100.0, 3.0)
    );
}

#[test]
#[should_panic(expected = "the len is 3 but the index is 7")]
fn a_panic_has_its_message() {
    black_box(vec![0; 3][black_box(7)]);
}

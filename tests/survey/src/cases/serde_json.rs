//! Reads and writes derived types and untyped values, and reports mistakes.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::{hidden, words};

#[derive(Debug, Deserialize, Serialize)]
struct Log {
    day: u8,
    ships: Vec<Ship>,
    tides: BTreeMap<String, f64>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Ship {
    Ferry { name: String, cars: Option<u16> },
    Trawler(i64),
    Yacht,
}

const LOG: &str = r#"{"day": 14, "unknown": [1, {"a": null}], "tides": {"21:00": 0.8, "06:15": 42e-1},
    "ships": [{"ferry": {"name": "K\u00e9strel \"II\"\n", "cars": 31}}, {"trawler": -18500000000}, "yacht"]}"#;

pub fn run() {
    let log: Log = serde_json::from_str(hidden(LOG)).unwrap();
    println!("{log:?}\n{}", serde_json::to_string_pretty(&log).unwrap());
    let mut value: Value = serde_json::from_str(hidden(LOG)).unwrap();
    value["ships"][2] = json!({ "words": Vec::from_iter(words().take(5)) });
    println!("{value}");
    for input in hidden([r#"{"day": 300}"#, r#"{"day": 1, "ships": ["raft"]}"#, "{\n\"day\" 1"]) {
        println!("{}", serde_json::from_str::<Log>(input).unwrap_err());
    }
}

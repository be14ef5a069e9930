//! What the script and the module tell each other, as JSON. `page/protocol.d.ts` has the same types, and explains them.

use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Start(Start),
    Resize(i16, i16),
    Press(i16, i16),
    Release(i16, i16),
    Cancel,
    Key(String),
    Command(u16),
    Answer(Answer),
    File(String),
    Text,
    Link,
    CannotPaste,
    CannotCopy(String),
    Table(String, u16),
    Wake,
}

#[derive(Deserialize)]
pub struct Start {
    pub game: String,
    pub language: Option<String>,
    pub preferred: Vec<String>,
    pub seed: u16,
    pub tab: u8,
}

#[derive(Deserialize)]
pub struct Answer {
    pub button: ButtonId,
    pub texts: Vec<String>,
    pub ticked: Vec<u16>,
    pub selected: Option<usize>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    pub words: Option<Words>,
    pub view: Option<View>,
    pub picture: Option<Picture>,
    pub tasks: Vec<Task>,
    pub wake_after: Option<f64>,
    pub is_key_used: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    Announce(String),
    Play(&'static [[u8; 2]]),
    Download(String, Vec<u8>),
    Copy(String),
    CopyLink(String),
    Paste,
    ChooseFile,
    FetchTable(String),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Words {
    pub language: &'static str,
    pub title: String,
    pub games: Vec<(&'static str, String)>,
    pub menus: String,
    pub board: String,
    pub games_label: String,
    pub full_screen: String,
    pub about: (u16, String),
    pub floppy: (u16, String),
    pub same_code: String,
    pub credit: String,
    pub copied: String,
    pub tap_again: String,
    pub crashed: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub menus: Vec<(String, Vec<Vec<Item>>)>,
    pub tools: Vec<Item>,
    pub dialogs: Vec<Form>,
    pub warning: Option<String>,
    pub would_lose_game: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub id: u16,
    pub label: String,
    pub key: Option<String>,
    pub is_choice: bool,
    pub is_ticked: Option<bool>,
    pub is_enabled: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub serial: u32,
    pub title: String,
    pub sign: Option<char>,
    pub fields: Vec<Field>,
    pub buttons: Vec<(ButtonId, String)>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Text(String),
    Quote(String),
    Link(String, &'static str),
    Steps(Vec<String>),
    Topics(Vec<(String, String)>),
    Table(Vec<Vec<String>>),
    Name(String, String, usize),
    Group(String, Vec<Item>),
    List(Vec<(String, String)>, Option<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ButtonId {
    Ok,
    Cancel,
    Delete,
    File,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub address: usize,
    pub size: [i16; 2],
    pub lines: Vec<Line>,
    pub field: [i16; 4],
    pub cells: Vec<Vec<(String, String)>>,
    pub cursor: Option<u8>,
    pub takes_aim: bool,
}

#[derive(Serialize)]
pub struct Line {
    pub x: i16,
    pub y: i16,
    pub text: String,
    pub colour: [u8; 3],
}

//! Whole messages, as the player reads them.

use boardgame::files::Fault;
use boardgame::link::{News, Offer};
use texts::wording::{cause_of, of_news, undated_save};
use texts::{Message, Piece, game, notice, plaque, question};

fn shown(message: Message) -> String {
    let mut bytes = Vec::new();
    message.fill(message.text().english(), &mut |piece| match piece {
        Piece::Byte(byte) => bytes.push(byte),
        Piece::Text(game::TITLE) => bytes.extend(b"Chess"),
        Piece::Text(text) => bytes.extend(text.english()),
    });
    bytes.into_iter().map(char::from).collect()
}

#[test]
fn each_kind_of_placeholder_is_filled() {
    assert_eq!(shown(plaque::NUMBERED_MOVE.with(120, b"b1-b2")), "120. b1-b2");
    assert_eq!(shown(plaque::NUMBERED_MOVE.with(u16::MAX, b"")), "65535. ");
    assert_eq!(shown(plaque::COACH_WIN_IN.with(0)), "Win in 0");
    assert_eq!(shown(undated_save(Some(Fault::NotReady)).with(99)), "Unreadable no. 99");
    assert_eq!(shown(notice::CANNOT_SAVE.with(cause_of(Fault::DiskFull))), "Cannot save the game. The disk is full.");
    assert_eq!(
        shown(question::CLOSE_ANYWAY.with(cause_of(Fault::Drive))),
        "Cannot keep the game and settings for next time. The drive reports an error. Close Chess anyway?"
    );
}

#[test]
fn a_value_is_never_taken_for_a_placeholder() {
    assert_eq!(shown(question::DELETE.with(b"\x01\x02\x03\x04")), "Delete the save '\x01\x02\x03\x04'?");
}

#[test]
fn news_names_the_player_and_the_rules_where_they_matter() {
    let told = |news, offer, rules| shown(of_news(news, b"Li", offer, rules));
    assert_eq!(told(News::AsksForRematch, None, None), "Li proposes a rematch. Do you accept?");
    assert_eq!(told(News::AsksForRematch, None, Some(game::TITLE)), "Li proposes a rematch (Chess). Do you accept?");
    assert_eq!(
        told(News::AsksToJoin, Some(Offer::NewGame), None),
        "Li wants to begin a new game. This one would be lost. Do you accept?"
    );
    assert_eq!(told(News::Refused, None, Some(game::TITLE)), "Li says no.");
    assert_eq!(told(News::OtherGame, None, None), "The other computer is running a different game.");
}

//! The menu bar.

use boardgame::link::Request;
use boardgame::study::Action;
use boardgame::{FirstMove, Grade, Level, Opponent, Switch};
use texts::{game, menu};

use crate::Command::*;
use crate::Games::*;
use crate::Key::*;
use crate::item::item;
use crate::{Dialog, Item, Menu, Transfer};

/// The menus of every game, from left to right.
pub const MENUS: &[Menu] = &[
    Menu { title: menu::GAME, groups: &[NEW_GAMES, FILES, HISTORY, &[item(103, "EXIT", menu::EXIT, Exit)]] },
    Menu { title: menu::EDIT, groups: &[CLIPBOARD, OTHER_FILES] },
    Menu { title: menu::PLAYERS, groups: &[OPPONENTS, FIRST_MOVES, TURN] },
    Menu { title: menu::LEVEL, groups: &[LEVELS, STATISTICS] },
    Menu { title: menu::STUDY, groups: &[MOVES, ANALYSIS, SETTING_UP] },
    Menu { title: menu::COACH, groups: &[ADVICE, PUZZLES] },
    Menu { title: menu::OPTIONS, groups: &[OPTIONS, SKINS, SKIN_STEPS] },
    Menu { title: menu::REMOTE, groups: &[LINE, REQUESTS] },
    Menu { title: menu::HELP, groups: &[HELP] },
];

const NEW_GAMES: &[Item] = &[
    item(200, "NEW_GAME_1", menu::NEW_GAME, NewGame(0)).keys(&[Letter('N')]).only(WithOneRuleSet),
    item(200, "NEW_GAME_1", game::NEW_GAME_1, NewGame(0)).keys(&[Letter('N')]).only(WithSeveralRuleSets),
    item(201, "NEW_GAME_2", game::NEW_GAME_2, NewGame(1)).keys(&[Letter('Z')]).only(WithSeveralRuleSets),
    item(202, "NEW_GAME_3", game::NEW_GAME_3, NewGame(2)).keys(&[Letter('X')]).only(WithRuleSets(3)),
    item(203, "NEW_GAME_4", game::NEW_GAME_4, NewGame(3)).only(WithRuleSets(4)),
    item(204, "NEW_GAME_5", game::NEW_GAME_5, NewGame(4)).only(WithRuleSets(5)),
    item(205, "NEW_GAME_6", game::NEW_GAME_6, NewGame(5)).only(WithRuleSets(6)),
];

const FILES: &[Item] = &[
    item(104, "SAVE", menu::SAVE, Open(Dialog::Save)).keys(&[Letter('S')]),
    item(105, "LOAD", menu::LOAD, Open(Dialog::Load)).keys(&[Letter('L')]),
];

const HISTORY: &[Item] = &[
    item(100, "UNDO", menu::UNDO, Undo).keys(&[Letter('Q')]),
    item(101, "REDO", menu::REDO, Redo).keys(&[Letter('R')]),
];

/// The keys are Notepad's.
const CLIPBOARD: &[Item] = &[
    item(220, "COPY", menu::COPY, Exchange(Transfer::Copy)).keys(&[Function(2)]),
    item(221, "PASTE", menu::PASTE, Exchange(Transfer::Paste)).keys(&[Insert]),
];

const OTHER_FILES: &[Item] = &[
    item(222, "IMPORT", menu::IMPORT, Exchange(Transfer::Import)),
    item(223, "EXPORT", menu::EXPORT, Exchange(Transfer::Export)),
];

const OPPONENTS: &[Item] = &[
    item(110, "COMPUTER", menu::COMPUTER, SetOpponent(Opponent::Computer)),
    item(111, "TWO_PLAYERS", menu::TWO_PLAYERS, SetOpponent(Opponent::Human)),
];

const FIRST_MOVES: &[Item] = &[
    item(120, "ALTERNATE", menu::ALTERNATE, SetFirstMove(FirstMove::Alternate)),
    item(121, "ALWAYS_FIRST", menu::ALWAYS_FIRST, SetFirstMove(FirstMove::Player)),
    item(122, "ALWAYS_SECOND", menu::ALWAYS_SECOND, SetFirstMove(FirstMove::Opponent)),
];

const TURN: &[Item] =
    &[item(123, "MOVE_NOW", menu::MOVE_NOW, MoveNow).keys(&[Letter('M')]), item(177, "RESIGN", menu::RESIGN, Resign)];

const LEVELS: &[Item] = &[
    item(130, "EASY", menu::EASY, SetLevel(Level::Easy)),
    item(131, "CLASSIC", menu::CLASSIC, SetLevel(Level::Classic)),
    item(132, "HARD", menu::HARD, SetLevel(Level::Hard)),
    item(133, "PERFECT", menu::PERFECT, SetLevel(Level::Perfect)).only(Solved),
    item(133, "PERFECT", menu::MASTER, SetLevel(Level::Perfect)).only(Unsolved),
];

const STATISTICS: &[Item] = &[item(107, "STATISTICS", menu::STATISTICS, Open(Dialog::Statistics))];

const MOVES: &[Item] = &[
    item(184, "MOVE_LIST", menu::MOVE_LIST, Study(Action::MoveList)).keys(&[Function(5)]),
    item(185, "TO_START", menu::TO_START, Study(Action::Start)).keys(&[Home]),
    item(186, "BACK", menu::BACK, Study(Action::Back)).keys(&[PageUp]),
    item(187, "FORWARD", menu::FORWARD, Study(Action::Forward)).keys(&[PageDown]),
    item(188, "TO_END", menu::TO_END, Study(Action::End)).keys(&[End]),
    item(189, "GAME_LINE", menu::GAME_LINE, Study(Action::GameLine)).keys(&[Letter('B')]),
    item(190, "PLAY_FROM_HERE", menu::PLAY_FROM_HERE, Study(Action::PlayFromHere)).keys(&[Function(6)]),
];

const ANALYSIS: &[Item] = &[
    item(191, "ANALYSIS", menu::ANALYSIS, Study(Action::Analysis)).keys(&[Letter('A')]),
    item(192, "REVIEW_GAME", menu::REVIEW_GAME, Study(Action::ReviewGame)).keys(&[Letter('G')]),
    item(193, "NEXT_MISTAKE", menu::NEXT_MISTAKE, Study(Action::NextMistake)).keys(&[Character(']')]),
    item(194, "PREVIOUS_MISTAKE", menu::PREVIOUS_MISTAKE, Study(Action::PreviousMistake)).keys(&[Character('[')]),
];

const SETTING_UP: &[Item] = &[
    item(195, "SET_UP", menu::SET_UP, Study(Action::SetUp)).keys(&[Letter('U')]),
    item(196, "OTHER_SIDE", menu::OTHER_SIDE, Study(Action::SwitchSide)).keys(&[Letter('O')]),
    item(197, "CLEAR", menu::CLEAR, Study(Action::Clear)).keys(&[Delete]),
];

const ADVICE: &[Item] = &[
    item(102, "HINT", menu::HINT, Hint).keys(&[Letter('H')]),
    item(152, "VERDICT", menu::VERDICTS, Toggle(Switch::Verdict)).keys(&[Letter('V')]).only(Solved),
    item(165, "LESSON", menu::LESSON, Lesson).keys(&[Letter('T')]).only(WithLesson),
];

const PUZZLES: &[Item] = &[
    item(160, "PUZZLE_SHORT", menu::SHORT_PUZZLE, NewPuzzle(Grade::Short)).keys(&[Letter('P')]).only(Solved),
    item(161, "PUZZLE_MEDIUM", menu::MEDIUM_PUZZLE, NewPuzzle(Grade::Medium)).only(Solved),
    item(162, "PUZZLE_LONG", menu::LONG_PUZZLE, NewPuzzle(Grade::Long)).only(Solved),
];

const OPTIONS: &[Item] = &[
    item(150, "SLIDE", menu::SLIDE, Toggle(Switch::Slide)).only(WithMovingPieces),
    item(151, "SOUND", menu::SOUND, Toggle(Switch::Sound)),
    item(153, "OPTION_1", game::OPTION_1, ToggleOption(0)).only(WithAnOption),
    item(154, "OPTION_2", game::OPTION_2, ToggleOption(1)).only(WithTwoOptions),
    item(210, "OPTION_3", game::OPTION_3, ToggleOption(2)).only(WithOptions(3)),
    item(211, "OPTION_4", game::OPTION_4, ToggleOption(3)).only(WithOptions(4)),
    item(212, "OPTION_5", game::OPTION_5, ToggleOption(4)).only(WithOptions(5)),
    item(213, "OPTION_6", game::OPTION_6, ToggleOption(5)).only(WithOptions(6)),
    item(214, "OPTION_7", game::OPTION_7, ToggleOption(6)).only(WithOptions(7)),
    item(215, "OPTION_8", game::OPTION_8, ToggleOption(7)).only(WithOptions(8)),
    item(106, "SETTINGS", menu::SETTINGS, Open(Dialog::Settings)),
    item(155, "LANGUAGE", menu::LANGUAGE, Open(Dialog::Language)),
];

const SKINS: &[Item] = &[
    item(140, "SKIN_1", menu::GREEN, SetSkin(0)),
    item(141, "SKIN_2", menu::DARK_GREEN, SetSkin(1)),
    item(142, "SKIN_3", menu::BRIGHT_GREEN, SetSkin(2)),
    item(143, "SKIN_4", menu::OCEAN, SetSkin(3)),
    item(144, "SKIN_5", menu::LACQUER, SetSkin(4)),
    item(145, "SKIN_6", menu::PAPER, SetSkin(5)),
    item(166, "MORE_SKINS", menu::MORE_SKINS, Open(Dialog::Skins)),
];

const SKIN_STEPS: &[Item] = &[
    // The second key is the same as the first, without Shift.
    item(163, "NEXT_SKIN", menu::NEXT_SKIN, NextSkin).keys(&[Character('+'), Character('=')]),
    item(164, "PREVIOUS_SKIN", menu::PREVIOUS_SKIN, PreviousSkin).keys(&[Character('-')]),
];

const LINE: &[Item] = &[
    item(171, "COM1", menu::COM1, Link(1)),
    item(172, "COM2", menu::COM2, Link(2)),
    item(173, "HANG_UP", menu::HANG_UP, HangUp),
];

const REQUESTS: &[Item] = &[
    item(174, "ASK_UNDO", menu::ASK_UNDO, Ask(Request::Undo)),
    item(175, "ASK_DRAW", menu::OFFER_DRAW, Ask(Request::Draw)),
    item(176, "ASK_REMATCH", menu::REMATCH, Ask(Request::Rematch)),
    item(178, "WITHDRAW", menu::WITHDRAW, Withdraw),
];

const HELP: &[Item] = &[
    item(108, "HELP", menu::HOW_TO_PLAY, Open(Dialog::Help)).keys(&[Function(1)]),
    item(109, "ABOUT", menu::ABOUT, Open(Dialog::About)),
];

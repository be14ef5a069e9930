### The texts that all the games share. Each game has an en.ftl of its own too.
### The first word of a name says where the text shows, and so how long it may be. See docs/texts.md.

## One line of 15 characters on a plaque

plaque-white = White
plaque-black = Black
# The player who faces the computer, or someone at another computer.
plaque-you = You
plaque-level-easy = Level: Easy
plaque-level-classic = Level: Classic
plaque-level-hard = Level: Hard
plaque-level-master = Level: Master
plaque-your-move = Your move
plaque-thinking = Thinking...
plaque-white-to-move = White to move
plaque-black-to-move = Black to move
plaque-you-win = You win!
plaque-computer-wins = Computer wins
plaque-white-wins = White wins!
plaque-black-wins = Black wins!
plaque-draw = Drawn game
# The heading above plaque-numbered-move.
plaque-last-move = Last move
plaque-numbered-move = { $number }. { $move }
plaque-hint = Hint: { $move }
# The link is looking for the other computer.
plaque-calling = Calling...
plaque-line-down = Line is down
# A request to the other player is waiting for its answer.
plaque-asking = Asking...
# The headline during the lesson, and after the player's move in it.
plaque-lesson = Lesson
plaque-lesson-solved = That's it!
plaque-lesson-missed = Not that move
# A button, in a window that is too small for the board.
plaque-zoom = Zoom to play
plaque-coach-level-perfect = Level: Perfect
# The Perfect level lacks its table, and plays as Hard does.
plaque-coach-no-table = Hard (no table)
# With best play, White wins in that many moves.
plaque-coach-white-wins-in = White wins in { $digit }
plaque-coach-black-wins-in = Black wins in { $digit }
# The same, shortened to make room for a larger number.
plaque-coach-white-in = White in { $count }
plaque-coach-black-in = Black in { $count }
plaque-coach-drawn = Verdict: draw
# The player has that many moves left to win a puzzle.
plaque-coach-win-in = Win in { $count }
plaque-coach-missed = Undo, try again
plaque-coach-solved = Solved!
# The titles of the panel that lists the moves: the game's own, or others that the player is trying.
plaque-moves = Moves
plaque-variation = Variation
# The row above the first move, and the button that puts up the game's first position.
plaque-start = Start position
# These two name their keys, which are the same in every language.
plaque-offer-analysis = A: Analysis
plaque-offer-review = G: Review game
# Who stands better, in discs or in points.
plaque-white-leads = White +{ $count }
plaque-black-leads = Black +{ $count }
plaque-even = Even
plaque-best-play-draws = Best play draws
plaque-white-wins-in = White wins in { $digit }
plaque-black-wins-in = Black wins in { $digit }
plaque-white-in = White in { $count }
plaque-black-in = Black in { $count }
# How sure that score is.
plaque-exact = (exact)
plaque-estimate = (estimate)
# The heading above the moves of best play. The second says how many moves the search looked ahead.
plaque-best-line = Best line
plaque-best-at-depth = Best, depth { $slot }
# The move that was played, and the one to prefer.
plaque-mistake = Mistake { $move }
plaque-blunder = Blunder { $move }
plaque-better = Better: { $move }
plaque-reviewing = Reviewing { $slot }%
plaque-mistakes = Mistakes: { $count }
# The title and the buttons of the panel for setting up a position.
plaque-setting-up = Setting up
plaque-play = Play
plaque-analyse = Analyse
plaque-other-side = Other side
plaque-clear = Clear
plaque-cancel = Cancel
plaque-not-playable = Not playable

## Two lines of 15 characters on a plaque

detail-resigned =
    Ended by
    resignation
detail-agreed =
    Both players
    agreed to it
detail-awaiting-link =
    Waiting for the
    other computer
detail-lesson-go-on =
    Click or press
    Space to go on
detail-how-to-set-up =
    Click or Space
    changes a piece
# Why a position that is being set up cannot be played.
detail-too-many-to-play =
    A side has too
    many pieces
detail-too-few-to-play =
    A side has too
    few pieces
detail-uneven =
    Black needs as
    many, or 1 more
detail-detached =
    Join all pieces
    to the centre
detail-already-over =
    This game would
    be over already
detail-unreachable =
    No game can
    come to this
# A game's own catalogue may word these two differently.
detail-white-passed = White passed
detail-black-passed = Black passed

## Names of up to 16 characters

# In the window's system menu.
label-about = About...
# The name of the save in which a second window keeps its game.
label-unfinished-game = Unfinished game
# Stands for $player, if the player at the other computer has no name.
label-other-player = The other player
# What this language calls itself, in the list of languages.
label-language = English

## In a row of a dialog's list or table

# The share of games won, in the statistics.
row-percent = { $count }%
# In the list of saves, in place of a date.
row-original = Original no. { $slot }
row-damaged = Damaged no. { $slot }
row-newer = Newer no. { $slot }
row-unreadable = Unreadable no. { $slot }
# The same, for a file that has a name and no number.
row-unusable = Cannot be loaded

## The window's title bar

caption-not-saving = { $title } - Not saving. { $cause }

## Why a file could not be read or written. One of these sentences stands for $cause

cause-missing = The file is missing.
cause-damaged = The file is damaged.
cause-newer = The file is from a newer version.
cause-other-version = It is for another version of the game.
cause-impossible = What the file holds is impossible.
cause-changed = Another window has just changed it.
cause-no-free-slot = There are 99 saves: delete one first.
cause-foreign = The original game's saves are never changed.
cause-disk-full = The disk is full.
cause-write-protected = The disk is write-protected.
cause-not-ready = The drive is not ready.
cause-denied = The file or disk is read-only, in use or full.
cause-drive = The drive reports an error.
cause-no-memory = There is not enough memory.
cause-other-disk = Another disk is in the drive.

## Boxes with an Ok button

notice-usage = /com1 or /com2 links to another computer. /lang=en, zh or zh-tw sets the language. /seed=N, with N up to 65535, makes the computer repeat its choices.
notice-no-memory = There is not enough memory.
notice-box-is-open = Windows cannot end until you answer this game's other box.
# "Them" is the statistics.
notice-reset-in-first-window = On a floppy, only the window that was opened first can reset them.
notice-forbidden = The rules forbid a move there.
notice-lesson-over = That is the whole lesson. Your game is back on the board, just as you left it.
notice-needs-name = Type a name for the save.
notice-cannot-save = Cannot save the game. { $cause }
notice-cannot-load = Cannot load the save. { $cause }
notice-cannot-delete = Cannot delete the save. { $cause }
notice-cannot-list = Cannot list the saves. { $cause }
notice-cannot-resume = Cannot go on with the last game. { $cause }
notice-cannot-read-settings = Cannot read the settings. { $cause }
notice-cannot-write-settings = Cannot store the settings and results. { $cause }
notice-coach-cannot-use-table = Cannot use the table { $file }. { $cause } The computer will play by search, with no verdicts or puzzles.
notice-clipboard-empty = The clipboard has no text on it.
notice-clipboard-in-use = Another program is using the clipboard.
notice-bad-file-name = Type a DOS file name, such as GAME.TXT.
notice-no-folder = There is no such drive or directory.
notice-cannot-list-folder = Cannot read the directory. { $cause }
notice-cannot-import = Cannot import the game. { $cause }
notice-cannot-export = Cannot export the game. { $cause }
# "The text" is a file that is imported, or what is pasted.
notice-text-has-no-game = The text has no moves or position of { $title }.
notice-text-too-long = The game in the text is longer than { $count }K.
notice-text-cut-short = The text ends before a bracket is closed.
notice-text-unreadable = Cannot read '{ $word }' in line { $number }.
notice-text-illegal-move = Move { $number }, { $word }, is not legal.
notice-text-bad-position = The first position is incomplete or impossible.
notice-text-unknown-rules = This game has no rules called '{ $word }'.
notice-text-board-too-large = The game was played on a larger board, and does not fit.
notice-text-first-of-several = The text has several games. This is the first.
notice-text-other-board = The game was played on a board of another size. It has been moved onto this one, so the edges are not where they were.
notice-no-skins = No file *.SKN beside the game has a skin.
notice-cannot-read-skins = Cannot read { $file }. { $cause }
notice-skins-too-long = { $file } has more than 16K.
# Mistakes in a file of skins. Its words, such as "table", "like" and "Ocean", are English in every language.
notice-skin-name = { $file }, line { $number }: a skin starts with a name of up to 20 ASCII characters, as in [Slate].
notice-skin-part = { $file }, line { $number }: expected a part and its colour, as in table=#040.
notice-skin-colour = { $file }, line { $number }: expected a colour and any grey, as in #F80 or #FF8800 75%.
notice-skin-like = { $file }, line { $number }: 'like' comes first, with a built-in skin, as in like=Ocean.
notice-too-many-skins = { $file }, line { $number }: there is room for only 32 added skins.
notice-cannot-use-language = Cannot use the language file { $file }. { $cause }
notice-cannot-keep-language = Cannot store the choice of language. { $cause }
notice-port-missing = { $port } is missing, or has a mouse on it.
notice-port-in-use = { $port } is in use by another program.
notice-port-no-memory = { $port } needs more memory or a free timer. Close a program.
notice-port-too-slow = { $port } cannot run at 9600 baud.
notice-adjourned = This game is played over a link. Link again, or choose an opponent in the Players menu to go on without one.
notice-withdrawn = The request has been withdrawn.
notice-refused = { $player } says no.
notice-crossed = { $player } played before your request arrived.
notice-other-game = The other computer is running a different game.
notice-newer-version = The other computer has a newer version of this game.
notice-lacks-rules = The other computer's version of this game lacks the rules that you chose. You can play by the rules that both versions have.
notice-echo = This computer hears only itself. Use a null-modem cable.
notice-illegal-move = The other computer sent an illegal move. The link is closed, and the game is kept.

## Boxes with Yes and No

question-abandon = This game is not over, and is not saved. Give it up?
question-drop-moves = The later moves are not saved. Drop them, and play on?
question-drop-board = Drop the position that you have set up?
question-resign = Resign this game?
question-resign-white = Resign this game for White?
question-resign-black = Resign this game for Black?
question-replace = Replace the save '{ $name }'?
question-delete = Delete the save '{ $name }'?
question-replace-file = Replace the file { $file }?
question-reset = Forget all wins, draws and losses?
question-close-anyway = Cannot keep the game and settings for next time. { $cause } Close { $title } anyway?
question-undo = { $player } asks to take back a move. Do you accept?
question-draw = { $player } offers a draw. Do you accept?
question-rematch = { $player } proposes a rematch. Do you accept?
question-rematch-with-rules = { $player } proposes a rematch ({ $rules }). Do you accept?
question-join-own-moves = { $player } has moves or a result that this computer lacks, and that would count as yours. Do you accept?
question-join-other-result = { $player } has a copy of this game that does not end as yours does. Your result would be lost. Do you accept?
question-join-other-game = { $player } wants to go on with another game, with any moves made for you in it. This one would be lost. Do you accept?
question-join-new-game = { $player } wants to begin a new game. This one would be lost. Do you accept?

## The box that shows when there is too little memory to start

startup-no-memory-title = Not enough memory
startup-no-memory = The game needs about { $number }K more memory. Close another program.

## Menus
## Alt and the first letter of a title opens its menu, so no two titles may start alike.
## A space at the end of a menu's longest item keeps it clear of the menu's edge.

menu-game = Game
menu-new-game = New game
menu-save = Save...
menu-load = Load...
menu-undo = Undo
menu-redo = Redo
menu-exit = Exit
menu-edit = Edit
menu-copy = Copy game
menu-paste = Paste game
menu-import = Import...
menu-export = Export...
menu-players = Players
menu-computer = Computer opponent
menu-two-players = Two players
menu-alternate = Alternate who opens
menu-always-first = You always open
menu-always-second = Opponent always opens{ " " }
menu-move-now = Move now
menu-level = Level
menu-easy = Easy
menu-classic = Classic
menu-hard = Hard
menu-master = Master
menu-perfect = Perfect
menu-statistics = Statistics...
menu-study = Study
menu-move-list = Move list
menu-to-start = Start
menu-back = Back
menu-forward = Forward
menu-to-end = End
menu-game-line = Drop the variation
menu-play-from-here = Play from here
menu-analysis = Analysis
menu-review-game = Review game
menu-next-mistake = Next mistake
menu-previous-mistake = Previous mistake
menu-set-up = Set up a position
menu-other-side = Other side to move
menu-clear = Clear the board
menu-coach = Coach
menu-hint = Hint
menu-lesson = Lesson
menu-verdicts = Verdicts
menu-short-puzzle = Short puzzle
menu-medium-puzzle = Medium puzzle{ " " }
menu-long-puzzle = Long puzzle
menu-options = Options
menu-slide = Slide pieces
menu-sound = Sound
menu-settings = Name and settings...
# Keep the English word too, for those who cannot read this language.
menu-language = Language...
menu-green = Green
menu-dark-green = Dark green
menu-bright-green = Bright green
menu-ocean = Ocean
menu-lacquer = Lacquer
menu-paper = Paper
menu-more-skins = More skins...
menu-next-skin = Next skin
menu-previous-skin = Previous skin
menu-remote = Remote
menu-com1 = Link on COM1
menu-com2 = Link on COM2
menu-hang-up = Hang up
menu-ask-undo = Ask to undo
menu-offer-draw = Offer a draw
menu-rematch = Propose a rematch
menu-withdraw = Withdraw request
menu-resign = Resign
menu-help = Help
menu-how-to-play = How to play...
menu-about = About...

## Buttons

dialog-ok = Ok
dialog-cancel = Cancel
dialog-yes = Yes
dialog-no = No

## The lists of saves

dialog-save-title = Save game
dialog-load-title = Load game
dialog-name = Name
dialog-save = Save
dialog-load = Load
dialog-delete = Delete

## Choosing a file of another program's

dialog-import-title = Import game
dialog-export-title = Export game
dialog-import = Import
dialog-export = Export

## Statistics

dialog-statistics-title = Games against the computer
dialog-won = Won
dialog-helped = Helped
dialog-drawn = Drawn
dialog-lost = Lost
dialog-percent-won = % won
dialog-helped-note = Helped: won with a hint, a verdict or undo.
dialog-reset = Reset

## Settings. The levels, skins and switches have the same names here as in the menus

dialog-settings-title = Settings
dialog-your-name = Your name
dialog-level = Level
dialog-opponent = Opponent
dialog-computer = The computer
dialog-second-player = A second player
dialog-first-move = First move
dialog-alternate = Alternate
dialog-always-you = Always you
dialog-always-opponent = Always opponent
dialog-skin = Skin

## The list of languages

dialog-language-title = Language

## Help and About

dialog-move = Move
dialog-win = Win
dialog-mouse = Mouse
dialog-keys = Keys
dialog-written-in = Written in Rust for Windows 1.03.
dialog-licence = Free software: MIT or Apache 2.0.

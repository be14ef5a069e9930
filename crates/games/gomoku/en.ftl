### The texts of Gomoku. The first word of a name says where the text shows. See docs/texts.md.

label-title = Gomoku
menu-new-game-1 = New free-style game
menu-new-game-2 = New exactly-five game{ " " }
menu-new-game-3 = New Renju game

# The names of the rule sets. The first is free-style, in which a longer row wins too.
plaque-rules = Five or more
plaque-exactly-five = Exactly five
plaque-renju = Renju

# Why Black may not play on a point.
notice-double-three = Double three: Black may not make two open threes.
notice-double-four = Double four: Black may not make two fours at once.
notice-overline = Overline: Black may not make six or more in a row.

detail-how-to-move =
    Choose any
    empty point
detail-line =
    Five stones
    in a row
detail-full-board =
    The board
    is full
detail-only-fouls =
    Black has only
    fouls left
menu-option-1 = Stone numbers

## Help

dialog-help-title = How to play Gomoku
dialog-help-move = Black opens. Put a stone on any empty point.
dialog-help-win = Make an unbroken line of five or more: across, down or diagonally. A full board is a draw.
dialog-rules = Rules
dialog-help-exactly-five = Exactly five: a line of six or more does not win.
dialog-help-renju = Renju: Black needs exactly five, and may not make two open threes, two fours or six in a row. A cross marks each forbidden point. White is free.
dialog-help-mouse = Click where two lines cross.
dialog-help-keys = Arrows move the cursor, and Space puts a stone down. N free-style, Z exactly five, X Renju, Q undo, R redo, S save, L load, F2 copy, Ins paste, H hint, M move now, + - skins, F5 moves, A analysis, G review.

## About

dialog-about-title = Gomoku
dialog-about-subtitle = Five in a row

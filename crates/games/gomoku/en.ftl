### The texts of Gomoku. The first word of a name says where the text shows. See docs/texts.md.

label-title = Gomoku

# A reminder of the rules.
plaque-rules = Five in a row

detail-how-to-move =
    Choose any
    empty point
detail-line =
    Five stones
    in a row
detail-full-board =
    The board
    is full

## Help

dialog-help-title = How to play Gomoku
dialog-help-move = Black opens. Put a stone on any empty point.
dialog-help-win = Make an unbroken line of five or more: across, down or diagonally. A full board is a draw.
dialog-help-mouse = Click where two lines cross.
dialog-help-keys = Arrows move the cursor, and Space puts a stone down. N new game, Q undo, R redo, S save, L load, H hint, + - skins.

## About

dialog-about-title = Gomoku
dialog-about-subtitle = Five in a row

### The texts of Connect Four. The first word of a name says where the text shows. See docs/texts.md.

label-title = Connect Four
menu-option-1 = Column lines

# A reminder of the rules.
plaque-rules = Four in a row

detail-how-to-move =
    Choose a column
    for your disc
detail-line =
    Four discs
    in a row
detail-full-board =
    The board
    is full

## Help

dialog-help-title = How to play Connect Four
dialog-help-move = Black opens. Drop a disc into a column that has room.
dialog-help-win = Make a line of four: across, down or diagonally. A full board is a draw.
dialog-help-mouse = Click anywhere in a column.
dialog-help-keys = Arrows move the cursor, and Space drops a disc. N new game, Q undo, R redo, S save, L load, H hint, + - skins.

## About

dialog-about-title = Connect Four
dialog-about-subtitle = An example of a game

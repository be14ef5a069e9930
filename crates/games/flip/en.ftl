### The texts of Flip. The first word of a name says where the text shows. See docs/texts.md.

label-title = Flip

# A reminder of the rules.
plaque-rules = Enclose to flip

detail-how-to-move =
    Choose a
    marked square
detail-white-passed =
    White passed:
    no legal move
detail-black-passed =
    Black passed:
    no legal move
detail-no-moves-left =
    Neither side
    can move

## Help

dialog-help-title = How to play Flip
dialog-help-move = Black opens. Put a disc where it and another of yours enclose a line of enemy discs: across, down or diagonally. Every such line flips to your colour.
dialog-pass = Pass
dialog-help-pass = A side that can flip nothing passes.
dialog-help-win = When neither side can move, the one with more discs wins.
dialog-help-mouse = Click a marked square.
dialog-help-keys = Arrows move the cursor, and Space puts a disc down. N new game, Q undo, R redo, S save, L load, F2 copy, Ins paste, H hint, M move now, + - skins, F5 moves, A analysis, G review.

## About

dialog-about-title = Flip
dialog-about-subtitle = Also called Reversi

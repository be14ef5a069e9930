### The texts of Two Eat One. The first word of a name says where the text shows. See docs/texts.md.

label-title = Two Eat One
menu-new-game-1 = New Normal game
menu-new-game-2 = New Challenge game{ " " }

# The names of the rule sets.
plaque-normal = Normal
plaque-challenge = Challenge

detail-how-to-move =
    Pick a piece,
    then a point
detail-too-few-pieces =
    Too few pieces
    to play on
detail-no-move =
    No legal move
    is left
detail-repetition =
    Same position
    three times
detail-no-capture =
    100 moves with
    no capture

## Help

dialog-help-title = How to play Two Eat One
dialog-help-move = Take one piece one step up, down, left or right to an empty point.
dialog-capture = Capture
dialog-help-capture = Move so that a row or column holds just three pieces, side by side: two of yours (O) and the enemy (X) they eat.
dialog-help-patterns = Normal:  O O X  or  X O O       Challenge:  O X O
dialog-help-who-captures = Only the side that moves can capture.
dialog-help-win = Leave the enemy one piece, or no move. The same position three times, or 100 moves with no capture, is a draw.
dialog-help-mouse = Click a piece and then a marked point, or drag it there.
dialog-help-cursor = Arrows and Space pick and place; Esc puts a piece back.
dialog-help-keys = N new Normal game, Z new Challenge game, Q undo, R redo, S save, L load, H hint, V verdicts, P puzzle, + - skins.

## About

dialog-about-title = Two Eat One
dialog-about-subtitle = A Chinese folk game
dialog-about-credit = After the Windows game by Xia Yuanyuan.

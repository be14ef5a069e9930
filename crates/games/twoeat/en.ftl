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

## The lesson. A box introduces each exercise, and a plaque then reminds the player of its task

notice-lesson-pair = 1 of 6. You are White. Two of your pieces in a line eat an enemy that stands right next to them. Make such a line. (T leaves the lesson. Your game is kept.)
detail-lesson-pair =
    Line up two to
    eat a third
notice-lesson-four = 2 of 6. A line with four pieces in it never captures. Two moves here line up a pair next to an enemy. Find the one that eats it.
detail-lesson-four =
    Eat in a line
    of just three
notice-lesson-beside = 3 of 6. Only the side that moves can capture. So it is safe to step into line with two enemies. Move up next to the black pair, and see.
detail-lesson-beside =
    Step up next to
    the black pair
notice-lesson-double = 4 of 6. One move can capture in its row and in its column at once. Find the move that eats two pieces.
detail-lesson-double =
    Eat two pieces
    with one move
notice-lesson-both-sides = 5 of 6. In a Challenge game, your two pieces must stand on both sides of the enemy. A line of four is still safe. Eat a piece that way.
detail-lesson-both-sides =
    Get an enemy
    between two
notice-lesson-between = 6 of 6. Here too, only the side that moves can capture. Step between two black pieces, and see that you are safe.
detail-lesson-between =
    Step between
    two enemies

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
dialog-help-keys = N Normal, Z Challenge, Q undo, R redo, S save, L load, F2 copy, Ins paste, H hint, M move now, V verdicts, P puzzle, T lesson, + - skin, F5 moves, A analysis, G review.

## About

dialog-about-title = Two Eat One
dialog-about-subtitle = A Chinese folk game
dialog-about-credit = After the Windows game by Xia Yuanyuan.

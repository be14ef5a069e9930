### What only the page says. Each text is one line, with no placeholders.

## Shared texts that need other words in a browser

cause-disk-full = The browser's storage is full.
cause-write-protected = The browser lets this page store nothing.
cause-changed = Another tab has just changed it.
cause-not-ready = The server cannot be reached.
cause-drive = The server reports an error.
dialog-written-in = Written in Rust for Windows 1.03, and compiled to WebAssembly for this page.

## Menu items and buttons

page-download = Download the game
page-open = Open a file...
page-copy-link = Copy link
page-add-skins = From a file...

## Around the board

page-menus = Menus
page-board = Board
page-games = Games
page-full-screen = Full screen
page-same-code = The same Rust code as the Windows 1.03 game, not the EXE.
page-credit = After Two Eat One by Xia Yuanyuan.
page-floppy = The floppy
page-copied = Copied.
# It follows the name of a point.
page-tap-again = Tap again to play there.

## What a screen reader says of a cell or a move

page-empty = empty
page-legal = legal move
page-forbidden = forbidden
page-picked-up = picked up
# The verdict on a legal move.
page-wins = wins
page-draws = draws
page-loses = loses
# The names of the pieces that a move has captured or turned over follow it.
page-takes = takes

## Boxes

page-floppy-step-1 = Install your own Windows 1.03, on an old PC or in DOSBox.
page-floppy-step-2 = Write the image to a 360K floppy, or in DOSBox type: imgmount a TWOEAT.IMG -t floppy
page-floppy-step-3 = Go to drive A, and type: win twoeat
page-floppy-saves = A game that you download here opens there, if you put it in the folder SAVE.
page-latin-name = Use Latin letters in a name. Windows 1.03 can show no others.
page-other-game = The file is a save of another game. Choose that game below the board, and open it there.
page-bad-link = The link is damaged.
page-cannot-paste = The browser keeps this page from reading the clipboard. Paste with the browser's own key, such as Ctrl+V.
page-cannot-copy = The browser keeps this page from writing to the clipboard. Copy this text yourself:
page-crashed = The game has stopped with an error. Reload the page to go on from your last move.

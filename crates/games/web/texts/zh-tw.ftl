### en.ftl in Traditional Chinese. A language model made this translation, and no native reader has checked it.

cause-disk-full = 瀏覽器的儲存空間已滿。
cause-write-protected = 瀏覽器不允許本頁儲存資料。
cause-changed = 另一個分頁剛剛更動了它。
cause-not-ready = 無法連上伺服器。
cause-drive = 伺服器回報了錯誤。
dialog-written-in = 以 Rust 為 Windows 1.03 編寫，本頁是它的 WebAssembly 版本。

page-download = 下載棋局
page-open = 開啟檔案...
page-copy-link = 複製連結
page-add-skins = 從檔案加入...

page-menus = 選單
page-board = 棋盤
page-games = 遊戲
page-full-screen = 全螢幕
page-same-code = 與 Windows 1.03 版是同一份 Rust 程式碼，但不是那個 EXE。
page-credit = 原作：夏媛媛的《二吃一》。
page-floppy = 磁片
page-copied = 已複製。
page-tap-again = 再點一次即可落子。

page-empty = 空
page-legal = 可以走
page-forbidden = 禁手
page-picked-up = 已選中
page-wins = 勝
page-draws = 和
page-loses = 負
page-takes = 吃掉

page-floppy-step-1 = 在舊電腦或 DOSBox 中安裝你自己的 Windows 1.03。
page-floppy-step-2 = 把映像檔寫入 360K 磁片，或在 DOSBox 中輸入：imgmount a TWOEAT.IMG -t floppy
page-floppy-step-3 = 切換到 A 槽，輸入：win twoeat
page-floppy-saves = 把在這裡下載的棋局放進 SAVE 目錄，就能在那裡開啟。
page-latin-name = 名字請用拉丁字母。Windows 1.03 無法顯示其他文字。
page-other-game = 這個檔案是另一個遊戲的存檔。請在棋盤下方選擇那個遊戲，再開啟它。
page-bad-link = 連結已損壞。
page-cannot-paste = 瀏覽器不允許本頁讀取剪貼簿。請用瀏覽器的按鍵貼上，如 Ctrl+V。
page-cannot-copy = 瀏覽器不允許本頁寫入剪貼簿。請自行複製下面的文字：
page-crashed = 遊戲因發生錯誤而停止。重新載入本頁，即可從上一步繼續。

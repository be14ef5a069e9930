### en.ftl in Traditional Chinese, as written in Taiwan. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

plaque-white = 白方
plaque-black = 黑方
plaque-you = 你
plaque-level-easy = 電腦：簡單
plaque-level-classic = 電腦：經典
plaque-level-hard = 電腦：困難
plaque-level-master = 電腦：大師
plaque-your-move = 輪到你了
plaque-thinking = 思考中...
plaque-white-to-move = 輪到白方
plaque-black-to-move = 輪到黑方
plaque-you-win = 你贏了！
plaque-computer-wins = 電腦獲勝
plaque-white-wins = 白方獲勝！
plaque-black-wins = 黑方獲勝！
plaque-draw = 和局
plaque-last-move = 上一步
plaque-numbered-move = { $number }. { $move }
plaque-hint = 提示 { $move }
plaque-calling = 連線中...
plaque-line-down = 連線已中斷
plaque-asking = 等待回覆
plaque-lesson = 教學
plaque-lesson-solved = 走對了！
plaque-lesson-missed = 不是這一步
plaque-zoom = 放大視窗
plaque-coach-level-perfect = 電腦：完美
plaque-coach-no-table = 困難(無庫)
plaque-coach-white-wins-in = 白方{ $digit }步勝
plaque-coach-black-wins-in = 黑方{ $digit }步勝
plaque-coach-white-in = 白{ $count }步勝
plaque-coach-black-in = 黑{ $count }步勝
plaque-coach-drawn = 判定：和局
plaque-coach-win-in = { $count }步內取勝
plaque-coach-missed = 請悔棋再試
plaque-coach-solved = 解開了！
plaque-moves = 棋譜
plaque-variation = 變化
plaque-start = 初始局面
plaque-offer-analysis = A：分析
plaque-offer-review = G：覆盤
plaque-white-leads = 白方 +{ $count }
plaque-black-leads = 黑方 +{ $count }
plaque-even = 均勢
plaque-best-play-draws = 理論和局
plaque-white-wins-in = 白方{ $digit }步勝
plaque-black-wins-in = 黑方{ $digit }步勝
plaque-white-in = 白{ $count }步勝
plaque-black-in = 黑{ $count }步勝
plaque-exact = (精確)
plaque-estimate = (估計)
plaque-best-line = 最佳變化
plaque-best-at-depth = 最佳 深度{ $slot }
plaque-mistake = 失誤 { $move }
plaque-blunder = 敗著 { $move }
plaque-better = 應走 { $move }
plaque-reviewing = 覆盤中 { $slot }%
plaque-mistakes = 失誤{ $count }處
plaque-setting-up = 擺棋
plaque-play = 開始對局
plaque-analyse = 分析
plaque-other-side = 換走棋方
plaque-clear = 清空
plaque-cancel = 取消
plaque-not-playable = 無法對局

detail-resigned =
    一方認輸
    對局結束
detail-agreed =
    雙方同意
    和局
detail-awaiting-link =
    正在等待
    對方電腦
detail-lesson-go-on =
    按滑鼠或
    空白鍵繼續
detail-how-to-set-up =
    點選棋盤
    更換棋子
detail-too-many-to-play =
    有一方
    棋子太多
detail-too-few-to-play =
    有一方
    棋子太少
detail-uneven =
    黑白須相等
    或黑多一子
detail-detached =
    棋子都要與
    中央相連
detail-already-over =
    這個局面
    已經結束
detail-unreachable =
    對局中不會
    出現此局面
detail-white-passed = 白方虛手
detail-black-passed = 黑方虛手

label-other-player = 對方
label-language = 繁體中文

row-percent = { $count }%
row-original = 原版存檔 { $slot }
row-damaged = 損壞的存檔 { $slot }
row-newer = 新版存檔 { $slot }
row-unreadable = 無法讀取 { $slot }
row-unusable = 無法載入

caption-not-saving = { $title } - 未儲存。{ $cause }

cause-missing = 找不到檔案。
cause-damaged = 檔案已損壞。
cause-newer = 檔案來自較新的版本。
cause-other-version = 檔案來自遊戲的其他版本。
cause-impossible = 檔案內容不合規則。
cause-changed = 另一個視窗剛變更過它。
cause-no-free-slot = 已有99個存檔，請先刪除一個。
cause-foreign = 不能變更原版遊戲的存檔。
cause-disk-full = 磁碟已滿。
cause-write-protected = 磁片有防寫保護。
cause-not-ready = 磁碟機未就緒。
cause-denied = 檔案或磁碟為唯讀、使用中或已滿。
cause-drive = 磁碟機發生錯誤。
cause-no-memory = 記憶體不足。
cause-other-disk = 磁碟機中是另一張磁片。

notice-usage = /com1 或 /com2：連線。/lang=zh-tw：選擇語言。/seed=N（N 最大為 65535）：讓電腦每次走法相同。
notice-no-memory = 記憶體不足。
notice-reset-in-first-window = 使用磁片時，只有最先開啟的視窗才能清除戰績。
notice-forbidden = 依規則不能下在這裡。
notice-lesson-over = 教學到此結束。你原來的棋局已回到棋盤上。
notice-needs-name = 請輸入存檔的名稱。
notice-cannot-save = 無法儲存棋局。{ $cause }
notice-cannot-load = 無法載入存檔。{ $cause }
notice-cannot-delete = 無法刪除存檔。{ $cause }
notice-cannot-list = 無法列出存檔。{ $cause }
notice-cannot-resume = 無法繼續上次的棋局。{ $cause }
notice-cannot-read-settings = 無法讀取設定。{ $cause }
notice-cannot-write-settings = 無法儲存設定和戰績。{ $cause }
notice-coach-cannot-use-table = 無法使用棋庫 { $file }。{ $cause }電腦將自行計算，不提供勝負判定和殘局題。
notice-clipboard-empty = 剪貼簿中沒有文字。
notice-clipboard-in-use = 其他程式正在使用剪貼簿。
notice-bad-file-name = 請輸入 DOS 檔名，如 GAME.TXT。
notice-no-folder = 沒有這個磁碟機或目錄。
notice-cannot-list-folder = 無法讀取目錄。{ $cause }
notice-cannot-import = 無法匯入棋譜。{ $cause }
notice-cannot-export = 無法匯出棋譜。{ $cause }
notice-text-has-no-game = 文字中沒有{ $title }的走法或局面。
notice-text-too-long = 棋譜超過了 { $count }K。
notice-text-cut-short = 棋譜不完整：缺少右括號。
notice-text-unreadable = 無法讀取第{ $number }行的「{ $word }」。
notice-text-illegal-move = 第{ $number }步 { $word } 不合規則。
notice-text-bad-position = 起始局面不完整，或不合規則。
notice-text-unknown-rules = 本遊戲沒有名為「{ $word }」的規則。
notice-text-board-too-large = 這局棋用的棋盤較大，這裡放不下。
notice-text-first-of-several = 棋譜中有多局棋，這是第一局。
notice-text-other-board = 這局棋用的棋盤大小不同，已移到本棋盤上，所以邊線的位置與原來不同。
notice-no-skins = 遊戲目錄的 *.SKN 檔案中沒有外觀。
notice-cannot-read-skins = 無法讀取 { $file }。{ $cause }
notice-skins-too-long = { $file } 超過了 16K。
notice-skin-name = { $file } 第{ $number }行：外觀要以名稱開始，最多20個 ASCII 字元，如 [Slate]。
notice-skin-part = { $file } 第{ $number }行：這裡應是部位和顏色，如 table=#040。
notice-skin-colour = { $file } 第{ $number }行：這裡應是顏色，可加灰階，如 #F80 或 #FF8800 75%。
notice-skin-like = { $file } 第{ $number }行：like 要寫在最前面，並使用內建的外觀，如 like=Ocean。
notice-too-many-skins = { $file } 第{ $number }行：最多只能加入32個外觀。
notice-cannot-use-language = 無法使用語言檔 { $file }。{ $cause }
notice-cannot-keep-language = 無法儲存所選的語言。{ $cause }
notice-port-missing = { $port } 不存在，或接有滑鼠。
notice-port-in-use = 其他程式正在使用 { $port }。
notice-port-no-memory = 記憶體或計時器不足，無法使用 { $port }。請關閉一個程式。
notice-port-too-slow = { $port } 不支援 9600 bps。
notice-adjourned = 這是連線對局。請重新連線，或在「對局」選單中另選對手，繼續下完。
notice-withdrawn = 對方已撤回請求。
notice-refused = { $player }不同意。
notice-crossed = { $player }在收到你的請求前已經走棋。
notice-other-game = 對方電腦執行的是另一種棋。
notice-newer-version = 對方電腦的遊戲版本較新。
notice-lacks-rules = 對方的遊戲版本不支援你選的規則。請改用雙方都有的規則。
notice-echo = 本機只收到自己的訊號。請使用序列埠對接線（null modem）。
notice-illegal-move = 對方電腦傳來的走法不合規則。連線已中斷，棋局已保留。

question-abandon = 這局棋還沒下完，也沒有儲存。要放棄嗎？
question-drop-moves = 後面的走法還沒有儲存。要放棄它們，從這裡接著下嗎？
question-drop-board = 要放棄擺好的局面嗎？
question-resign = 要認輸嗎？
question-resign-white = 白方要認輸嗎？
question-resign-black = 黑方要認輸嗎？
question-replace = 要取代存檔「{ $name }」嗎？
question-delete = 要刪除存檔「{ $name }」嗎？
question-replace-file = 要取代檔案 { $file } 嗎？
question-reset = 要清除全部戰績嗎？
question-close-anyway = 無法儲存棋局和設定。{ $cause }還要結束{ $title }嗎？
question-undo = { $player }請求悔棋。同意嗎？
question-draw = { $player }提議和局。同意嗎？
question-rematch = { $player }想再來一局。同意嗎？
question-rematch-with-rules = { $player }想再來一局（{ $rules }）。同意嗎？
question-join-own-moves = { $player }的棋局中有本機沒有的走法或結果，都將算作你的。同意嗎？
question-join-other-result = { $player }儲存的這局棋，結果與你的不同。你的結果將不再保留。同意嗎？
question-join-other-game = { $player }想繼續另一局棋，其中你這一方已走的棋都算數。本局將不再保留。同意嗎？
question-join-new-game = { $player }想開始新的一局。本局將不再保留。同意嗎？

menu-game = 遊戲
menu-new-game = 新局
menu-save = 儲存...
menu-load = 載入...
menu-undo = 悔棋
menu-redo = 取消悔棋
menu-exit = 結束
menu-edit = 編輯
menu-copy = 複製棋譜
menu-paste = 貼上棋譜
menu-import = 匯入...
menu-export = 匯出...
menu-players = 對局
menu-computer = 與電腦對戰
menu-two-players = 雙人對戰
menu-alternate = 輪流先手
menu-always-first = 一律由你先手
menu-always-second = 一律由對方先手
menu-move-now = 立即走棋
menu-level = 難度
menu-easy = 簡單
menu-classic = 經典
menu-hard = 困難
menu-master = 大師
menu-perfect = 完美
menu-statistics = 戰績...
menu-study = 研究
menu-move-list = 棋譜
menu-to-start = 回到開局
menu-back = 上一步
menu-forward = 下一步
menu-to-end = 最後一步
menu-game-line = 放棄變化
menu-play-from-here = 從這裡接著下
menu-analysis = 分析
menu-review-game = 覆盤
menu-next-mistake = 下一處失誤
menu-previous-mistake = 上一處失誤
menu-set-up = 擺棋
menu-other-side = 換走棋方
menu-clear = 清空棋盤
menu-coach = 教練
menu-hint = 提示
menu-lesson = 教學
menu-verdicts = 勝負判定
menu-short-puzzle = 殘局題（短）
menu-medium-puzzle = 殘局題（中）
menu-long-puzzle = 殘局題（長）
menu-options = 選項
menu-slide = 走棋動畫
menu-sound = 音效
menu-settings = 名字與設定...
menu-language = 語言 Language...
menu-green = 綠色
menu-dark-green = 深綠
menu-bright-green = 亮綠
menu-ocean = 海洋
menu-lacquer = 漆器
menu-paper = 白紙
menu-more-skins = 更多外觀...
menu-next-skin = 下一個外觀
menu-previous-skin = 上一個外觀
menu-remote = 連線
menu-com1 = 以 COM1 連線
menu-com2 = 以 COM2 連線
menu-hang-up = 中斷連線
menu-ask-undo = 請求悔棋
menu-offer-draw = 提議和局
menu-rematch = 再來一局
menu-withdraw = 撤回請求
menu-resign = 認輸
menu-help = 說明
menu-how-to-play = 玩法...
menu-about = 關於...

dialog-ok = 確定
dialog-cancel = 取消
dialog-yes = 是
dialog-no = 否
dialog-save-title = 儲存棋局
dialog-load-title = 載入棋局
dialog-name = 名稱
dialog-save = 儲存
dialog-load = 載入
dialog-delete = 刪除
dialog-import-title = 匯入棋譜
dialog-export-title = 匯出棋譜
dialog-import = 匯入
dialog-export = 匯出
dialog-statistics-title = 與電腦對戰的戰績
dialog-won = 勝
dialog-helped = 助勝
dialog-drawn = 和
dialog-lost = 負
dialog-percent-won = 勝率
dialog-helped-note = 助勝：用過提示、判定或悔棋的勝局。
dialog-reset = 清除
dialog-settings-title = 設定
dialog-your-name = 名字
dialog-level = 難度
dialog-opponent = 對手
dialog-computer = 電腦
dialog-second-player = 另一位玩家
dialog-first-move = 先手
dialog-alternate = 輪流
dialog-always-you = 一律由你
dialog-always-opponent = 一律由對方
dialog-skin = 外觀
dialog-language-title = 語言 (Language)
dialog-move = 走法
dialog-win = 勝負
dialog-mouse = 滑鼠
dialog-keys = 鍵盤
dialog-written-in = 以 Rust 為 Windows 1.03 編寫。
dialog-licence = 自由軟體：MIT 或 Apache 2.0。

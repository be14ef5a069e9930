### en.ftl in Traditional Chinese, as written in Taiwan. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 五子棋

menu-new-game-1 = 新局：無禁手
menu-new-game-2 = 新局：長連不勝
menu-new-game-3 = 新局：連珠（有禁手）

plaque-rules = 無禁手
plaque-exactly-five = 長連不勝
plaque-renju = 連珠

notice-double-three = 三三禁手：黑方不能同時形成兩個活三。
notice-double-four = 四四禁手：黑方不能同時形成兩個四。
notice-overline = 長連禁手：黑方不能連成六子或更多。

detail-how-to-move =
    請選一個
    空點落子
detail-line = 五子連珠
detail-full-board = 棋盤已滿
detail-only-fouls =
    黑方只剩
    禁手點

menu-option-1 = 顯示手數

dialog-help-title = 五子棋的玩法
dialog-help-move = 黑方先手，雙方輪流在空點落子。
dialog-help-win = 先在橫、直或斜線上連成五子或更多的一方獲勝。棋盤下滿為和局。
dialog-rules = 規則
dialog-help-exactly-five = 長連不勝：六子或更多相連不算勝。
dialog-help-renju = 連珠：黑方要正好五連，三三、四四和長連是禁手，以叉號標出。白方沒有禁手。
dialog-help-mouse = 按一下交叉點。
dialog-help-keys = 方向鍵移動游標，空白鍵落子。N無禁手 Z長連不勝 X連珠 Q悔棋 R取消悔棋 S儲存 L載入 F2複製 Ins貼上 H提示 M立即走棋 + -外觀 F5棋譜 A分析 G覆盤
dialog-about-title = 五子棋
dialog-about-subtitle = 五子連珠

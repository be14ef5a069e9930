### en.ftl in Simplified Chinese, as written in mainland China. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 五子棋

menu-new-game-1 = 新局：无禁手
menu-new-game-2 = 新局：长连不胜
menu-new-game-3 = 新局：连珠（有禁手）

plaque-rules = 无禁手
plaque-exactly-five = 长连不胜
plaque-renju = 连珠

notice-double-three = 三三禁手：黑方不能同时形成两个活三。
notice-double-four = 四四禁手：黑方不能同时形成两个四。
notice-overline = 长连禁手：黑方不能连成六子或更多。

detail-how-to-move =
    请选一个
    空点落子
detail-line = 五子连珠
detail-full-board = 棋盘已满
detail-only-fouls =
    黑方只剩
    禁手点

menu-option-1 = 显示手数

dialog-help-title = 五子棋的玩法
dialog-help-move = 黑方先手，双方轮流在空点落子。
dialog-help-win = 先在横、竖或斜线上连成五子或更多的一方获胜。棋盘下满为和棋。
dialog-rules = 规则
dialog-help-exactly-five = 长连不胜：六子或更多相连不算胜。
dialog-help-renju = 连珠：黑方要正好五连，三三、四四和长连是禁手，以叉号标出。白方没有禁手。
dialog-help-mouse = 单击交叉点。
dialog-help-keys = 方向键移动光标，空格键落子。N无禁手 Z长连不胜 X连珠 Q悔棋 R撤销悔棋 S保存 L读取 F2复制 Ins粘贴 H提示 M立即走棋 + -皮肤 F5棋谱 A分析 G复盘
dialog-about-title = 五子棋
dialog-about-subtitle = 五子连珠

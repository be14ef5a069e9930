### en.ftl in Simplified Chinese, as written in mainland China. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 黑白棋

plaque-rules = 夹住即翻

detail-how-to-move =
    请下在有
    标记的格子
detail-white-passed =
    白方无处下
    停一手
detail-black-passed =
    黑方无处下
    停一手
detail-no-moves-left =
    双方都
    无处可下

dialog-help-title = 黑白棋的玩法
dialog-help-move = 黑方先手。落子时要与另一个己方棋子在横、竖或斜线上夹住对方的棋子，被夹住的棋子全部翻成己方的颜色。
dialog-pass = 停一手
dialog-help-pass = 无子可翻的一方停一手。
dialog-help-win = 双方都无处可下时，子多的一方获胜。
dialog-help-mouse = 单击有标记的格子。
dialog-help-keys = 方向键移动光标，空格键落子。N新局 Q悔棋 R撤销悔棋 S保存 L读取 F2复制 Ins粘贴 H提示 M立即走棋 + -皮肤 F5棋谱 A分析 G复盘
dialog-about-title = 黑白棋
dialog-about-subtitle = 又名翻转棋

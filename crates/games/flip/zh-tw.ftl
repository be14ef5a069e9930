### en.ftl in Traditional Chinese, as written in Taiwan. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 黑白棋

plaque-rules = 夾住即翻

detail-how-to-move =
    請下在有
    標記的格子
detail-white-passed =
    白方無處下
    虛手一次
detail-black-passed =
    黑方無處下
    虛手一次
detail-no-moves-left =
    雙方都
    無處可下

dialog-help-title = 黑白棋的玩法
dialog-help-move = 黑方先手。落子時要與另一顆己方棋子在橫、直或斜線上夾住對方的棋子，被夾住的棋子全部翻成己方的顏色。
dialog-pass = 虛手
dialog-help-pass = 無子可翻的一方跳過一手。
dialog-help-win = 雙方都無處可下時，子多的一方獲勝。
dialog-help-mouse = 按一下有標記的格子。
dialog-help-keys = 方向鍵移動游標，空白鍵落子。N新局 Q悔棋 R取消悔棋 S儲存 L載入 F2複製 Ins貼上 H提示 M立即走棋 + -外觀 F5棋譜 A分析 G覆盤
dialog-about-title = 黑白棋
dialog-about-subtitle = 又稱翻轉棋

### en.ftl in Simplified Chinese, as written in mainland China. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 二吃一

menu-new-game-1 = 新局：普通
menu-new-game-2 = 新局：挑战

plaque-normal = 普通
plaque-challenge = 挑战

detail-how-to-move =
    先选棋子
    再选落点
detail-too-few-pieces =
    棋子太少
    无法再战
detail-no-move = 无棋可走
detail-repetition =
    同一局面
    出现三次
detail-no-capture =
    连续100步
    没有吃子

notice-lesson-pair = 第1课（共6课）。你执白。两个己方棋子连成一线，就能吃掉同一线上紧挨着的敌子。请走出这样的一线。（按 T 退出教程，原来的棋局会保留。）

detail-lesson-pair =
    两子连线
    吃掉一子

notice-lesson-four = 第2课。一条线上有四个棋子时不能吃子。这里有两种走法能在敌子旁连成两子，请找出能吃子的那一种。

detail-lesson-four =
    一线三子
    才能吃子

notice-lesson-beside = 第3课。只有走棋的一方才能吃子，所以自己走到两个敌子旁边不会被吃。请走到那两个黑子旁边试试。

detail-lesson-beside =
    走到两个
    黑子旁边

notice-lesson-double = 第4课。一步棋可以在横线和竖线上同时吃子。请找出能吃两子的一步。

detail-lesson-double =
    一步棋
    吃两子

notice-lesson-both-sides = 第5课。按挑战规则，两个己方棋子要从两边夹住敌子。一线四子时还是不能吃。请这样吃掉一子。

detail-lesson-both-sides =
    从两边
    夹住敌子

notice-lesson-between = 第6课。这里也是只有走棋的一方才能吃子。请走到两个黑子中间，你不会被吃。

detail-lesson-between =
    走到两个
    敌子中间

dialog-help-title = 二吃一的玩法
dialog-help-move = 把一子向上下左右的空点走一步。
dialog-capture = 吃子
dialog-help-capture = 走后一线上正好三子相连：两个己方棋子(O)就吃掉那个敌子(X)。
dialog-help-patterns = 普通：O O X 或 X O O    挑战：O X O
dialog-help-who-captures = 只有走棋的一方才能吃子。
dialog-help-win = 对方只剩一子或无棋可走即胜。同一局面出现三次，或100步没有吃子，为和棋。
dialog-help-mouse = 先点棋子再点落点，或把棋子拖过去。
dialog-help-cursor = 方向键和空格键选子、落子，Esc 放回。
dialog-help-keys = N普通 Z挑战 Q悔棋 R撤销悔棋 S保存 L读取 F2复制 Ins粘贴 H提示 M立即走棋 V判定 P残局 T教程 + -皮肤 F5棋谱 A分析 G复盘
dialog-about-title = 二吃一
dialog-about-subtitle = 中国民间棋类游戏
dialog-about-credit = 原作：夏媛媛的 Windows 游戏。
